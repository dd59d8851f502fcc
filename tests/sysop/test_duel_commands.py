"""`cardsysop duel` and `ratings`, and duels in the other commands."""

from carddoor.domain.accounts import boards, identities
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
