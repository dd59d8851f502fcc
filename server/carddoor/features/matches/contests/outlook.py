"""All that one caller may know of a contest just now."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, case, func, select

from carddoor.domain.play import records
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.contests import entering, field, fixtures
from carddoor.features.matches.contests.contest import ENTRANTS_GAMES, HOUSE_GAMES
from carddoor.features.matches.contests.field import BoardResult, ContestField, Entrant
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.store.schema import Account, StoredContest, StoredGame, StoredMatch, StoredSeat

_POINTS = func.sum(StoredSeat.points)
_WEEKS = (
    select(Account.id, Account.handle, _POINTS, func.count())
    .add_columns(func.sum(case((field.HAS_WON, 1), else_=0)))
    .join_from(StoredContest, StoredMatch)
    .join(StoredSeat)
    .join(Account, Account.id == StoredSeat.account_id)
    .where(StoredContest.series_id == bindparam("series"), fixtures.COUNTS)
    .where(StoredSeat.place.is_not(None))
    .group_by(Account.id)
    .order_by(_POINTS.desc(), Account.handle_key)
)


class Outlook(NamedTuple):
    fixture: Fixture
    field: ContestField
    own: Entrant | None
    has_seat: bool
    deals_left: int  # These are the deals that the caller could still play, if they may enter.
    barred: str | None
    teams: list[BoardResult]
    now: datetime
    opens: str  # This and the next are in the board's time zone.
    closes: str

    @property
    def is_over(self) -> bool:
        return self.fixture.is_over(self.now)

    @property
    def is_early(self) -> bool:
        return self.now < self.fixture.opens_at

    @property
    def may_deal(self) -> bool:
        return bool(self.deals_left) and not (self.is_early or self.barred)

    @property
    def played(self) -> int:
        return self.own.played if self.own else 0

    @property
    def on_show(self) -> int:
        """Gives the number of deals on which the caller may see the others' scores."""
        return 0 if self.fixture.voided else self.fixture.deals if self.is_over else self.played


def deals_left(tx: Transaction, fixture: Fixture, account_id: int | None) -> tuple[bool, int, int]:
    """Says whether a player has a seat, how many deals they have finished, and how many remain."""
    seat = entering.seat_in(tx, fixture.id, account_id)
    has_begun = bool(seat) and seat.results is not None
    played = len(seat.results.split()) if has_begun else 0
    is_done = has_begun and not entering.open_entry(tx, fixture.id, account_id)
    return bool(seat), played, 0 if is_done or fixture.is_over(tx.now) else fixture.deals - played


def read(tx: Transaction, contest_id: int, account_id: int | None) -> Outlook:
    fixture = fixtures.get(tx, contest_id)
    has_seat, played, left = deals_left(tx, fixture, account_id)
    if fixture.is_over(tx.now):
        entrants = field.read(tx, fixture)
    else:
        entrants = field.recent(tx, fixture, account_id, played)
    own = entrants.of(account_id)
    barred = None if own or not left else entering.why_barred(tx, fixture, account_id)
    dates = (fixtures.when(tx, each) for each in (fixture.opens_at, fixture.closes_at))
    teams = list(field.teams(tx, entrants))
    return Outlook(fixture, entrants, own, has_seat, left, barred, teams, tx.now, *dates)


def running_table(tx: Transaction, series_id: int | None) -> list[Standing]:
    """Adds up the weeks that have closed. `played` and `won` are counts of weeks."""
    return standings.ranked(tx.rows(_WEEKS, series=series_id))


def to_compare(tx: Transaction, seen: Outlook, deal: int) -> list[tuple[str, int]]:
    """Names the caller's game of a deal and the best other, or else the best two, with ids."""

    def stored(entrants: list[Entrant]) -> Iterator[tuple[str, int]]:
        for each in entrants:  # A deleted player's games have gone with them.
            seat = StoredGame.match_seat if each.house else StoredSeat.room_seat
            games = HOUSE_GAMES if each.house else ENTRANTS_GAMES
            query = games.where(seat == each.seat, StoredGame.match_deal == deal)
            if row := tx.row(query, contest=seen.fixture.id):
                yield each.name, records.for_replay(tx, row.id).id

    best = seen.field.on_deal(deal, seen.own)
    best.sort(key=lambda each: each is not seen.own)
    if not (found := [each for _, each in zip(range(2), stored(best), strict=False)]):
        raise Refusal("Nobody's game of that deal is kept.")
    return found
