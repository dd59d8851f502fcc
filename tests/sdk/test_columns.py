"""Keys, clicks and typed lines for the games that share columns."""

import pytest

from carddoor.games.freecell.spec import FREECELL
from carddoor.games.klondike.spec import KLONDIKE
from carddoor.sdk import Refusal
from tests.support.tableaus import freecell, klondike

OPEN = FREECELL, freecell("KD 9S 8H 7S | TH | 9C | 3D | 5C", cells="4H", home=(0, 2, 0, 0))
TWINS = (
    KLONDIKE,
    klondike("4H | KS QD | | 9C", "2D | 3D", waste="8D", stock="JC", home=(3, 0, 0, 3)),
)


def outcome(act):
    try:
        return act()
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("table", "actions", "result"),
    [
        (OPEN, "1 2", "12x3"),
        (OPEN, "1 3", "13x2"),
        (OPEN, "1 1", "12x3"),
        (OPEN, "4 space", "4h"),
        (OPEN, "space", "4h"),
        (OPEN, "a a", "a5"),
        (OPEN, "2 2", "2b"),
        (OPEN, "1 a", "1b"),
        (OPEN, "1 8", None),
        (OPEN, "1 8 space", "18x3"),
        (OPEN, "1 8 2", "18x2"),
        (OPEN, "1 8 down down enter", "18"),
        (OPEN, "1 8 4", "Answer 1 to 3, or Space. Esc cancels."),
        (OPEN, "2 8", "28"),
        (OPEN, "right right space space", "12x3"),
        (OPEN, "right right space right right space", "13x2"),
        (OPEN, "1 right space", "12x3"),
        (OPEN, "1 right right space", "13x2"),
        (OPEN, "1 right right left enter", "12x3"),
        (OPEN, "1 left space", "1b"),
        (OPEN, "1 left left space 2", "18x2"),
        (OPEN, "1 right 3", "13x2"),
        (OPEN, "4 left left space", "4h"),
        (OPEN, "v1:* v8:* v1:2", "18x2"),
        (OPEN, "v1:* v3:0", "13x2"),
        (OPEN, "va:* va:*", "a5"),
        (OPEN, "1 5", "The Five of clubs takes only a red Four."),
        (OPEN, "8", "There is no card in column 8."),
        (OPEN, "9", "There is no column 9."),
        (OPEN, "v1:2 ^1:2", "13x2"),
        (OPEN, "v1:2 ^8:0", "18x2"),
        (OPEN, "v1:2 ^3:", "13x2"),
        (OPEN, "v1:3 ^c", "1c"),
        (OPEN, "v4:0 ^h", "4h"),
        (OPEN, "1 v3:0", "13x2"),
        (OPEN, "v1:0", "That card cannot move until those on it have gone."),
        (TWINS, "enter", "d"),
        (TWINS, "2 enter", "d"),
        (TWINS, "space", "w4"),
        (TWINS, "0 0", "w4"),
        (TWINS, "2 3", "23x2"),
        (TWINS, "4 3", "Only a King starts an empty column."),
        (TWINS, "4 4", "The Nine of clubs has nowhere to go."),
        (TWINS, "4 0", "No card can be put on the waste."),
        (TWINS, "b 1", None),
        (TWINS, "b right space 2", "S1"),
        (TWINS, "4 right", "Nothing from column 4 has anywhere to go."),
        (TWINS, "b 1 1", "C1"),
        (TWINS, "b 1 space", "S1"),
        (TWINS, "b 4", "No card can come back from home to there."),
        (TWINS, "vS ^1:1", "S1"),
        (TWINS, "vd", "d"),
        (TWINS, "v2:1 ^2:1", "23x2"),
        (TWINS, "v2:0", "That card cannot move until those on it have gone."),
    ],
)
def test_keys_and_the_mouse(table, actions, result):
    """`v` is the button going down on a target, and `^` is it coming up."""
    game, position = table
    controls, results = game.controls(), []
    for action in actions.split():
        mouse = {"v": controls.click, "^": controls.release}.get(action[0])
        act, given = (mouse, action[1:]) if mouse else (controls.press, action)
        results.append(outcome(lambda: act(position, given)))  # noqa: B023
        assert results[-1] or controls.note(position) or controls.pointer  # no key goes unanswered
    assert results == [*[None] * (len(results) - 1), result]


@pytest.mark.parametrize("dropped_on", ["", "1:", "1:3"])
def test_a_card_put_back_is_neither_played_nor_left_marked(dropped_on):
    game, position = OPEN
    controls = game.controls()
    assert controls.click(position, "1:1") is controls.release(position, dropped_on) is None
    assert controls.pointer is None


@pytest.mark.parametrize(
    ("table", "typed", "result"),
    [
        *((OPEN, typed, "12x3") for typed in ("12", "1 2", "1 to 2", "12x3", "1 2 x 3", "1", "11")),
        (OPEN, "18", "18"),
        (OPEN, "18x2", "18x2"),
        (OPEN, "18x0", "A move takes at least one card."),
        (OPEN, "18x9", "The last 9 cards of column 1 are not a run."),
        (OPEN, "4 home", "4h"),
        (OPEN, "a", "a5"),
        *((OPEN, typed, None) for typed in ("", "19", "h1", "hello", "٣")),
        (OPEN, "find 8h", "The Eight of hearts is in column 1, under 1 card."),
        (OPEN, "find four of hearts", "The Four of hearts is in cell A, and free."),
        (OPEN, "find ad", "The Ace of diamonds is home."),
        (OPEN, "find 11h", "Name a card, as in: find 3h, or find Queen of spades."),
        (OPEN, "column 2", "Column 2: Ten of hearts."),
        (OPEN, "column 9", "Name a column from 1 to 8, as in: column 3."),
        *((TWINS, typed, "w4") for typed in ("w4", "04", "0", "w", "00")),
        *((TWINS, typed, "d") for typed in ("", "d", "draw")),
        (TWINS, "s1", "S1"),
        (TWINS, "b1", "Which card? Type C1 for the Three of clubs or S1 for the Three of spades."),
        (TWINS, "column 2", "Column 2: 1 face down, King of spades, Queen of diamonds."),
        (TWINS, "find 3d", "The Three of diamonds cannot be seen."),
        (TWINS, "find jc", "The Jack of clubs cannot be seen."),
    ],
)
def test_typed_lines(table, typed, result):
    game, position = table
    assert outcome(lambda: game.narrator.read(position, typed)) == result
