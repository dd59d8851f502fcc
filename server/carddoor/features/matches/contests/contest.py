"""A contest is a match with a seat for each entrant, and for each level of the house.

An entrant plays its deals in an entry, which is a match of one seat. So a move, a deal or a seal
costs the same in a field of thousands as in a duel, and only standings read everybody.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import bindparam, func, select, update

from carddoor.domain import board_log, notices
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.features.matches import advancing, codes
from carddoor.features.matches.advancing import SET_SEAT
from carddoor.features.matches.contests import field, fixtures
from carddoor.features.matches.contests.field import VOID
from carddoor.features.matches.contests.fixtures import BY_THE_BOARD, WEEK, Fixture
from carddoor.features.matches.duels.duel import STILL_NEWS
from carddoor.features.matches.events import ContestsChanged, MatchChanged
from carddoor.features.matches.match import GRACE, Match, State, Turn
from carddoor.features.matches.stored import IN_A_MATCH
from carddoor.reports.wording import names
from carddoor.store.schema import Mode, StoredContest, StoredGame, StoredMatch, StoredSeat

IDLE_WEEKS = 4  # A contest that repeats stops once so many weeks have had no entrant.

SET_CONTEST = update(StoredContest).where(StoredContest.match_id == bindparam("contest"))
SEATS = select(StoredSeat).where(StoredSeat.match_id == bindparam("contest"))
_RESULTS = select(StoredSeat.results).where(
    StoredSeat.match_id == bindparam("match"), StoredSeat.number == bindparam("seat")
)
GAMES_OF = (
    select(StoredGame)
    .where(IN_A_MATCH, StoredGame.match_id == bindparam("match"))
    .order_by(StoredGame.match_deal)
)
_FACTS = (StoredGame.match_deal, StoredGame.id, StoredGame.score, StoredGame.ended_at)
# The house's games belong to the contest itself, and an entrant's to their entry.
HOUSE_GAMES = select(StoredGame.match_seat, *_FACTS).where(
    IN_A_MATCH, StoredGame.match_id == bindparam("contest")
)
ENTRANTS_GAMES = (
    select(StoredSeat.room_seat, *_FACTS)
    .join_from(StoredMatch, StoredSeat)
    .join(StoredGame, IN_A_MATCH & (StoredGame.match_id == StoredMatch.id))
    .where(StoredMatch.room_id == bindparam("contest"))
)
_ON_A_SCREEN = ENTRANTS_GAMES.where(StoredGame.held_by.is_not(None)).limit(1)


class Contest(Match):
    kind, mode, sealed_until = "contest", Mode.CONTEST, "the contest has closed"

    def read_more(self, tx: Transaction, seats: list[Any]) -> None:
        """Each seat is given a turn for each deal, with its matchpoints so far."""
        self.fixture = fixture = fixtures.get(tx, self.id)
        self.field = field.read(tx, fixture)
        self.teams = list(field.teams(tx, self.field))
        if self.is_open and tx.now < fixture.opens_at:
            self.state = State.WAITING
        rows = (
            row for each in (HOUSE_GAMES, ENTRANTS_GAMES) for row in tx.rows(each, contest=self.id)
        )
        games = {(seat, deal): (at, game_id, score) for seat, deal, game_id, score, at in rows}
        self._entrants = {each.seat: each for each in self.field.entrants}
        for number, seat in enumerate(self.seats):
            entrant = self._entrants.get(number)
            for deal in range(fixture.deals):
                mark = self.field.mark(entrant, deal) if entrant and deal < entrant.played else None
                at, game_id, score = games.get((number, deal), (None, None, 0))
                seat.turns.append(Turn(None, None, at, game_id, score, mark=mark))

    def lapses_at(self, tx: Transaction) -> datetime:
        """A game that is on a screen at the close has a moment to save its last moves."""
        closes_at = self.fixture.closes_at
        is_saving = closes_at <= tx.now < closes_at + GRACE and tx.row(
            _ON_A_SCREEN, contest=self.id
        )
        return closes_at + GRACE if is_saving else closes_at

    @property
    def outcome_if_cut_short(self) -> State:
        return State.FINISHED

    def check_joinable(self, tx: Transaction) -> None:
        """The code of a contest that repeats leads on to its next week."""
        if self.is_open or not self.fixture.repeats:
            self.fixture.check_open(tx)

    def places(self) -> list[int | None]:
        found = map(self._entrants.get, range(len(self.seats)))
        return [entrant.place if entrant and self.field.is_final else None for entrant in found]

    def is_sealed(self, deal: int) -> bool:
        return self.is_open

    def public(self) -> dict[str, Any]:
        """Those who have its code but have not begun are not listed."""
        whole, fixture = super().public(), self.fixture
        teams = [
            {"board": team.board.tag, "points": team.points, "place": team.place}
            | {"users": [each.user for each in team.best]}
            for team in self.teams
        ]
        return whole | {
            "seats": [each for at, each in enumerate(whole["seats"]) if at in self._entrants],
            "opens_at": fixture.opens_at,
            "closes_at": fixture.closes_at,
            "deals": fixture.deals,
            "teams": teams,
        }

    def on_recount(self, tx: Transaction) -> None:
        """The house plays on after a close, unless there is nobody for it to be compared with."""
        has_result = self.state is State.FINISHED and any(
            not it.house for it in self.field.entrants
        )
        owed = self.fixture.house_owes * has_result
        repeats = self.fixture.repeats and self.state is State.FINISHED
        tx.run(
            SET_CONTEST, contest=self.id, ended_at=self.closed_at, house_owes=owed, repeats=repeats
        )
        added = field.cut_short(tx, self.id).items()
        tx.run_many(SET_SEAT, [{"match": self.id, "seat": n, "results": it} for n, it in added])
        recount(tx, self.id)

    def on_close(self, tx: Transaction) -> None:
        announce(tx, self.id)
        if self.fixture.repeats:
            _repeat(tx, self.fixture)


class ContestEntry(Match):
    kind, mode, sealed_until = "entry", Mode.CONTEST, Contest.sealed_until

    def __init__(self, tx: Transaction, row: Any, seats: list[Any], *rest: Any) -> None:
        self.fixture, self.contest_seat = fixtures.get(tx, row.room_id), seats[0].room_seat
        self._is_sealed = not self.fixture.is_over(tx.now - GRACE)
        super().__init__(tx, row, seats, *rest)

    def clock(
        self, seat: int, before: Turn | None, dealt_at: datetime | None
    ) -> tuple[None, datetime]:
        return None, self.fixture.closes_at

    def is_sealed(self, deal: int) -> bool:
        return self._is_sealed

    def headline(self, seat: int) -> str:
        if self.fixture.voided:
            return "The sysop has voided this contest."
        return "The contest has closed." if self.fixture.ended_at else "Your entry is over."

    def bring_up(self, tx: Transaction) -> bool:
        self._keep_results(tx)
        return False

    def on_recount(self, tx: Transaction) -> None:
        """A game that was voided by itself stays void when the whole contest is reinstated."""
        for game, word in zip(
            tx.rows(GAMES_OF, match=self.id), self._keep_results(tx), strict=False
        ):
            if word == VOID:
                tx.update(StoredGame, game.id, voided=True)

    def _keep_results(self, tx: Transaction) -> list[str]:
        """Adds the deals that have ended to the results of its seat in the contest."""
        seat = {"match": self.fixture.id, "seat": self.contest_seat}
        if (kept := tx.value(_RESULTS, **seat)) is None:
            return []
        words, games = kept.split(), tx.rows(GAMES_OF, match=self.id)
        if fresh := [field.word_for(game) for game in games[len(words) :] if game.ended_at]:
            tx.run(SET_SEAT, **seat, results=" ".join(words + fresh))
            tx.publish(MatchChanged(self.fixture.id))
        return words + fresh


def store(
    tx: Transaction, terms: Fixture, call_id: int = BY_THE_BOARD, members: Iterable[int] = ()
) -> Fixture:
    """Stores a planned contest. If its deals must be winnable, they are left to the solver."""
    game = tx.settings.offered(terms.game)
    seats: list[dict[str, Any]] = [{"house": level, "results": ""} for level in game.house]
    seats += ({"account_id": each} for each in members)
    named = {"title": terms.title, "code": terms.code or codes.new(tx), "call_id": call_id}
    match_id = advancing.store(tx, Contest, game, [], seats, started_at=terms.opens_at, **named)
    kept = "deals opens_at closes_at is_public week member_id maker_id series_id repeats"
    tx.insert(
        StoredContest,
        match_id=match_id,
        cards=[] if game.deals_ready else [" ".join(tx.shuffle()) for _ in range(terms.deals)],
        house_owes=terms.deals * len(game.house),
        **{name: getattr(terms, name) for name in kept.split()},
    )
    tx.publish(ContestsChanged())
    return advancing.advance(tx, match_id, Contest).fixture


def locked(tx: Transaction, contest_id: int) -> Fixture:
    """Gives a contest's terms, and keeps other writes away from it and from its entries."""
    advancing.lock(tx, contest_id)
    return fixtures.get(tx, contest_id)


