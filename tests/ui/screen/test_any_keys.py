"""Random keys, clicks and resizes at every screen: no fault, and no game that fails to replay."""

import asyncio
import logging
from random import Random

import pytest

from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.config.limits import Limits
from carddoor.domain.play import records
from carddoor.domain.presence.nodes import Origin
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.terminal.connection import Connection
from carddoor.terminal.pacing import Pacing
from carddoor.terminal.profile import Profile, Size
from tests.support import deals
from tests.support.terminals import DOWN, LEFT, RIGHT, UP, eventually

ROUTES = {
    "signing up": "",
    "menu": "",
    "tripeaks": "t",
    "backhouse": "b",
    "game over": "txe",
    "out of games": "txen",
    "calendar": "txenm",
    "daily deal": "d",
    "practice": "pb",
    "guided hand": "lt",
    "scores": "s",
    "scores by day": "s2c",
    "replay": "g\r",
    "watching": "w\x1b[B\r",
    "account": "a",
    "options": "o",
    "help": "ht",
}
# Without the keys that leave or that wake the solver, which other tests press.
KEYS = [
    *"0123456789abcdefghjklmnoprstuvy+? é\t\x0c\x15\x7f",
    *"\r" * 6,
    *[UP, DOWN, LEFT, RIGHT] * 3,
]
KEYS += ["\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[Z"]
TERMS = ["xterm-256color", "syncterm", "xterm"]


@pytest.mark.parametrize("screen", ROUTES)
async def test_random_keys_break_nothing(make_board, caplog, screen):
    board, chance = (
        make_board("[tripeaks]\ngames_per_day = 1\nfree_games_per_day = 0"),
        Random(screen),
    )
    board.clock.set("2026-03-08T12:00")
    board.play("ann", cards=deals.WINNABLE, moves=deals.WINNING_MOVES)
    board.clock.set("2026-03-10T12:00")
    board.call("山田 the very long name"[:20])
    caller = Caller(
        Origin("ssh", "127.0.0.1"), None if screen == "signing up" else board.player("ann").id
    )
    async with Dispatcher(Services(board.site, Limits()), "ssh") as dispatcher:
        for term in TERMS:
            written = []
            line = Connection(
                written.append,
                Profile.of_term(term),
                chance.choice([Size(80, 24), Size(46, 19)]),
                pacing=Pacing(request_burst=100_000),
            )
            _, finished = dispatcher.connect(line, caller)
            line.receive((" " + ROUTES[screen]).encode())
            for _ in range(60):
                if chance.random() < 0.25:
                    line.receive(b"\x1b[<0;%d;%dM" % (chance.randint(1, 82), chance.randint(1, 25)))
                else:
                    line.receive(chance.choice(KEYS).encode())
                await asyncio.sleep(0)
                if chance.random() < 0.03:
                    line.resize(chance.choice([Size(79, 24), Size(46, 19), Size(132, 50)]))
                while line.keys and not finished.done():
                    await asyncio.sleep(0.001)
            line.end_of_input()
            await eventually(finished.done)
            assert b"went wrong" not in b"".join(written)
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []
    for game in board.read(lambda tx: list(records.search(tx))):
        assert game.replayed().position.score == game.score
