"""`cardsysop match`, `duel` and `ratings`, and duels in the other commands."""

from carddoor.domain.accounts import boards, identities
from tests.features.matches.test_formats import Trio
from tests.support import duels


def test_duels_are_listed_shown_and_voided_and_the_ladder_follows(sysop, board):
    assert sysop("duel", "list") == "There are no duels.\n"
    first = duels.played(board, "ann", "bob")
    duels.seek(board, board.call("cat"), live=False)
    assert [
        (each["state"], each["live"], each["winner"]) for each in sysop.json("duel", "list")
    ] == [
        ("finished", True, "ann"),
        ("waiting", False, None),
    ]
    assert sysop.json("duel", "list", "--user", "BOB") == [sysop.json("duel", "show", first)]
    assert "ann won 1-0, live" in sysop("duel", "list")
    assert "1 10 (game 1) 0 (game 4) ann" in " ".join(sysop("duel", "show", first).split())
    assert {game["mode"] for game in sysop.json("game", "list")} == {"duel"}
    assert "no duel 9" in sysop.refused("duel", "show", 9)

    ladder = sysop.json("ratings", "--game", "tripeaks")
    assert ladder[0] == {
        "rank": 1,
        "user": "ann",
        "rating": 1561,
        "provisional": True,
        "played": 1,
        "won": 1,
    }
    [table] = sysop.json("bulletin", "--kind", "ratings")["tables"]
    assert table["scores"] == [row | {"points": row["rating"]} for row in ladder]
    assert "provisional" in sysop("ratings", "--game", "tripeaks")

    sysop("board", "add", "Bunker", "--tag", "TB")
    board.write(identities.enter_from, board.read(boards.by_tag, "TB"), "bob")
    sysop("user", "link", "[TB]bob", "bob")
    narrowed = sysop.json("ratings", "--game", "tripeaks", "--board", "TB")
    assert narrowed == [ladder[1] | {"rank": 1}]

    assert "is voided" in sysop("duel", "void", first)
    assert "voided already" in sysop("duel", "void", first)
    assert sysop.json("ratings", "--game", "tripeaks") == []
    sysop("duel", "void", first, "--undo")
    assert sysop.json("ratings", "--game", "tripeaks") == ladder
    assert [line.split()[0] for line in sysop.actions()[2:]] == ["voided", "reinstated"]

    assert "Back-house has no rated duels" in sysop("ratings", "--game", "backhouse")
    assert "their side of 1 duel," in sysop("user", "delete", "ann", "--yes")
    assert sysop.json("ratings", "--game", "tripeaks") == []


def test_any_match_is_listed_shown_and_voided(sysop, board):
    assert sysop("match", "list") == "There are no matches.\n"
    duel = duels.played(board, "ann", "bob")
    trio = board.write(Trio.begin, board.call("cat"), board.call(None))
    assert [(each["id"], each["kind"]) for each in sysop.json("match", "list")] == [
        (duel, "duel"),
        (trio, "trio"),
    ]
    assert sysop.json("match", "list", "--kind", "duel") == [sysop.json("match", "show", duel)]
    assert sysop.json("match", "list", "--user", "cat") == [sysop.json("match", "show", trio)]
    assert sysop.json("match", "show", duel)["seats"] == [
        {"user": "ann", "house": None, "games": [1, 2, 3], "points": 1, "place": 1},
        {"user": "bob", "house": None, "games": [4, 5, 6], "points": 0, "place": 2},
    ]
    assert "cat, guest, the house (novice)" in sysop("match", "list")
    assert "(game 5) 0 (game 6) 0 2" in " ".join(sysop("match", "show", duel).split())
    assert [each["id"] for each in sysop.json("duel", "list")] == [duel]
    assert "no duel 2" in sysop.refused("duel", "void", trio)

    assert "Trio 2 is voided" in sysop("match", "void", trio)
    sysop("match", "void", duel)
    assert [each["voided"] for each in sysop.json("match", "list")] == [True, True]
    assert sysop.json("ratings", "--game", "tripeaks") == []
    sysop("match", "void", duel, "--undo")
    assert len(sysop.json("ratings", "--game", "tripeaks")) == 2
