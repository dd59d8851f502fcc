"""Reads stored games back."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from typing import Any, Self

from sqlalchemy import bindparam, select

from carddoor.domain.accounts import handles
from carddoor.domain.play import sealing
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES, title_of
from carddoor.games.rules import AnyPlay, Ending
from carddoor.sdk import AnySpec
from carddoor.sdk.options import Options
from carddoor.store.database import Query
from carddoor.store.schema import Account, Mode, StoredGame


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    game: str
    mode: Mode
    account_id: int | None
    user: str
    day: date
    dealt_on: date
    version: int  # of the rules
    options: Options
    cards: str
    moves: str
    score: int
    voided: bool
    started_at: datetime
    ended_at: datetime | None
    ending: Ending | None
    match_id: int = 0
    match_deal: int | None = None
    taken_back: str = ""

    @classmethod
    def of(cls, row: Any) -> Self:
        stored = row._asdict()
        values: dict[str, Any] = {name: stored[name] for name in _AS_STORED}
        mode, ending = Mode(stored["mode"]), stored["ending"] and Ending(stored["ending"])
        is_house = stored["match_id"] and stored["dealt_in"] is None
        user = stored["handle"] or (handles.HOUSE if is_house else handles.GUEST)
        return cls(**values, mode=mode, ending=ending, user=user)

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def face_down(self) -> bool:
        return bool(self.options.get("face_down"))

    @property
    def rules(self) -> AnySpec:
        """Gives the rules as they were at the deal, or refuses if the game is not installed."""
        if self.game not in GAMES:
            raise Refusal(f'The game "{self.game}" is not installed just now.')
        return GAMES[self.game].under(self.version, self.options)

    def replayed(self) -> AnyPlay:
        return replayed(self.rules, self)


def replayed(rules: AnySpec, stored: Any) -> AnyPlay:
    """Plays a stored game again, from its record or its row."""
    play = rules.play(parse_deal(stored.cards), stored.moves.split())
    return replace(play, taken_back=tuple(stored.taken_back.split()))


_AS_STORED = [each.name for each in fields(Record) if each.name not in ("mode", "ending", "user")]
_LARGEST_ID = 2**63 - 1

RECORDS: Query = select(StoredGame, Account.handle).outerjoin(Account)
_BY_ID = RECORDS.where(StoredGame.id == bindparam("game_id"))


def find(tx: Transaction, game_id: int) -> Record | None:
    row = tx.row(_BY_ID, game_id=game_id) if abs(game_id) <= _LARGEST_ID else None
    return Record.of(row) if row else None


def get(tx: Transaction, game_id: int) -> Record:
    if record := find(tx, game_id):
        return record
    raise Refusal(f"There is no game {game_id}.")


def search(
    tx: Transaction,
    *,
    account_id: int | None = None,
    game: str | None = None,
    mode: Mode | None = None,
    between: tuple[date, date] | None = None,
    newest_first: bool = False,
    limit: int | None = None,
) -> Iterator[Record]:
    """Yields the games that match, which must be read within the transaction."""
    wanted = {StoredGame.account_id: account_id, StoredGame.game: game, StoredGame.mode: mode}
    query = RECORDS.where(*(name == value for name, value in wanted.items() if value))
    if between:
        query = query.where(StoredGame.day.between(*between))
    order = StoredGame.id.desc() if newest_first else StoredGame.id.asc()
    return map(Record.of, tx.stream(query.order_by(order).limit(limit)))


_LATEST_FIRST = (StoredGame.dealt_on.desc(), StoredGame.id.desc())
_LATEST_FINISHED = (
    select(StoredGame.id)
    .where(
        StoredGame.account_id == bindparam("account"),
        StoredGame.game == bindparam("game"),
        StoredGame.mode.in_(list(Mode)),  # all, but naming them lets the index give the order
        StoredGame.dealt_on >= bindparam("first"),
        StoredGame.day.between(bindparam("first"), bindparam("last")),
        StoredGame.ending.is_not(None),
    )
    .order_by(*_LATEST_FIRST)
    .limit(100)
    .correlate(None)
)
_FINISHED_BY = RECORDS.where(StoredGame.id.in_(_LATEST_FINISHED)).order_by(*_LATEST_FIRST)


def finished_by(
    tx: Transaction, account_id: int, game: str, between: tuple[date, date] | None = None
) -> list[Record]:
    """Lists a player's latest hundred finished games, for choosing one to replay."""
    first, last = between or (date.min, date.max)
    rows = tx.rows(_FINISHED_BY, account=account_id, game=game, first=first, last=last)
    return [Record.of(row) for row in rows]


def kinds_played(tx: Transaction, account_id: int) -> list[str]:
    """Lists the keys of the games that a player has played, whether or not they are installed."""
    return tx.values(select(StoredGame.game).where(StoredGame.account_id == account_id).distinct())


def for_replay(tx: Transaction, game_id: int) -> Record:
    """Returns the game, or refuses if showing all its cards would give something away."""
    record = get(tx, game_id)
    if not record.finished:
        raise Refusal("That game is not finished.")
    if why_not := sealing.why_not_replay(tx, record):
        raise Refusal(why_not)
    return record
