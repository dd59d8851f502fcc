"""`solve --game freecell` reads a deal in each way that solvers and people write one."""

import json

import pytest

from carddoor.games.freecell.rules import FreeCell, numbered_deal

DEAL = numbered_deal(1)
COLUMNS = [" ".join(column) for column in FreeCell.start(DEAL).columns]
MARKED = [f": {column}" for column in COLUMNS]
ROWS = [" ".join(DEAL[at : at + 8]) for at in range(0, 52, 8)]
SOLVE = ("solve", "--game", "freecell")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(COLUMNS),
        "\r\n".join(["Foundations: H-0 C-0 D-0 S-0", "Freecells:", *MARKED, ""]),
        "\n\n".join(COLUMNS).lower().replace("t", "10").replace(" ", "   "),
        " ".join(MARKED),
        " / ".join(COLUMNS),
        "\n".join(ROWS),
        " ".join(DEAL),
        " ".join(DEAL).replace(" ", "  ", 1),
        "# An easy one\n#1",
        "Game #1",
    ],
)
def test_each_layout_is_the_same_deal(sysop, text):
    assert tuple(json.loads(sysop(*SOLVE, "--json", input=text))["cards"]) == DEAL


def test_each_deal_is_shown_as_it_was_understood_and_answered_in_one_line(sysop):
    result = sysop.run(*SOLVE, input="\n".join([*COLUMNS, *MARKED]))
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["winnable"] * 2
    assert result.stderr.count("\n".join(MARKED)) == 2


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (COLUMNS[:7], "Lines 1 to 7: A deal is 52 cards, not 46."),
        (COLUMNS[::-1], "should hold 7 7 7 7 6 6 6 6 cards, but these hold 6 6 6 6 7 7 7 7."),
        ([" ".join(MARKED[::-1])], "Line 1: The columns should hold"),
        ([*COLUMNS[:7], "#5"], "Lines 1 to 7: A deal is 52 cards, not 46."),
        (["Freecells: AS", *COLUMNS], "'Freecells' is not a card"),
        (["#0"], "Line 1: FreeCell's deals are numbered from 1"),
    ],
)
def test_a_faulty_layout_is_never_read_as_another_deal(sysop, lines, complaint):
    assert complaint in sysop.refused(*SOLVE, input="\n".join(lines))
