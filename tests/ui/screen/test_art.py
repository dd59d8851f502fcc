import re

import pytest

from carddoor.terminal.artwork.art import read_art
from tests.support.data import data_path
from tests.support.terminals import DOWN, UP


def hang(server, name, data):
    server.board.places.art.mkdir(exist_ok=True)
    (server.board.places.art / name).write_bytes(data)


async def test_adopted_follows_opening_and_thanks_whoever_is_named(start):
    server = await start('[theme]\nadopted_by = "The Night Owls"')
    caller = await server.call("guest")
    await caller.press("z", "This door was adopted by")
    assert abs(caller.find("The Night Owls")[0] - 33) <= 1
    await caller.press("\r", "Q goodbye")


async def test_adopted_can_be_switched_off(start):
    server = await start('[theme]\nadopted_by = "The Night Owls"\nshow_adopted = false')
    assert b"Night Owls" not in (await server.at_menu("guest")).output


async def test_the_sysops_art_shows_without_a_restart_and_broken_art_is_skipped(server, caplog):
    await (await server.call("guest")).see("FreeCell · Klondike")
    hang(server, "opening.ans", b"\x1b[1;31m" + b"=" * 80 + b"wrapped \x03\x1aSAUCE is not shown")
    hang(server, "Main.Ans", b"our own menu")
    hang(server, "HELP-TRIPEAKS.ANS", b"")
    caller = await server.call("guest")
    await caller.see("wrapped ♥")
    assert caller.lines[10] == "=" * 80
    assert "SAUCE" not in caller.text
    await caller.press(" ", "our own menu", "Q goodbye")
    await caller.press("th", "Take the three peaks apart")
    assert "HELP-TRIPEAKS.ANS" in caplog.text


async def test_a_tall_piece_scrolls_and_any_other_key_skips_it(server):
    hang(server, "OPENING.ANS", b"".join(b"row %d.\r\n" % row for row in range(1, 29)))
    caller = await server.call("guest")
    await caller.see("row 1.")
    await caller.see("row 28.")
    await caller.press(UP * 9 + DOWN, "row 2.", "row 24.")
    await caller.press("q", "Q goodbye")


@pytest.mark.parametrize(("term", "charset"), [("xterm-256color", "utf8"), ("syncterm", "cp437")])
async def test_public_art_reaches_a_large_window_cell_for_cell(server, term, charset):
    data = data_path("art", "enigma", "WELCOME1.ANS").read_bytes()
    hang(server, "OPENING.ANS", data)
    caller = await server.call("guest", term=term, charset=charset, size=(100, 30))
    await caller.see("to go on")
    picture = read_art(data)
    for row, line in zip(picture, caller.lines[(28 - len(picture)) // 2 :], strict=False):
        assert line[10:90] == "".join(cell.glyph for cell in row)


async def test_help_has_two_pages_and_a_small_window_gets_words(server):
    player = await server.call("guest", "backhouse")
    await player.press(
        "h", "Ends of the same rank", "Ends of the same suit", "A pair in the middle"
    )
    await player.press(" ", "2 of 2")
    await player.press(" ", "Left 48")
    phone = await server.call("guest", "backhouse", size=(46, 19))
    await phone.press("?", "only its last four cards count")


async def test_a_bbs_terminal_gets_only_sequences_that_it_knows(server):
    caller = await server.call("ann", term="syncterm", charset="cp437")
    await caller.press(" tn\rhxvxx\rbn\r", "BACK-HOUSE", "Left 47")
    await caller.press("q\rq", "Goodbye")
    sequences = re.findall(rb"\x1b(.[\d;?]*.)", caller.output, re.DOTALL)
    known = rb"\[(2J|\?25[lh]|(\d+;\d+)?H|\d*[BCD]|((0|1|3[0-7]|4[0-7]);?)+m)"
    assert [each for each in sequences if not re.fullmatch(known, each)] == []
    assert b"\xe2\x96" not in caller.output
