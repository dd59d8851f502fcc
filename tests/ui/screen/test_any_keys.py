"""Random keys, clicks and resizes at every screen: no fault, and no game that fails to replay."""

import asyncio
import logging
from itertools import cycle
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
from tests.support.terminals import DOWN, LEFT, RIGHT, UP, Terminal, eventually

ROUTES = {  # the keys that lead to each, and words that prove it
    "signing up": ("", "Played here before?"),
    "menu": ("", "Q goodbye"),
    "what a deal costs": ("t", "Dealing spends it"),
    "tripeaks": ("tn", "23 left"),
    "backhouse": ("bn", "X leave"),
    "game over": ("tnxe", "GAME OVER"),
    "out of games": ("tnxen", "No games left today"),
    "calendar": ("tnxenm", "March 2026"),
    "daily deal": ("d", "the same for everyone"),
    "practice": ("pb", "Practice"),
    "guided hand": ("lt", "Uncovered cards are free"),
    "scores": ("s", "Top ten"),
    "scores by day": ("s2c", "Pick a day to see"),
    "replay": ("g\r", "Move 0 of"),
    "watching": ("w\r", "is not at a table"),
    "account": ("a", "Set a password"),
    "options": ("o", "Four-colour deck"),
    "help": ("ht", "page back"),
}
# Without the keys that leave or that wake the solver, which other tests press.
KEYS = [
    *"0123456789abcdefghjklmnoprstuvy+? é\t\x0c\x15\x7f",
    *"\r" * 6,
    *[UP, DOWN, LEFT, RIGHT] * 3,
]
KEYS += ["\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[Z"]
TERMS = ["xterm-256color", "syncterm", "xterm"]
SIZES = [Size(80, 24), Size(46, 19), Size(132, 50)]


@pytest.mark.parametrize(("screen", "term"), [*zip(ROUTES, cycle(TERMS))])
async def test_random_keys_break_nothing(make_board, caplog, screen, term):
    board = make_board("[tripeaks]\ngames_per_day = 1\nfree_games_per_day = 0")
    board.clock.set("2026-03-08T12:00")
    board.play("ann", cards=deals.WINNABLE, moves=deals.WINNING_MOVES)
    board.clock.set("2026-03-10T12:00")
    board.call("山田 the very long name"[:20])
    account_id = None if screen == "signing up" else board.player("ann").id
    chance, (route, proof) = Random(screen), ROUTES[screen]
    size, profile = chance.choice(SIZES), Profile.of_term(term)
    terminal = Terminal(size, profile.charset)
    line = Connection(terminal.receive, profile, size, pacing=Pacing(request_burst=100_000))
    async with Dispatcher(Services(board.site, Limits()), "ssh") as dispatcher:
        _, finished = dispatcher.connect(line, Caller(Origin("ssh", "127.0.0.1"), account_id))
        line.receive(f" {route}".encode())
        await terminal.see(proof)
        for _ in range(100):
            if chance.random() < 0.25:
                line.receive(b"\x1b[<0;%d;%dM" % (chance.randint(1, 82), chance.randint(1, 25)))
            else:
                line.receive(chance.choice(KEYS).encode())
            await asyncio.sleep(0)
            if chance.random() < 0.03:
                line.resize(chance.choice(SIZES))
            while line.keys and not finished.done():
                await asyncio.sleep(0.001)
        line.end_of_input()
        await eventually(finished.done)
    assert b"went wrong" not in terminal.output
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []
    for game in board.read(lambda tx: list(records.search(tx))):
        assert game.replayed().position.score == game.score
