"""Stored games, read back."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, Self

from sqlalchemy import select
from sqlmodel import col

from carddoor.club import daily, handles
from carddoor.club.books import Books
from carddoor.errors import Refusal
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyPlay, Ending
from carddoor.store.database import Query
from carddoor.store.tables import Account, Mode, StoredGame


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    game: str
    mode: Mode
    account_id: int | None
    user: str
    day: date
    dealt_on: date
    face_down: bool
    cards: str
    moves: str
    score: int
    voided: bool
    started_at: datetime
    ended_at: datetime | None
    ending: Ending | None

    @classmethod
    def of(cls, row: Any) -> Self:
        values: dict[str, Any] = {each.name: getattr(row, each.name, None) for each in fields(cls)}
        values["user"] = row.handle or handles.GUEST
        values["mode"], values["ending"] = Mode(row.mode), row.ending and Ending(row.ending)
        return cls(**values)

    @property
    def finished(self) -> bool:
        return self.ending is not None

    def replayed(self) -> AnyPlay:
        return GAMES[self.game].play(parse_deal(self.cards), self.moves.split())


RECORDS: Query = select(StoredGame, col(Account.handle)).outerjoin(Account)


def get(books: Books, game_id: int) -> Record:
    if row := books.run(RECORDS.where(col(StoredGame.id) == game_id)).first():
        return Record.of(row)
    raise Refusal(f"There is no game {game_id}.")


def search(
    books: Books,
    *,
    account_id: int | None = None,
    game: str | None = None,
    mode: Mode | None = None,
    between: tuple[date, date] | None = None,
    newest_first: bool = False,
    limit: int | None = None,
) -> Iterator[Record]:
    """`between` is the first and last day counted for. Read the result while the books are open."""
    wanted = {StoredGame.account_id: account_id, StoredGame.game: game, StoredGame.mode: mode}
    query = RECORDS.where(*(col(name) == value for name, value in wanted.items() if value))
    if between:
        query = query.where(col(StoredGame.day).between(*between))
    order = col(StoredGame.id).desc() if newest_first else col(StoredGame.id).asc()
    return map(Record.of, books.run(query.order_by(order).limit(limit)))


def finished_by(
    books: Books, account_id: int, game: str, between: tuple[date, date] | None = None
) -> list[Record]:
    """A player's latest hundred finished games, for choosing one to replay."""
    query = RECORDS.where(
        col(StoredGame.account_id) == account_id,
        col(StoredGame.game) == game,
        col(StoredGame.ended_at).is_not(None),
    )
    if between:
        query = query.where(col(StoredGame.dealt_on) >= between[0])
        query = query.where(col(StoredGame.day).between(*between))
    latest = query.order_by(col(StoredGame.dealt_on).desc(), col(StoredGame.id).desc())
    return [Record.of(row) for row in books.run(latest.limit(100))]


def for_replay(books: Books, game_id: int) -> Record:
    """The game, if showing all its cards to a player gives nothing away. Raises Refusal."""
    record = get(books, game_id)
    if not record.finished:
        raise Refusal("That game is not finished.")
    if record.mode is Mode.DAILY and daily.is_secret(books, record.game, record.day):
        raise Refusal("The daily deal opens for review and practice when its day ends.")
    return record
