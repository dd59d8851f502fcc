"""How long a caller whose line has died keeps their node, with the limits as shipped."""

import asyncio
from time import perf_counter

from carddoor.config.limits import Limits
from carddoor.domain.presence import interrupting, roster
from tests.bench.callers import GCM, WHOLE_SCREEN, Caller
from tests.bench.report import Row
from tests.bench.servers import card_door, make_players
from tests.support.bad_callers import pull_the_plug

LONGEST = 400  # seconds; reached only by a run that has gone wrong


async def dead_lines(plan, scratch):
    """The worst case is output sent just before the line would have been given up."""
    players = make_players(2)
    quiet, told = callers = [Caller(*each, WHOLE_SCREEN) for each in players.items()]
    async with card_door(plan, scratch, players) as server, asyncio.timeout(LONGEST):
        board = server.board
        for caller in callers:
            await caller.connect(server.port, GCM)
        await asyncio.sleep(5)  # for the opening screen to have been drawn
        for caller in callers:
            pull_the_plug(caller.connection)
        start, last_seen = perf_counter(), {}
        [node] = [each.node for each in board.read(roster.who) if each.user == told.handle]
        asyncio.get_running_loop().call_later(
            Limits().dead_line - 7, board.write, interrupting.message, "Anybody there?", node
        )
        while on := board.read(roster.who):
            await asyncio.sleep(0.5)
            last_seen |= {each.user: perf_counter() - start for each in on}
        for caller in callers:
            caller.connection.abort()
    return [
        Row(
            "A dead line frees its node",
            f"after {last_seen[quiet.handle]:.0f} s,"
            f" or {last_seen[told.handle]:.0f} if it is sent something near the end of that",
            "within 2 minutes",
            max(last_seen.values()) <= 120,
        )
    ]
