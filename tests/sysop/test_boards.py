"""`cardsysop board`."""

import pytest

from carddoor.domain.accounts import boards, identities
from tests.support.league import play_league


def test_a_board_is_added_changed_and_removed_and_its_secret_is_never_kept(sysop, board):
    added = sysop.json("board", "add", " The  Bunker", "--tag", "[TB]", "--address", "192.0.2.7")
    assert added == {"name": "The Bunker", "tag": "TB", "secret": added["secret"]}
    member = board.read(boards.by_secret, added["secret"])
    board.write(identities.enter_from, member, "alice")
    assert "TB The Bunker 1 0 20 second 192.0.2.7" in " ".join(sysop("board", "list").split())

    sysop("board", "edit", "tb", "--nodes", 4, "--alias-first", "--no-address")
    changed = sysop.json("board", "edit", "the bunker", "--new-secret")
    assert changed.items() >= {"nodes": 4, "alias_first": True, "addresses": []}.items()
    assert board.read(boards.by_secret, added["secret"]) is None
    assert board.read(boards.by_secret, changed["secret"]).id == member.id

    stored = b"".join(path.read_bytes() for path in board.places.data_dir.glob("carddoor.db*"))
    assert not any(each["secret"].encode() in stored for each in (added, changed))
    sysop("board", "remove", "The Bunker")
    assert sysop.json("board", "list") == []
    assert "alice on The Bunker" in sysop("user", "show", "[TB]alice")
    assert 'removed the board "The Bunker" [TB]' in sysop.actions()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("add Cove --tag tb", "has that name or tag already"),
        ("add BUNKER --tag CV", "has that name or tag already"),
        ("add TB --tag CV", "has that name or tag already"),
        ("add Cove --tag C]V", "A tag is 1 to 8"),
        ("add \x1b[2J --tag CV", "printable"),
        ("add Cove --tag CV --address cove.example", "not an address"),
        ("remove Cove", "The tags are TB"),
    ],
)
def test_what_is_refused_changes_nothing(sysop, words, said):
    sysop("board", "add", "Bunker", "--tag", "TB")
    assert said in sysop.refused("board", *words.split())
    assert [each["tag"] for each in sysop.json("board", "list")] == ["TB"]


def test_the_league_and_one_boards_scores_by_season(sysop, board):
    play_league(board)
    sysop("reset", "--game", "tripeaks", "--yes")
    season = sysop.json("season", "list")[0]["id"]
    assert sysop.points("--board", "cv") == {}
    assert sysop.points("--board", "cv", "--season", season) == {"[CV]alice": 60, "[CV]finn": 20}
    [table] = sysop.json("bulletin", "--kind", "league", "--season", season)["tables"]
    cove = table["scores"][0]
    assert cove.items() >= {"rank": 1, "board": "Cove", "tag": "CV", "points": 80}.items()
    assert [row["user"] for row in cove["best"]] == ["[CV]alice", "[CV]finn"]
    assert "ann" not in sysop("bulletin", "--board", "TB", "--season", season)
    assert "cannot be narrowed" in sysop.refused("bulletin", "--kind", "league", "--board", "TB")