@concurrent
def settle(tx: Transaction, fixture: Fixture) -> Fixture:
    """Stores the result of a contest whose time is up. Any other is left unread."""
    if fixture.is_over(tx.now) and not fixture.ended_at:
        advancing.advance(tx, fixture.id)
    return fixtures.get(tx, fixture.id)


def recount(tx: Transaction, contest_id: int) -> None:
    """Stores the points of a contest that has ended, and its places once the house has played."""
    fixture = fixtures.get(tx, contest_id)
    tx.publish(MatchChanged(contest_id))
    if not fixture.ended_at:
        return
    is_finished = tx.get(StoredMatch, contest_id).outcome == State.FINISHED  # though it be void
    has_places = is_finished and not fixture.house_owes
    entrants = {each.seat: each for each in field.read(tx, fixture).entrants}
    changes = []
    for seat in tx.rows(SEATS, contest=contest_id):
        own = entrants.get(seat.number)
        points, place = own.points if own else 0, own.place if own and has_places else None
        if (points, place) != (seat.points, seat.place):
            changes.append(
                {"match": contest_id, "seat": seat.number, "points": points, "place": place}
            )
    tx.run_many(SET_SEAT, changes)


def announce(tx: Transaction, contest_id: int) -> None:
    """Logs who has won a public contest, once it has ended and the house has played."""
    fixture = fixtures.get(tx, contest_id)
    is_news = fixture.is_public and fixture.ended_at
    if is_news and (winners := field.read(tx, fixture).winners):
        deed = f"won {fixture.title}, at {fixture.game_title}"
        for each in winners:
            board_log.record(tx, "news", each.name, deed)
        if tx.now - fixture.closes_at < STILL_NEWS:
            news = f"{names(each.name for each in winners)} {deed}"
            notices.post(tx, notices.Kind.NEWS, news, account_id=winners[0].account_id)


