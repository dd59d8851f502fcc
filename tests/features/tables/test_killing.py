"""Four seats on four server processes, each of which is killed in its turn."""

import re
from contextlib import AsyncExitStack

import pytest

from carddoor.domain.clock import Clock
from carddoor.sdk import name
from tests.support.modes import Caller
from tests.support.server import as_process
from tests.support.tables import latest, make_move
from tests.support.terminals import ENTER, eventually

HANDLES = ("ann", "bob", "cat", "dan")


def cards_shown(caller):
    return re.findall(
        r"(?:play|lead)s? the (\w+ of \w+)", " ".join(caller.client.output.decode().split())
    )


@pytest.mark.slow
async def test_killing_any_process_in_mid_trick_loses_no_move_and_the_table_goes_on(make_board):
    board, keys = make_board(clock=Clock()), {}
    async with AsyncExitStack() as stack:
        *servers, spare = [await stack.enter_async_context(as_process(board)) for _ in range(5)]

        async def seat(server, handle, command):
            server.keys = keys
            return await Caller.open(server, handle, command, is_text=True)

        def played():
            return [name(move[2:]) for move in latest(board).hands[0].moves if len(move) == 4]

        async def play_until(cards, without=None):
            while len(played()) < cards:
                awaited = await eventually(lambda: set(latest(board).awaited) - {without})
                await make_move(callers[min(awaited)], board, min(awaited))

        callers = [await seat(servers[0], "ann", "table hearts")]
        code = (await eventually(lambda: latest(board))).code
        for server, handle in zip(servers[1:], HANDLES[1:], strict=True):
            callers.append(await seat(server, handle, f"join {code}"))
            await callers[0].see(handle)
        await callers[0].press(ENTER)
        await callers[0].see("You hold")
        for victim, handle in enumerate(HANDLES):
            await play_until(8 * victim + 2)
            servers[victim].process.kill()
            shown = cards_shown(callers[victim])
            # The next trick is played to its end, since the victim may be the last to play to it.
            await play_until(8 * victim + 8, without=victim)
            assert " ".join(shown) in " ".join(played())
            # Its pass, and a card for every trick.
            assert len(latest(board).hands[0].plies_of(victim)) >= 1 + 2 * (victim + 1)
            callers[victim] = await seat(spare, handle, "hearts")
            await eventually(lambda: len(latest(board).active) == 4)
        assert not any("Traceback" in server.log() for server in servers)
