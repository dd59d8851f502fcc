"""`cardsysop contest`, and contests in the sysop's other commands."""

import pytest

from tests.support import contests
from tests.support.league import give_a_board


def test_the_sysop_adds_ends_and_publishes_a_contest(board, sysop):
    made = sysop.json("contest", "add", "Spring <Open>", "--game", "tripeaks", "--deals", 1)
    assert (made["kind"], made["state"], made["title"]) == ("contest", "playing", "Spring <Open>")
    assert (made["opens_at"][:16], made["closes_at"][:16]) == (
        "2026-03-10T12:00",
        "2026-03-17T12:00",
    )
    for handle in ("ann", "bob"):
        contests.score(board, handle, contest := made["id"], 0)
    [group] = sysop.json("user", "shared")
    assert (group["contest"], [it["user"] for it in group["attempts"]]) == (contest, ["ann", "bob"])
    assert f"contest {contest}, deal 1" in sysop("user", "shared")

    assert "has ended" in sysop("contest", "end", contest)
    assert "ended already" in sysop.refused("contest", "end", contest)
    listed, cup = sysop.json("contest", "list")
    assert (listed["state"], cup["title"]) == ("finished", "Cup of 9 Mar 2026")
    assert [(len(it["games"]), it["place"]) for it in listed["seats"]] == [(1, None)] * 3 + [
        (1, 1)
    ] * 2
    assert sysop.json("match", "list", "--user", "ann") == [listed]
    assert len(sysop.json("game", "list")) == 5
    [table] = sysop.json("bulletin", "--kind", "contest", "--contest", contest)["tables"]
    assert [(it["rank"], it["user"]) for it in table["scores"]] == [(1, "ann"), (1, "bob")]
    assert "Spring &lt;Open&gt;" in sysop("bulletin", "--contest", contest, "--format", "html")
    assert "Spring" in sysop("contest", "list")
    assert "ann" in sysop("match", "show", contest)


def test_the_bulletin_has_the_total_of_every_board(board, sysop):
    contest = contests.add(board, 1)
    for number in range(5):
        give_a_board(board, f"player{number}", f"Board {number}", f"B{number}")
        contests.score(board, f"player{number}", contest, 10 * number)
    [table] = sysop.json("bulletin", "--contest", contest)["tables"]
    assert table["highlights"][1]["text"] == "B4 14, B3 12, B2 10, B1 8, B0 6"


@pytest.mark.parametrize("command", ["match show 1", "contest list", "bulletin --contest 1"])
def test_with_no_server_a_command_plays_the_games_that_a_result_waits_for(board, sysop, command):
    contests.score(board, "ann", contest := contests.add(board, 1), 10)
    board.clock.advance(days=8)
    sysop(*command.split())
    assert contests.table(board, contest) == {"ann": (0, 1)}


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (("--opens", "2026-03-09 10:00"), "cannot open in the past"),
        (("--opens", "3d", "--closes", "2026-03-11"), "close after it opens"),
        (("--closes", "soon"), "not a date"),
        (("--board", "NONE"), "NONE"),
    ],
)
def test_a_contest_that_is_refused_is_not_stored(sysop, options, why):
    assert why in sysop.refused("contest", "add", "Open", "--game", "tripeaks", *options)
    assert sysop.json("match", "list") == []
