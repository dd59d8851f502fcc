"""Reads where one player stands in one game, for the menu and for the figures beside the cards."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date

from sqlalchemy import bindparam, func, select

from carddoor.domain.play import allowances, seasons
from carddoor.domain.play.allowances import Allowance
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import UNRANKED, Standing
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, DayTotal, SeasonTotal
from carddoor.store.totals import DAYS_ON_SHOW

RIVALS = 20  # enough for the rank to keep up with one game's points


@dataclass(frozen=True, slots=True)
class Progress:
    allowance: Allowance
    day_points: int
    season_points: int
    played: int  # this season
    won: int
    rank: int | None  # None for the unranked, and before a first game
    rivals: tuple[int, ...]  # the points of those next above, nearest first
    day_leader: Standing | None

    def rank_with(self, more_points: int) -> int | None:
        """Works out the rank that some more points would bring, without asking the database."""
        passed = bisect_right(self.rivals, self.season_points + more_points)
        return self.rank and self.rank - passed


_IN_SEASON = SeasonTotal.season_id == bindparam("season")
_AHEAD = (_IN_SEASON, SeasonTotal.points > bindparam("points"))
_THEIR_POINTS = select(SeasonTotal.points).where(_IN_SEASON, SeasonTotal.account_id == Account.id)
_UNRANKED_AHEAD = UNRANKED.where(_THEIR_POINTS.scalar_subquery() > bindparam("points"))
# Counting them all and taking off the unranked few is quicker than asking of each in turn.
_HOW_MANY_AHEAD = select(
    func.count() - _UNRANKED_AHEAD.with_only_columns(func.count()).scalar_subquery()
).where(*_AHEAD)
_NEXT_AHEAD = (
    select(SeasonTotal.points)
    .where(*_AHEAD, SeasonTotal.account_id.not_in(UNRANKED))
    .order_by(SeasonTotal.points)
    .limit(RIVALS)
)
_DAY_POINTS = select(func.coalesce(func.sum(DayTotal.points), 0)).where(
    DayTotal.account_id == bindparam("account"),
    DAYS_ON_SHOW,
    DayTotal.day == bindparam("day"),
)
_OWN = (
    select(
        _DAY_POINTS.scalar_subquery(),
        Account.ranked,
        SeasonTotal.points,
        SeasonTotal.played,
        SeasonTotal.won,
    )
    .outerjoin_from(Account, SeasonTotal, _IN_SEASON & (SeasonTotal.account_id == Account.id))
    .where(Account.id == bindparam("account"))
)


def of_player(tx: Transaction, account_id: int, game: str, day: date | None = None) -> Progress:
    """Reads the figures for `day`, which by default is the day that the next deal counts for."""
    season = seasons.current(tx, game)
    season_id = season.id if season else None
    allowance = allowances.current(tx, account_id, game, season_id)
    day = day or allowance.day
    leader = standings.leader_of_day(tx, game, day)
    own = tx.row(_OWN, season=season_id, account=account_id, game=game, day=day)
    if own is None or own.points is None:  # the day may have points from a season now ended
        return Progress(allowance, own[0] if own else 0, 0, 0, 0, None, (), leader)
    day_points, is_ranked, points, played, won = (max(0, figure) for figure in own)
    ahead = {"season": season_id, "points": points}
    rank, rivals = None, tuple(row.points for row in tx.rows(_NEXT_AHEAD, **ahead))
    if is_ranked and len(rivals) < RIVALS:
        rank = len(rivals) + 1
    elif is_ranked:
        rank = tx.row(_HOW_MANY_AHEAD, **ahead)[0] + 1
    return Progress(allowance, day_points, points, played, won, rank, rivals, leader)


def overtook(tx: Transaction, account_id: int, game: str, gained: int) -> bool:
    """Says whether the player leads alone, and did not before their last `gained` points."""
    top = standings.of_month(tx, game, limit=2)
    if len(top) < 2 or top[0].account_id != account_id:
        return False
    return top[0].points - gained <= top[1].points < top[0].points
