from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import bindparam, insert, select

from carddoor.store.prepared import Change, Lookup
from carddoor.store.tables import Account, Event, StoredGame


def test_a_lookup_gives_what_sqlalchemy_gives(board):
    board.score("nightowl", 2000)
    query = select(StoredGame, Account.handle, Account.preferences).join(Account)
    query = query.where(StoredGame.day == bindparam("day"), StoredGame.score > 5).limit(3)
    values = {"day": board.clock.now().date()}
    with board.site.database.reading() as connection:
        [expected] = connection.execute(query, values).all()
        [found] = Lookup(query).all(connection, **values)
    assert found._asdict() == expected._asdict()


def test_a_change_converts_its_values_and_text_stays_text(board):
    tokyo = datetime(2026, 1, 1, 9, tzinfo=timezone(timedelta(hours=9)))
    rows = [{"at": tokyo, "kind": "news", "actor": "", "text": text} for text in ("'); --", "?")]
    with board.site.database.writing() as connection:
        Change(insert(Event)).run_for_each(connection, rows)
        found = connection.execute(select(Event.at, Event.text)).all()
    assert found == [(datetime(2026, 1, 1, tzinfo=UTC), text) for text in ("'); --", "?")]


def test_a_value_left_out_is_an_error_not_a_null(board):
    lookup = Lookup(select(Account.id).where(Account.handle == bindparam("handle")))
    with board.site.database.reading() as connection, pytest.raises(KeyError, match="handle"):
        lookup.all(connection)
