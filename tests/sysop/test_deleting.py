"""Nothing of a deleted player stays in the database, and nothing of anybody else's goes."""

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

from carddoor.domain import board_log, notices
from carddoor.domain.accounts import accounts, identities
from carddoor.features.talk import messages, wall
from tests.support.deals import WINNABLE, WINNING_MOVES


@pytest.fixture
def traces(sysop, board, new_key):
    """Gives a player a long history under three handles, deletes them, and returns their words."""
    own = board.write(accounts.sign_up, "Quillon", None, "192.0.2.77").id
    wren = board.player("wren").id
    board.write(accounts.set_preferences, wren, {"ignoring": (own,)})
    board.write(identities.enter, "loft", "user:7", 'Z"anzibar')
    board.play("Quillon", cards=WINNABLE, moves=WINNING_MOVES)
    sysop("user", "key", "add", "Quillon", new_key("laptop"))
    [key] = sysop.json("user", "key", "list", "Quillon")
    for text in ("regretted words", "standing words"):
        board.write(wall.say, own, text)
    sysop("wall", "remove", sysop.json("wall", "list")[0]["id"])
    board.write(messages.send, own, "wren", "whispered words")
    board.write(messages.send, wren, "Quillon", "answered words")
    board.write(board_log.record, "news", "wren", "beat Quillon at TriPeaks, 2-1")
    board.write(notices.post, notices.Kind.PERSONAL, "Quillon challenges you.", account_id=wren)
    sysop("reset", "--yes", "--force")
    sysop("user", "link", 'Z"anzibar', "Quillon")
    sysop("user", "edit", "Quillon", "--name", "Xebec", "--mute")
    sysop("kick", board.call("Xebec").node, "--reason", "scolding words")
    assert "Backups still hold them" in sysop("user", "delete", "Xebec", "--yes")
    return ["Quillon", "anzibar", "Xebec", " words", "192.0.2.77", key["fingerprint"], key["key"]]


def test_no_row_holds_a_trace(sysop, board, traces):
    tables = SQLModel.metadata.tables.values()
    rows = str(board.read(lambda tx: [tx.rows(select(table)) for table in tables])).lower()
    assert [each for each in traces if each.lower() in rows] == []
    assert board.player("wren").preferences.ignoring == ()
    assert [line["text"] for line in sysop.json("log")] == [
        "beat a former player at TriPeaks, 2-1",
        "reset TriPeaks: Won by a former player with 2,000 points.",
        "deleted account 1, with 1 game, 2 calls, 1 key, 1 BBS link and 1 wall line",
    ]
    sysop("doctor")


@pytest.mark.sqlite
def test_no_file_holds_a_trace_while_the_board_is_open(board, traces):
    files = list(board.places.data_dir.glob("carddoor.db*"))
    assert len(files) == 3
    stored = b"".join(file.read_bytes() for file in files).lower()
    assert [each for each in traces if each.lower().encode() in stored] == []


def test_others_who_held_the_same_handles_keep_their_lines(sysop, board):
    for command in (
        "add won",
        "edit won --name first",
        "add won",
        "edit won --name gone",
        "edit gone --name Gone",
        "add won",
    ):
        sysop("user", *command.split())
    board.write(board_log.record, "news", "first", "won a game of TriPeaks")
    sysop("user", "delete", "gone", "--yes")
    assert [line["text"] for line in sysop.json("log")] == [
        'added "won"',
        'edited "won": renamed "first"',
        'added "won"',
        "won a game of TriPeaks",
        "deleted account 2, with no games",
    ]
