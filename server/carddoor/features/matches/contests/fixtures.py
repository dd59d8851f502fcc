"""A contest's terms and dates, which can be read without reading its entrants."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Integer, bindparam, false, select, true

from carddoor.domain import maintenance
from carddoor.domain.clock import DAY
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.match import State
from carddoor.games.catalog import title_of
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec
from carddoor.store.database import Query
from carddoor.store.schema import StoredContest, StoredMatch, StoredSeat

WEEK = 7 * DAY
USUAL_DEALS, MOST_DEALS = 5, 20
MOST_LISTED = 100  # of the public contests that have ended, and again of a player's own
BY_THE_BOARD = 0  # It stands in for the call that made a cup, or a sysop's contest.


class Fixture(NamedTuple):
    id: int
    title: str
    game: str
    code: str | None
    deals: int
    opens_at: datetime
    closes_at: datetime  # It has been put off for as long as the board was closed.
    ended_at: datetime | None  # It is None until the result is stored.
    is_public: bool
    is_official: bool
    week: date | None
    member_id: int | None
    maker_id: int | None
    series_id: int | None
    repeats: bool
    house_owes: int
    voided: bool  # It is true too of one that was called off, or voided early and reinstated.

    @property
    def game_title(self) -> str:
        return title_of(self.game)

    def is_over(self, now: datetime) -> bool:
        return self.ended_at is not None or now >= self.closes_at

    def check_open(self, tx: Transaction) -> None:
        if self.is_over(tx.now):
            raise Refusal("That contest has ended.")
        if tx.now < self.opens_at:
            raise Refusal(f"That contest is not yet open. It opens on {when(tx, self.opens_at)}.")


ALL: Query = select(
    *(StoredContest.match_id, StoredContest.deals, StoredContest.opens_at, StoredContest.closes_at),
    *(StoredContest.ended_at, StoredContest.is_public, StoredContest.week, StoredContest.member_id),
    *(StoredContest.maker_id, StoredContest.series_id, StoredContest.repeats),
    *(StoredContest.house_owes, StoredMatch.title, StoredMatch.game, StoredMatch.code),
    *(StoredMatch.call_id, StoredMatch.voided, StoredMatch.outcome),
).join_from(StoredContest, StoredMatch)
PUBLIC = ALL.where(StoredContest.is_public == true())
COUNTS = (StoredMatch.voided == false()) & StoredMatch.outcome.is_distinct_from(State.LAPSED.value)
IS_UNENDED = StoredContest.ended_at.is_(None)
_OWN_SEATS = select(StoredSeat.match_id).where(StoredSeat.account_id == bindparam("account"))
_MOST = bindparam("most", type_=Integer)
_ENTERED = _OWN_SEATS.where(StoredSeat.results.is_not(None)).order_by(StoredSeat.match_id.desc())
_BY_ID = ALL.where(StoredContest.match_id == bindparam("contest"))
_OF_WEEK = ALL.where(StoredContest.week == bindparam("monday"))
_PUBLIC_UNENDED = PUBLIC.where(IS_UNENDED)
_OWN_UNENDED = ALL.where(StoredContest.match_id.in_(_OWN_SEATS.where(StoredSeat.points.is_(None))))
_LATEST = (StoredContest.ended_at.desc(), StoredContest.match_id.desc())
_SINCE = (StoredContest.ended_at > bindparam("since"), COUNTS)
_PUBLIC_ENDED = PUBLIC.where(*_SINCE).order_by(*_LATEST).limit(_MOST)
_OWN_ENDED = ALL.where(StoredContest.match_id.in_(_ENTERED.limit(_MOST)), *_SINCE)


def read(tx: Transaction, query: Query, **values: Any) -> list[Fixture]:
    return [_of(tx, row) for row in tx.rows(query, **values)]


def _of(tx: Transaction, row: Any) -> Fixture:
    stored = row._asdict()
    closes_at = maintenance.deadlines(tx)(row.opens_at, row.closes_at - row.opens_at)
    stored["closes_at"] = min(closes_at, row.ended_at or closes_at)
    stored.update(id=stored.pop("match_id"), is_official=stored.pop("call_id") == BY_THE_BOARD)
    stored["voided"] |= stored.pop("outcome") == State.LAPSED
    return Fixture(**stored)


def get(tx: Transaction, contest_id: int) -> Fixture:
    if not (found := read(tx, _BY_ID, contest=contest_id)):
        raise Refusal(f"There is no contest {contest_id}.")
    return found[0]


def unended(tx: Transaction, account_id: int | None) -> list[Fixture]:
    """Lists the public contests and the player's own whose results are not stored, cups first."""
    found = read(tx, _PUBLIC_UNENDED)
    found += read(tx, _OWN_UNENDED, account=account_id) if account_id else ()
    return sorted(set(found), key=lambda each: (not each.week, each.closes_at, each.id))


def ended(tx: Transaction, account_id: int | None, since: datetime) -> list[Fixture]:
    """Lists the latest of the public contests and the player's own that have ended since then."""
    found = read(tx, _PUBLIC_ENDED, since=since, most=MOST_LISTED)
    found += (
        read(tx, _OWN_ENDED, account=account_id, since=since, most=MOST_LISTED)
        if account_id
        else ()
    )
    return sorted(set(found), key=lambda each: (each.closes_at, each.id), reverse=True)


def cup_game(tx: Transaction) -> AnySpec | None:
    """Gives the game whose turn it is this week, if the board has a cup."""
    games = [game for game in tx.settings.games if game.duels == "rated"]
    turn = (tx.today.toordinal() - 1) // 7  # The first day of the calendar was a Monday.
    return games[turn % len(games)] if games and tx.settings.cup.enabled else None


def cup(tx: Transaction) -> Fixture | None:
    """Gives this week's cup. It is stored when somebody first opens it, and has id 0 until then."""
    monday = tx.today - tx.today.weekday() * DAY
    if not (game := cup_game(tx)):
        return None
    return next(iter(read(tx, _OF_WEEK, monday=monday)), None) or planned(
        f"Cup of {monday.day} {monday:%b %Y}",
        game.key,
        USUAL_DEALS,
        tx.end_of(monday - DAY),
        tx.end_of(monday + WEEK - DAY),
    )._replace(week=monday)


def planned(title: str, game: str, deals: int, opens_at: datetime, closes_at: datetime) -> Fixture:
    """Gives the terms of a public contest of the board's own, which is yet to be stored."""
    terms = (title, game, None, deals, opens_at, closes_at)
    return Fixture(0, *terms, None, True, True, None, None, None, None, False, 0, False)


def when(tx: Transaction, moment: datetime) -> str:
    """Names a moment in the board's time zone, and midnight as the end of the day before it."""
    local = moment.astimezone(tx.settings.zone)
    day, time = local.date(), f"{local:%H:%M}"
    day, time = (day - DAY, "midnight") if time == "00:00" else (day, time)
    return f"{day:%a} {day.day} {day:%b} at {time} {local:%Z}"


def time_to_go(span: timedelta) -> str:
    """Names a time in its largest unit, rounded down so that nobody is caught out."""
    if span >= 2 * DAY:
        return plural(span.days, "day")
    minutes = span // timedelta(minutes=1)
    return plural(minutes // 60, "hour") if minutes >= 120 else plural(max(1, minutes), "minute")
