"""Text in any script is measured, wrapped, edited and drawn whole, and controls never pass."""

import sys
import unicodedata

import pytest
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.plaintext import harmless, width
from carddoor.sdk.widgets import wrapped
from carddoor.terminal import glyphs
from carddoor.terminal.cells import Patch, cells, fill, label, length, pen
from carddoor.terminal.dialect import Dialect
from carddoor.terminal.input.field import Field
from carddoor.terminal.input.keys import KeyDecoder
from carddoor.terminal.painter import Painter
from carddoor.terminal.profile import FULL, Profile
from tests.support.terminals import Terminal
from tests.support.writing import SAMPLES, drawn

PEN = pen(7, 0)


def painted(*patches, term="xterm"):
    painter = Painter(Dialect(Profile.of_term(term)), FULL, FULL)
    return painter.paint([fill(0, 0, *FULL, PEN), *patches])


@pytest.mark.parametrize("text", SAMPLES)
def test_it_is_typed_pasted_and_drawn_whole(text):
    assert "".join(key.data for key in KeyDecoder().feed(text.encode())) == text
    assert KeyDecoder().feed(f"\x1b[200~{text}\x1b[201~".encode())[0].data == text
    assert length(cells(text, PEN)) == width(text)
    assert drawn(text) in drawn(painted(label(0, 0, text, PEN)).decode())


@pytest.mark.parametrize("term", ["xterm", "ansi", "vt100"])
@pytest.mark.parametrize("text", SAMPLES)
def test_what_follows_it_keeps_its_column(text, term):
    terminal = Terminal(charset="utf8" if term == "xterm" else "cp437")
    terminal.receive(painted(Patch(0, 0, [cells(text, PEN) + cells("#", pen(1, 0))]), term=term))
    assert "#" in terminal.text
    assert terminal.screen.buffer[0][width(text)].data == "#"


@pytest.mark.parametrize("text", [*SAMPLES, "plain words first, then 日本語の長い文章が続きます"])
def test_wrapping_loses_nothing_and_every_row_fits(text):
    rows = wrapped(text * 3, 9)
    assert "".join(rows).replace(" ", "") == (text * 3).replace(" ", "")
    assert max(map(width, rows)) <= 9


def test_no_control_or_direction_mark_is_harmless():
    orders = [chr(code) for code in range(sys.maxunicode + 1) if code < 0x3000 or code > 0xEFFFF]
    orders = [each for each in orders if unicodedata.category(each) in ("Cc", "Co", "Zl", "Zp")]
    orders += "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ud800\uffff"
    assert set(harmless("".join(orders))) == {"?"}


def test_the_cursor_does_not_part_a_letter_from_its_marks():
    field = Field("aकि👍🏽")
    for key in (Keys.Left, Keys.Left, Keys.Delete):
        field.press(KeyPress(key, ""))
    assert field.text == "a👍🏽"


def test_stand_ins_are_bounded(monkeypatch):
    monkeypatch.setattr(glyphs, "_MOST", 0)
    assert cells("q\u0301\u0302\u0303!", PEN) == cells("q!", PEN)
