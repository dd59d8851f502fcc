"""Season, day and form totals, which are kept up in play and can be rebuilt from the games.

Summing a long history on every look is too slow, so the sums are stored. A game counts unless it
is voided. Seasons add the sysop's corrections.

An all-time reset starts an era, which has the reset's id. Only the latest era's days are on show,
so neither that reset nor its undoing has to go through the whole history.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import (
    Update,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal,
    not_,
    select,
    union_all,
    update,
)

from carddoor.games.rules import Ending
from carddoor.store.database import Query
from carddoor.store.queries import Queries
from carddoor.store.schema import (
    Correction,
    DayTotal,
    FormTotal,
    Season,
    SeasonTotal,
    StoredGame,
    StoredSummary,
)

_SUMS = ("points", "played", "won")
SEASON_COLUMNS = ("season_id", "account_id", "game", *_SUMS)
DAY_COLUMNS = ("game", "era", "day", "account_id", "made_up", *_SUMS)
FORM_COLUMNS = ("season_id", "account_id", *_SUMS, "days")

FORM_GAMES = 3  # Only so many of a day's first games count for form.

ERA = select(func.coalesce(func.max(Season.put_away_by), 0)).where(Season.game == bindparam("game"))
DAYS_ON_SHOW = (DayTotal.game == bindparam("game")) & (
    DayTotal.era == ERA.correlate(None).scalar_subquery()
)


class Gain(NamedTuple):
    """What one game adds to its player's totals. The names are the statements' parameters."""

    of_account: int
    of_season: int
    of_game: str
    of_day: date
    is_made_up: bool
    more_points: int = 0
    more_played: int = 0
    more_won: int = 0


def _adding(table: type[SeasonTotal] | type[DayTotal]) -> Update:
    sums = {name: getattr(table, name) + bindparam(f"more_{name}") for name in _SUMS}
    return update(table).where(table.account_id == bindparam("of_account")).values(sums)


_ADD_TO_SEASON = _adding(SeasonTotal).where(SeasonTotal.season_id == bindparam("of_season"))
_ITS_ERA = select(Season.era).where(Season.id == bindparam("of_season"))
_ADD_TO_DAY = _adding(DayTotal).where(
    DayTotal.game == bindparam("of_game"),
    DayTotal.era == _ITS_ERA.scalar_subquery(),
    DayTotal.day == bindparam("of_day"),
    DayTotal.made_up == bindparam("is_made_up"),
)


def count_deal(tx: Queries, gain: Gain) -> None:
    """Count a new game as played, starting the player's totals if it is their first."""
    parameters = gain._replace(more_played=1)._asdict()
    first = {
        "account_id": gain.of_account,
        "game": gain.of_game,
        "points": 0,
        "played": 1,
        "won": 0,
    }
    if not tx.run(_ADD_TO_SEASON, **parameters):
        tx.insert(SeasonTotal, **first, season_id=gain.of_season)
    if not tx.run(_ADD_TO_DAY, **parameters):
        era = tx.value(_ITS_ERA, of_season=gain.of_season)
        tx.insert(DayTotal, **first, era=era, day=gain.of_day, made_up=gain.is_made_up)


def add(tx: Queries, gains: Sequence[Gain]) -> None:
    """Adds the gains of open games, of which a player has only one in each season."""
    parameters = [gain._asdict() for gain in gains]
    tx.update_each(_ADD_TO_SEASON, parameters)
    tx.update_each(_ADD_TO_DAY, parameters)


_WON = case((StoredGame.ending == Ending.WON.value, 1), else_=0)
_COUNTS = not_(StoredGame.voided)


def season_sums(account_id: int | None = None) -> Query:
    """Selects what season_total should hold, as SEASON_COLUMNS, for one player or all."""
    games: Query = select(
        StoredGame.season_id,
        StoredGame.account_id,
        StoredGame.score.label("points"),
        literal(1).label("played"),
        _WON.label("won"),
    ).where(_COUNTS)
    edits = [getattr(Correction, name) for name in _SUMS]
    corrections = select(Correction.season_id, Correction.account_id, *edits).where(
        (edits[0] != 0) | (edits[1] != 0) | (edits[2] != 0)
    )
    if account_id is not None:
        games = games.where(StoredGame.account_id == account_id)
        corrections = corrections.where(Correction.account_id == account_id)
    parts = union_all(games, corrections).subquery()
    key = (parts.c.season_id, parts.c.account_id, Season.game)
    sums: Query = select(*key, *(func.sum(parts.c[name]) for name in _SUMS))
    return sums.join_from(parts, Season, Season.id == parts.c.season_id).group_by(*key)


def day_sums(account_id: int | None = None) -> Query:
    """Selects what day_total should hold, as DAY_COLUMNS, for one player or all."""
    made_up = StoredGame.day != StoredGame.dealt_on
    key = [StoredGame.game, Season.era, StoredGame.day, StoredGame.account_id, made_up]
    sums: Query = select(*key, func.sum(StoredGame.score), func.count(), func.sum(_WON))
    if account_id is not None:
        sums = sums.where(StoredGame.account_id == account_id)
    sums = sums.join_from(StoredGame, Season).where(_COUNTS)
    return sums.group_by(*key)


def form_sums(account_id: int | None = None) -> Query:
    """Selects what form_total should hold, as FORM_COLUMNS, for one player or all."""
    day = (StoredGame.account_id, StoredGame.season_id, StoredGame.day)
    number = func.row_number().over(partition_by=day, order_by=StoredGame.id).label("number")
    games: Query = select(*day, StoredGame.score, _WON.label("won"), number)
    if account_id is not None:
        games = games.where(StoredGame.account_id == account_id)
    is_summed = (StoredGame.day >= StoredGame.dealt_on) & (StoredGame.day < Season.summed_before)
    game = games.join_from(StoredGame, Season).where(_COUNTS, is_summed).subquery().c
    key = (game.season_id, game.account_id)
    sums = (func.sum(game.score), func.count(), func.sum(game.won), func.count(game.day.distinct()))
    return select(*key, *sums).where(game.number <= FORM_GAMES).group_by(*key)


DERIVED = (
    (SeasonTotal, SEASON_COLUMNS, season_sums),
    (DayTotal, DAY_COLUMNS, day_sums),
    (FormTotal, FORM_COLUMNS, form_sums),
)


def rebuild(tx: Queries, account_id: int | None = None) -> None:
    """Work out one player's totals afresh, or everybody's."""
    for table, columns, sums in DERIVED:
        stale = delete(table)
        if account_id is not None:
            stale = stale.where(table.account_id == account_id)
        tx.run(stale)
        tx.run(insert(table).from_select(columns, sums(account_id)))


def forget_form(tx: Queries, season_id: int) -> None:
    """Drops a season's form totals, which housekeeping then sums again."""
    tx.run(delete(FormTotal).where(FormTotal.season_id == season_id))
    tx.update(Season, season_id, summed_before=date.min)


def forget_summaries(tx: Queries, holding: date = date.min) -> None:
    """Drops every summary that takes in that day, since one player's titles rest on the others."""
    tx.run(delete(StoredSummary).where(StoredSummary.before_month > holding))