def _repeat(tx: Transaction, last: Fixture) -> None:
    """Stores the week that follows, or after a long silence the present one, with the same code."""
    series_id, zone = last.series_id or last.id, tx.settings.zone
    tx.run(SET_CONTEST, contest=last.id, repeats=False, series_id=series_id)
    weeks = select(StoredContest.match_id).where(StoredContest.series_id == series_id)
    lately = weeks.order_by(StoredContest.match_id.desc()).limit(IDLE_WEEKS)
    is_idle = len(ids := tx.values(lately)) == IDLE_WEEKS and not tx.count(
        StoredMatch.room_id.in_(ids)
    )
    if is_idle or last.game not in {game.key for game in tx.settings.games}:
        return
    # Sums of local times keep the hour of the day through a change of daylight saving.
    opens_at = last.closes_at.astimezone(zone)
    while opens_at + WEEK <= tx.now:
        opens_at += WEEK
    terms = last._replace(
        opens_at=opens_at.astimezone(UTC),
        closes_at=(opens_at + WEEK).astimezone(UTC),
        series_id=series_id,
    )
    call_id = tx.get(StoredMatch, last.id).call_id
    tx.update(StoredMatch, last.id, code=None)
    members = [seat.account_id for seat in tx.rows(SEATS, contest=last.id) if seat.account_id]
    store(tx, terms, call_id, members)


def next_seat(tx: Transaction, contest_id: int) -> int:
    last = tx.value(select(func.max(StoredSeat.number)).where(StoredSeat.match_id == contest_id))
    return 0 if last is None else last + 1
