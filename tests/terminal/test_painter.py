import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.config.settings import ThemeSettings
from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES
from carddoor.sdk import Scene
from carddoor.terminal.cells import fill, label, pen
from carddoor.terminal.dialect import dialect_for
from carddoor.terminal.painter import Painter
from carddoor.terminal.profile import FULL, LARGEST, Profile, Size
from carddoor.ui.screen.themes import Taste, look_for
from tests.support.terminals import Terminal

XTERM, BBS = Profile.of_term("xterm-256color"), Profile.of_term("syncterm")
PLAIN = Profile.of_term("xterm", {"NO_COLOR": "1"})
BACKDROP = fill(0, 0, *FULL, pen(7, 0))


def shown(profile, *frames, window=FULL):
    painter, terminal = (
        Painter(dialect_for(profile), window, FULL),
        Terminal(window, profile.charset),
    )
    terminal.receive(dialect_for(profile).enter)
    for frame in frames:
        terminal.receive(painter.paint([BACKDROP, *frame]))
    return terminal


def looks(terminal):
    assert terminal.lines
    rows = [[terminal.screen.buffer[y][x] for x in range(80)] for y in range(24)]
    return [
        [
            (cell.data, cell.bg, cell.reverse, cell.data != " " and (cell.fg, cell.bold))
            for cell in row
        ]
        for row in rows
    ]


pens = st.builds(pen, st.integers(0, 15), st.integers(0, 15))
patches = st.builds(
    label, st.integers(0, 79), st.integers(0, 23), st.text("ab ♥▄山", max_size=12), pens
) | st.builds(
    fill, st.integers(0, 79), st.integers(0, 23), st.integers(1, 20), st.integers(1, 5), pens
)


@pytest.mark.parametrize(
    "profile", [XTERM, Profile.of_term("linux"), BBS, PLAIN], ids=["256", "16", "bbs", "none"]
)
@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(st.lists(patches, max_size=25, unique=True), st.data())
def test_painting_changes_ends_where_painting_afresh_does(profile, pool, data):
    frames = [[patch for patch in pool if data.draw(st.booleans())] for _ in range(4)]
    assert looks(shown(profile, *frames)) == looks(shown(profile, frames[-1]))


@pytest.mark.parametrize("stage", [Size(46, 19), Size(161, 48), LARGEST], ids=str)
@settings(derandomize=True, deadline=None, database=None, max_examples=8)
@given(st.data())
def test_a_stage_of_any_size_shows_its_patches_and_nothing_outside_itself(stage, data):
    columns = st.sampled_from([0, 76, 79, 157, stage.columns - 3, stage.columns + 2])
    rows = st.sampled_from([0, 23, 24, stage.rows - 1, stage.rows])
    places = data.draw(st.lists(st.tuples(columns, rows), max_size=8, unique=True))
    window = Size(stage.columns + 4, stage.rows + 2)
    painter, terminal = Painter(dialect_for(XTERM), window, stage), Terminal(window, "utf8")
    backdrop = fill(0, 0, *stage, pen(7, 0))
    for word in ("山山山山", "abcdefgh"):
        labels = [label(x, y, word, pen(7, 0)) for x, y in places]
        terminal.receive(painter.paint([backdrop, *labels]))
    expected = [[" "] * window.columns for _ in range(window.rows)]
    for x, y in places:
        for at, letter in zip(range(x, stage.columns), word * (y < stage.rows), strict=False):
            expected[y + 1][at + 2] = letter
    assert [line.rstrip() for line in terminal.lines] == ["".join(r).rstrip() for r in expected]


