"""A statement gives the same whether SQLAlchemy runs it, as at first, or it has been prepared."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from sqlalchemy import bindparam, select, update
from sqlalchemy.exc import IntegrityError, StatementError

from carddoor.store.schema import Account, LogEntry, StoredGame


def test_rows_are_the_same_each_time(board):
    board.score("nightowl", 2000)
    query = select(StoredGame, Account.handle, Account.preferences).join(Account)
    query = query.where(StoredGame.day == bindparam("day"), StoredGame.score > 5).limit(3)
    among = select(Account.handle).where(Account.id.in_(bindparam("ids", expanding=True)))
    with board.site.reading() as tx:
        first, again = (tx.row(query, day=tx.today) for _ in range(2))
        assert first._asdict() == again._asdict() == next(tx.stream(query, day=tx.today))._asdict()
        assert [tx.values(among, ids=ids) for ids in ([], [1], [2, 3])] == [[], ["nightowl"], []]


def test_lists_of_any_length_are_spread_among_other_values(board):
    ids = [board.player(f"owl{letter}").id for letter in "abcdefghijk"]
    wanted = Account.id.in_(bindparam("ids", expanding=True))
    query = select(Account.id).where(
        wanted,
        Account.id > bindparam("after"),
        Account.id.not_in([ids[3], ids[4]]),
        wanted | Account.handle.in_(bindparam("handles", expanding=True)),
    )
    with board.site.reading() as tx:
        for length in (*range(len(ids)), 0, 5):
            found = tx.values(query, ids=ids[:length], after=ids[0], handles=["?"] * (length % 3))
            assert set(found) == set(ids[1:length]) - set(ids[3:5])


def test_values_are_converted_and_text_stays_text(board):
    tokyo = datetime(2026, 1, 1, 9, tzinfo=timezone(timedelta(hours=9)))
    texts = ["'); --", "?", "%(at)s"]
    with board.site.writing() as tx:
        ids = [tx.insert(LogEntry, at=tokyo, kind="news", actor="", text=text) for text in texts]
        found = [tuple(tx.get(LogEntry, each)) for each in ids]
    midnight = datetime(2026, 1, 1, tzinfo=UTC)
    assert found == [(n, midnight, "news", "", text) for n, text in enumerate(texts, 1)]


def test_mistakes_are_errors_each_time(board):
    owl, _ = board.player("owl"), board.player("hawk")
    lookup = select(Account.id).where(Account.handle == bindparam("handle"))
    rename = update(Account).where(Account.id == owl.id)
    for _ in range(2):
        with pytest.raises((StatementError, KeyError), match="handle"):
            board.read(lambda tx: tx.rows(lookup))
        with pytest.raises(IntegrityError):
            board.write(lambda tx: tx.run(rename, handle_key="hawk"))


def test_many_rows_are_updated_each_with_its_own_values(board):
    for handle in ("owl", "hawk", "wren"):
        board.score(handle, 100)
    add = update(StoredGame).where(StoredGame.id == bindparam("game_id"))
    add = add.where(StoredGame.day == bindparam("of_day")).values(
        score=StoredGame.score + bindparam("more")
    )
    with board.site.writing() as tx:
        for _ in ("as first run", "as prepared"):
            changes = [
                (1, tx.today, 2**33, "'\"\\ é"),
                (2, tx.today, -1, ""),
                (3, date.min, 5, "d"),
            ]
            names = ("game_id", "of_day", "more", "taken_back")
            tx.update_each(add, [dict(zip(names, each, strict=True)) for each in changes])
        found = tx.rows(select(StoredGame.score, StoredGame.taken_back).order_by(StoredGame.id))
    assert [tuple(row) for row in found] == [(100 + 2**34, "'\"\\ é"), (98, ""), (100, "")]
