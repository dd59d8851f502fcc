"""Reads every stored game for a sysop. A board may hold millions, so they come in batches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import func, select

from carddoor.domain.play import expiry, records
from carddoor.domain.play.records import Record
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.rules import Ending
from carddoor.hooks import BoardHook
from carddoor.store.database import Query
from carddoor.store.schema import StoredGame

# Each answer is given a game that is stored as open, and says whether a clock has ended it.
OUT_OF_TIME = BoardHook[Callable[[Transaction, Any], bool]]()

BATCH = 2000

_ID = StoredGame.id


def _as_it_stands(tx: Transaction, row: Any) -> Record:
    """A game kept past its day is over, whether or not any process has swept it up."""
    record = Record.of(row)
    if record.finished or not (
        expiry.has_expired(tx, row) or any(says(tx, row) for says in OUT_OF_TIME)
    ):
        return record
    return replace(record, ending=Ending.EXPIRED)


def game(tx: Transaction, game_id: int) -> Record:
    if row := tx.row(records.RECORDS.where(StoredGame.id == game_id)):
        return _as_it_stands(tx, row)
    raise Refusal(f"There is no game {game_id}.")


def _matching(account_id: int | None, game: str | None) -> list[Any]:
    wanted = {StoredGame.account_id: account_id, StoredGame.game: game}
    return [name == value for name, value in wanted.items() if value]


def count(tx: Transaction, account_id: int | None = None, game: str | None = None) -> int:
    query = select(func.count()).select_from(StoredGame).where(*_matching(account_id, game))
    return tx.value(query) or 0


def games(
    site: Site,
    account_id: int | None = None,
    game: str | None = None,
    latest: int | None = None,
    batch: int = BATCH,
) -> Iterator[Record]:
    """Yields the games that match, or only the `latest` so many of them, oldest first."""
    matching, after = _matching(account_id, game), 0
    if latest:
        with site.reading() as tx:
            ids = select(_ID).where(*matching).order_by(_ID.desc())
            after = tx.value(ids.offset(latest).limit(1)) or 0
    while True:
        # A read that stayed open behind a pager would keep the write-ahead log growing.
        with site.reading() as tx:
            rows = next_batch(tx, records.RECORDS.where(*matching), after, batch)
            found = [_as_it_stands(tx, row) for row in rows]
        yield from found
        if len(found) < batch:
            return
        after = found[-1].id


def next_batch(tx: Transaction, query: Query, after: int, size: int = BATCH) -> list[Any]:
    """Returns the next rows of a query on games, from the one after the game with id `after`."""
    return tx.rows(query.where(StoredGame.id > after).order_by(_ID).limit(size))
