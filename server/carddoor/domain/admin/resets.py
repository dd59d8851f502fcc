"""A reset ends a season early, and can be taken back. Neither deletes a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import delete, exists, select, update

from carddoor.domain import notices
from carddoor.domain.clock import month_after, month_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.catalog import title_of
from carddoor.store import mending, totals
from carddoor.store.schema import Correction, DayTotal, Reset, Season, SeasonTotal, StoredGame


class ClosedByItself(Refusal):
    """It is the 1st, so a reset is most likely an old monthly habit."""


@dataclass(frozen=True)
class Closing:
    """This describes a season that a reset ends."""

    season_id: int
    first_day: date
    players: int
    games: int
    winners: list[Standing]  # the first few, by name
    tied: int  # how many there are in all


@dataclass(frozen=True)
class Effect:
    """This describes what a reset does to one game."""

    game: str
    closing: Closing | None  # None if this season is empty
    put_away: list[int]  # earlier seasons

    @property
    def changes_anything(self) -> bool:
        return bool(self.closing or self.put_away)


def plan(tx: Transaction, games: Sequence[str], *, all_time: bool, force: bool) -> list[Effect]:
    """Works out what `reset` would do now. On the 1st it raises ClosedByItself, unless forced."""
    if tx.today.day == 1 and not force:
        raise ClosedByItself("Today is the 1st: last month closed by itself.")
    return [
        Effect(game, _closing(tx, game), _earlier(tx, game) if all_time else []) for game in games
    ]


def _games_in(tx: Transaction, season_id: int) -> int:
    return tx.count(StoredGame.season_id == season_id)


def _closing(tx: Transaction, game: str) -> Closing | None:
    if not (season := seasons.current(tx, game)):
        return None
    players, games = tx.count(SeasonTotal.season_id == season.id), _games_in(tx, season.id)
    if not players and not games:
        return None
    leaders = standings.leaders(tx, game)
    return Closing(season.id, season.first_day, players, games, list(leaders.first), leaders.in_all)


def winners(table: list[Standing]) -> list[Standing]:
    return [row for row in table if row.rank == 1 and row.points]


def _earlier(tx: Transaction, game: str) -> list[int]:
    month = month_of(tx.today)
    query = select(Season.id).where(
        Season.game == game,
        Season.put_away_by.is_(None),
        (Season.month < month) | (Season.month == month) & Season.ended_by.is_not(None),
    )
    return tx.values(query)


def reset(tx: Transaction, games: Sequence[str], *, all_time: bool, force: bool) -> list[Effect]:
    effects = plan(tx, games, all_time=all_time, force=force)
    if not (changes := [effect for effect in effects if effect.changes_anything]):
        return effects
    reset_id = tx.insert(Reset, at=tx.now, all_time=all_time)
    for effect in changes:
        ended = [effect.closing.season_id] if effect.closing else []
        if ended:
            _mark(tx, Season.id.in_(ended), ended_by=reset_id)
            seasons.start(tx, effect.game, tx.today, reset_id)
            news = f"A new season of {title_of(effect.game)} starts now."
            notices.post(tx, notices.Kind.MESSAGE, news)
        if all_time:
            _put_away(tx, effect.game, ended + effect.put_away, reset_id)
    notices.standings_changed(tx)
    return effects


def _put_away(tx: Transaction, game: str, season_ids: list[int], reset_id: int) -> None:
    # There are later days only if the clock has gone back. Their seasons stay on show.
    later = DayTotal.day >= month_after(tx.today)
    tx.run(
        update(DayTotal)
        .filter_by(game=game, era=seasons.era(tx, game))
        .where(later)
        .values(era=reset_id)
    )
    _mark(tx, Season.id.in_(season_ids), put_away_by=reset_id)
    _mark(tx, (Season.game == game) & Season.put_away_by.is_(None), era=reset_id)


def _bring_back(tx: Transaction, game: str, reset_id: int) -> None:
    _mark(tx, (Season.game == game) & (Season.put_away_by == reset_id), put_away_by=None)
    era = seasons.era(tx, game)
    _mark(tx, (Season.game == game) & (Season.era == reset_id), era=era)
    mending.merge(tx, DayTotal, "era", reset_id, era, game=game)


def _mark(tx: Transaction, which: Any, **marks: int | None) -> None:
    tx.run(update(Season).where(which).values(marks))


@dataclass(frozen=True)
class Reversal:
    """This describes what undoing a reset does to one game."""

    game: str
    merge: tuple[int, int] | None  # the season that it started, and the one that it ended
    games_since: int
    brought_back: int  # seasons


@dataclass(frozen=True)
class Undoing:
    reset_id: int
    at: datetime
    all_time: bool
    reversals: list[Reversal]


def plan_undo(tx: Transaction, games: Sequence[str]) -> Undoing:
    """Works out what undoing the latest reset that stands in any of these games would do.

    Being the latest, it is also the latest of each game, whose seasons therefore come apart in
    the order in which they were made.
    """
    rows = tx.rows(select(Season).where(Season.game.in_(games)))
    marks = [mark for row in rows for mark in (row.ended_by, row.put_away_by) if mark]
    if not marks:
        raise Refusal("There is no reset to undo.")
    latest = tx.get(Reset, max(marks))
    reversals = []
    for game in games:
        own = [row for row in rows if row.game == game]
        started = next((row.id for row in own if row.started_by == latest.id), None)
        ended = next((row.id for row in own if row.ended_by == latest.id), None)
        brought_back = sum(row.put_away_by == latest.id for row in own)
        if started and ended:
            since = _games_in(tx, started)
            reversals.append(Reversal(game, (started, ended), since, brought_back))
        elif brought_back:
            reversals.append(Reversal(game, None, 0, brought_back))
    return Undoing(latest.id, latest.at, latest.all_time, reversals)


def undo(tx: Transaction, games: Sequence[str], reset_id: int) -> Undoing:
    """Take back the reset that `plan_undo` named."""
    undoing = plan_undo(tx, games)
    if undoing.reset_id != reset_id:
        raise Refusal("Somebody else has just made or undone a reset. Nothing was changed.")
    for reversal in undoing.reversals:
        if reversal.merge:
            _merge(tx, *reversal.merge)
        if reversal.brought_back:
            _bring_back(tx, reversal.game, reset_id)
    stands = (Season.ended_by == reset_id) | (Season.put_away_by == reset_id)
    wholly_undone = update(Reset).where(Reset.id == reset_id, ~exists().where(stands))
    tx.run(wholly_undone.values(undone_at=tx.now))
    notices.standings_changed(tx)
    return undoing


def _merge(tx: Transaction, later: int, earlier: int) -> None:
    for table in (StoredGame, Correction):
        tx.run(update(table).where(table.season_id == later).values(season_id=earlier))
    mending.merge(tx, SeasonTotal, "season_id", later, earlier)
    for season_id in (later, earlier):
        totals.forget_form(tx, season_id)
    tx.run(delete(Season).where(Season.id == later))
    _mark(tx, Season.id == earlier, ended_by=None)
