"""Lists the seasons by number, so that one that a reset has ended can still be named."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import func, select

from carddoor.domain.clock import DAY, month_after
from carddoor.domain.scores.standings import UNRANKED
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.database import Query
from carddoor.store.schema import Reset, Season, SeasonTotal


@dataclass(frozen=True, slots=True)
class ListedSeason:
    id: int
    game: str
    first_day: date
    last_day: date | None  # None while it goes on
    ended_by: Literal["month", "reset"] | None
    put_away: bool
    players: int


_PLAYERS = select(func.count()).where(
    SeasonTotal.season_id == Season.id, SeasonTotal.account_id.not_in(UNRANKED)
)
_ENTRIES: Query = (
    select(Season, Reset.at.label("reset_at"), _PLAYERS.scalar_subquery().label("players"))
    .outerjoin(Reset, Reset.id == Season.ended_by)
    .order_by(Season.first_day, Season.id)
)


def entries(tx: Transaction, game: str | None = None) -> list[ListedSeason]:
    """Lists the seasons of one game or of all, oldest first."""
    query = _ENTRIES.where(Season.game == game) if game else _ENTRIES
    return [_entry(tx, row) for row in tx.rows(query)]


def entry(tx: Transaction, season_id: int, game: str | None = None) -> ListedSeason:
    """Returns the season, or refuses if there is none or it is of another game than `game`."""
    if not (row := tx.row(_ENTRIES.where(Season.id == season_id))):
        raise Refusal(f"There is no season {season_id}. `cardsysop season list` shows them.")
    if game and row.game != game:
        raise Refusal(f"Season {season_id} is one of {row.game}, not of {game}.")
    return _entry(tx, row)


def _entry(tx: Transaction, row: Any) -> ListedSeason:
    month_end = month_after(row.month) - DAY
    ended_by: Literal["month", "reset"] | None
    if row.reset_at:
        last_day, ended_by = row.reset_at.astimezone(tx.settings.zone).date(), "reset"
    else:
        last_day, ended_by = (month_end, "month") if month_end < tx.today else (None, None)
    put_away = row.put_away_by is not None
    return ListedSeason(row.id, row.game, row.first_day, last_day, ended_by, put_away, row.players)
