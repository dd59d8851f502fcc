"""Reads all that a menu says about a player and their games."""

from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import bindparam, exists, select

from carddoor.domain.play import allowances, expiry, records, seating
from carddoor.domain.play.records import Record
from carddoor.domain.play.seating import Kept
from carddoor.domain.scores import progress, statistics
from carddoor.domain.scores.progress import Progress
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.store.schema import Account, Call, Mode, StoredGame


@dataclass(frozen=True, slots=True)
class Overview:
    progress: Progress | None = None  # a guest has none, nor any of the rest
    kept: tuple[Kept, ...] = ()
    missed_days: tuple[date, ...] = ()  # those that could be made up now
    has_played: bool = False  # ever
    joined_on: date = date.min

    @property
    def open_modes(self) -> tuple[Mode, ...]:
        return tuple(game.mode for game in self.kept)

    @property
    def missed_since_joining(self) -> tuple[date, ...]:
        """Leaves out the days before joining, which can be made up but were not missed."""
        return tuple(day for day in self.missed_days if day >= self.joined_on)


def of_games(tx: Transaction, account_id: int | None) -> dict[str, Overview]:
    return {game: of_game(tx, account_id, game) for game in GAMES}


def of_game(tx: Transaction, account_id: int | None, game: str) -> Overview:
    if account_id is None or not (account := tx.get(Account, account_id)):
        return Overview()
    own, kept = progress.of_player(tx, account_id, game), seating.kept_games(tx, account_id, game)
    may_make_up = own.allowance.makeups_left and not own.allowance.left
    return Overview(
        own,
        tuple(sorted(kept, key=lambda each: list(Mode).index(each.mode))),
        tuple(allowances.missed_days(tx, account_id, game)) if may_make_up else (),
        bool(own.played or statistics.last_played(tx, account_id, game)),
        tx.day_of(account.created_at),
    )


_LAST_CALL = (
    select(Call.started_at)
    .where(Call.account_id == bindparam("account"), Call.ended_at.is_not(None))
    .order_by(Call.ended_at.desc())
    .limit(1)
)
_UNFINISHED_SINCE = records.RECORDS.where(
    StoredGame.account_id == bindparam("account"),
    StoredGame.game.in_(bindparam("games", expanding=True)),
    StoredGame.mode.in_([Mode.SCORED.value, Mode.DAILY.value]),
    StoredGame.dealt_on >= bindparam("since"),
    StoredGame.ending.is_(None) | (StoredGame.ending == Ending.EXPIRED.value),
).order_by(StoredGame.id)


def expired_since_last_call(tx: Transaction, account_id: int) -> list[Record]:
    """Lists the games that a midnight has ended since the player's last call began."""
    if not (last_call := tx.value(_LAST_CALL, account=account_id)):
        return []
    rows = tx.rows(
        _UNFINISHED_SINCE, account=account_id, games=list(GAMES), since=tx.day_of(last_call)
    )
    return [
        replace(Record.of(row), ending=Ending.EXPIRED)
        for row in rows
        if row.ending or expiry.has_expired(tx, row)
    ]


_JOINED_IF_UNPLAYED = select(Account.created_at).where(
    Account.id == bindparam("account"), ~exists().where(StoredGame.account_id == Account.id)
)


def is_new(tx: Transaction, account_id: int) -> bool:
    """Say whether the player joined today and has yet to be dealt a game."""
    joined = tx.value(_JOINED_IF_UNPLAYED, account=account_id)
    return joined is not None and tx.day_of(joined) == tx.today
