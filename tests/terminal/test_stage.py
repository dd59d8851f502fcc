import asyncio

import pytest

from carddoor.terminal.cells import Patch, cells, fill, pen, target
from carddoor.terminal.connection import Connection
from carddoor.terminal.input.keys import CLICK, PASTE, RELEASE
from carddoor.terminal.pacing import Pacing
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.terminal.screen import ANY_KEY, Screen, on
from carddoor.terminal.stage import Stage
from tests.support.terminals import Terminal

PLAIN = pen(7, 0)
FRAME = [fill(0, 0, *FULL, PLAIN)]
FRAME += [Patch(x, 0, [cells(name, PLAIN)], target(name)) for x, name in enumerate("ab")]


class Recorder(Screen):
    def __init__(self):
        self.heard = []

    def draw(self):
        return FRAME

    def refuse(self, reason):
        self.heard.append("refused")

    def before_key(self):
        pass

    @on(ANY_KEY)
    def _any(self, key):
        self.heard.append((key.key, key.data))

    @on("enter")
    def _done(self, key):
        self.close(self.heard)


async def heard(keys, **wishes):
    """What the screen was given, and whether the mouse was on."""
    output, painted, screen = bytearray(), asyncio.Event(), Recorder()
    vars(screen).update(wishes)
    connection = Connection(
        lambda data: (output.extend(data), painted.set()), Profile.of_term("xterm")
    )
    with Stage(connection) as stage:
        painted.clear()
        showing = asyncio.create_task(stage.show(screen))
        await painted.wait()
        connection.receive(keys.encode() + b"\r")
        return await showing, output.rfind(b"?1000h") > output.rfind(b"?1000l")


async def test_only_a_screen_with_a_field_gets_pastes_and_letters_as_typed():
    keys = "ф\x1b[200~fixed\r\x1b[201~"
    assert await heard(keys) == ([("a", "a"), "refused"], True)
    assert await heard(keys, takes_text=True) == ([("ф", "ф"), (PASTE, "fixed\n")], False)


@pytest.mark.parametrize(
    ("takes_drags", "column", "more"),
    [
        (True, 2, [(RELEASE, "b")]),
        (True, 1, [(RELEASE, "a")]),
        (True, 9, [(RELEASE, "")]),
        (False, 1, []),
    ],
)
async def test_a_release_reaches_only_a_screen_that_takes_drags(takes_drags, column, more):
    keys, _ = await heard(f"\x1b[<0;1;1M\x1b[<0;{column};1m", takes_drags=takes_drags)
    assert keys == [(CLICK, "a"), *more]


async def test_a_first_screen_that_is_slow_to_come_is_not_a_blank():
    terminal = Terminal((120, 36))
    profile, pacing = Profile.of_term("xterm"), Pacing(slow=0)
    connection = Connection(terminal.receive, profile, Size(120, 36), pacing=pacing)
    with Stage(connection):
        await terminal.see("One moment")