@pytest.mark.parametrize("profile", [XTERM, BBS, PLAIN], ids=["256", "bbs", "none"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_painted_move_by_move_ends_as_if_painted_afresh(profile, game):
    look, chance = look_for(ThemeSettings(), profile, FULL, Taste(), 2), Random(1)
    play, frames = game.play(shuffled(chance)), []
    while not play.ending and len(frames) < 40:
        play = play.after(chance.choice(play.position.legal_moves()))
        scene = Scene(play.position, game.chosen, moves=play.moves, cues=len(frames) % 3 == 0)
        frames.append(game.view.draw(look, scene))
    assert looks(shown(profile, *frames)) == looks(shown(profile, frames[-1]))


def test_a_patch_that_was_partly_hidden_is_not_taken_for_what_the_terminal_shows():
    white = pen(7, 0)
    under, over = label(0, 0, "abcdef", white), label(2, 0, "XX", white)
    terminal = shown(XTERM, [under], [under, over], [label(0, 0, "abcdeg", white)])
    assert terminal.lines[0].startswith("abcdeg")


def test_only_the_cells_that_changed_are_written():
    painter, white = Painter(dialect_for(XTERM), FULL, FULL), pen(231, 22)
    painter.paint([BACKDROP, label(10, 5, "Score 1,230", white)])
    changed = [BACKDROP, label(10, 5, "Score 1,240", white)]
    assert re.sub(rb"\x1b\[[\d;]*m", b"", painter.paint(changed)) == b"\x1b[6;20H4"
    assert painter.paint(changed) == b""


def test_the_stage_is_centred_in_a_larger_window():
    terminal = shown(XTERM, [label(0, 0, "corner", pen(7, 0))], window=Size(120, 40))
    assert terminal.find("corner") == (20, 8)


def test_a_bbs_terminal_gets_no_bright_background_and_not_its_last_cell():
    terminal = shown(BBS, [label(70, 23, "x" * 10, pen(0, 15)), label(0, 0, "  ", pen(0, 12))])
    assert terminal.lines[23].endswith("x" * 9 + " ")
    assert terminal.lines[0].startswith("██")
    codes = {
        code
        for each in re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
        for code in each.split(b";")
    }
    assert codes <= {b"0", b"1", *(b"%d" % code for code in (*range(30, 38), *range(40, 48)))}


def test_without_colour_light_paper_is_reverse_video_and_nothing_else_is_sent():
    marked = label(0, 1, "Q♠", pen(0, 11))
    terminal = shown(
        PLAIN, [label(0, 0, "K♥", pen(1, 15)), label(3, 0, "score", pen(11, 2)), marked]
    )
    assert terminal.lines[0].startswith("K♥ score")
    assert [terminal.screen.buffer[0][x].reverse for x in range(4)] == [True, True, False, False]
    assert [terminal.screen.buffer[y][0].underscore for y in range(2)] == [False, True]
    assert set(re.findall(rb"\x1b\[([\d;]*)m", terminal.output)) == {b"0", b"0;7", b"0;7;4"}


@pytest.mark.parametrize("paper", [0, 15])
def test_a_bbs_finds_none_of_its_codes_in_text_that_looks_the_same(paper):
    words = "|07Bob@CLS@x %UN ｜15"
    terminal = shown(replace(BBS, via_bbs=True), [label(0, 0, words, pen(1, paper))])
    assert terminal.lines[0].replace("█", " ").startswith("|07Bob@CLS@x %UN |?15")
    assert not re.search(rb"[|@]\w|%UN", terminal.output)


@pytest.mark.parametrize("profile", [XTERM, BBS, Profile("utf8", ansi=True)])
def test_the_cursor_is_hidden_and_every_mode_is_put_back(profile):
    terminal, dialect = Terminal(), dialect_for(profile)
    before = set(terminal.screen.mode)
    terminal.receive(dialect.enter)
    assert (terminal.text, terminal.screen.cursor.hidden) == ("", True)
    assert (b"?2004h" in dialect.enter) == (profile.charset == "utf8")
    terminal.receive(dialect.leave)
    assert (terminal.text, terminal.screen.mode) == ("", before)


def test_text_cannot_carry_controls_to_the_terminal():
    terminal = shown(XTERM, [label(0, 0, "a\x1b[2J\x01\x9b\u202eb\r\n", pen(7, 0))])
    assert terminal.lines[0].startswith("a?[2J???b??")
