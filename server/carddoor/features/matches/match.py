"""Where a match stands at one moment, worked out from its games and the time. No job runs a clock.

A format is a subclass of `Match`. As it stands, the class plays live, gives a point for each seat
beaten on a deal, and places the seats by their points. A format overrides what it does otherwise.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self, cast

from carddoor.domain.accounts import handles
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches import stored
from carddoor.games.catalog import title_of
from carddoor.sdk import AnySpec
from carddoor.store.database import Query
from carddoor.store.schema import Mode, StoredMatch

BREATHER = timedelta(seconds=30)  # after a live deal, until the next one's clock starts by itself
# A node refuses moves from the moment that time is up, but needs this long to save the last ones.
GRACE = timedelta(seconds=3)
# The house keeps to a clock by its own count, and on a busy board may be this late in saying so.
HOUSE_GRACE = timedelta(minutes=1)

FORMATS: dict[str, type["Match"]] = {}  # by kind


class State(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    LAPSED = "lapsed"


class Exit(StrEnum):
    """How a seat was given up."""

    LEFT = "left"
    REMOVED = "removed"
    RESIGNED = "resigned"
    CLAIMED = "claimed"  # by the others, in its player's absence


class Turn(NamedTuple):
    """One seat's go at one deal. It holds nothing that would give a card away."""

    opens_at: datetime | None  # when its clock starts, once that is known
    closes_at: datetime | None
    ended_at: datetime | None
    game_id: int | None = None  # None until it is dealt, which it may never be
    score: int = 0
    left: int | None = None  # cards to clear, in an open match that was read in detail
    tie_break: int = 0  # once every seat has ended the deal, if another has the same score
    mark: int | None = None  # the points that it earned, once the deal is decided
    is_unswept: bool = False  # the clock has ended it, but its game is stored as open


class MatchSeat(NamedTuple):
    account_id: int | None
    guest_call: int | None
    house: str | None
    user: str | None  # a player's handle
    name: str  # what to call it, whoever holds it
    turns: list[Turn]
    held_by: int | None  # the call that last sat down in it
    gone_at: datetime | None  # when that call got up or ended
    exit: Exit | None

    @property
    def is_here(self) -> bool:
        """Whether a person is in it now."""
        return bool(self.held_by and not self.gone_at and (self.account_id or self.guest_call))

    @property
    def at(self) -> int:
        """The first deal that it has not finished, or the number of deals if there is none."""
        return next((n for n, turn in enumerate(self.turns) if not turn.ended_at), len(self.turns))

    @property
    def points(self) -> int:
        return sum(turn.mark or 0 for turn in self.turns)


class Match:
    kind: ClassVar[str] = "match"
    mode: ClassVar[Mode] = Mode.MATCH  # of its games
    house_has_clock: ClassVar[bool] = False
    sealed_until: ClassVar[str] = "all who play it have finished it"

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            FORMATS[cls.kind] = cls

    def __init__(
        self, tx: Transaction, row: Any, seats: list[Any], games: dict[Any, Any], in_detail: bool
    ) -> None:
        self.id: int = row.id
        self.game: str = row.game
        self.title, self.code, self.game_title = row.title, row.code, title_of(row.game)
        self.deals, self.minutes = len(row.deals), row.minutes
        self.live, self.voided, self.call_id = row.minutes is not None, row.voided, row.call_id
        self.listed: bool = row.listed
        self.room_id: int | None = row.room_id
        self.made_at: datetime = row.made_at
        self.started_at: datetime | None = row.started_at
        self.closed_at: datetime | None = row.closed_at
        self.state = State(row.outcome or (State.PLAYING if row.started_at else State.WAITING))
        rules = stored.rules_of(row) if in_detail or not row.outcome else None
        self._fill(seats, games, rules, in_detail, row.closed_at or tx.now)
        self.read_more(tx, seats)
        self.due_at = None if row.outcome else self.lapses_at(tx)
        ends = [turn.ended_at for turn in self.turns if turn.ended_at and turn.mark is not None]
        if self.is_open and ends and len(ends) == self.deals * len(seats):
            self.state, self.closed_at = State.FINISHED, max(ends)
        if self.due_at and self.due_at <= (self.closed_at or tx.now):
            if self.deals:
                self._fill(seats, games, rules, False, self.due_at - timedelta.resolution)
            self.state, self.closed_at = self.outcome_if_cut_short, self.due_at
        clocks = (turn.closes_at for turn in self.turns if not turn.ended_at)
        self.due_at = min(filter(None, (self.due_at, *clocks)), default=None)
        self.rated: bool = row.rated and self.state not in (State.DECLINED, State.LAPSED)
        self.is_behind = self.closed_at != row.closed_at or any(t.is_unswept for t in self.turns)

    # What a format may override

    def read_more(self, tx: Transaction, seats: list[Any]) -> None:
        """Reads what the format keeps in other tables, or in these stored rows of its seats."""

    def bring_up(self, tx: Transaction) -> bool:
        """Stores what time has done in those tables, and says whether that was anything."""
        return False

    @property
    def outcome_if_cut_short(self) -> State:
        return State.LAPSED

    def stops_at(self, seat: MatchSeat) -> datetime | None:
        """Says when a seat's deals end for its absence, whatever their clocks say."""
        return seat.gone_at if seat.exit else None

    def tie_break(self, rules: AnySpec, game: Any, turn: Turn) -> int:
        """Gives the figure that parts a stored game from others with its score. More is better."""
        return stored.replayed(rules, game.cards, game.moves, game.taken_back)[1]

    def clock(
        self, seat: int, before: Turn | None, dealt_at: datetime | None
    ) -> tuple[datetime | None, datetime | None]:
        """Says when a turn's time starts and when it is up, as far as either is known yet."""
        opens_at = self.started_at
        if before:
            opens_at = before.ended_at and before.ended_at + BREATHER
            opens_at = min(opens_at, dealt_at) if opens_at and dealt_at else opens_at
        return opens_at, opens_at and opens_at + timedelta(minutes=self.minutes)

    def marks(self, merits: list[tuple[int, int]]) -> list[int]:
        """Gives each seat its points for a deal, from every seat's score and tie-break."""
        order = sorted(merits)
        return [bisect_left(order, merit) for merit in merits]

    def places(self) -> list[int | None]:
        """Gives each seat its place in a finished match. One that resigned comes last."""
        merits = [(seat.exit is not Exit.RESIGNED, seat.points) for seat in self.seats]
        order = sorted(merits)
        return [len(order) - bisect_right(order, merit) + 1 for merit in merits]

    def lapses_at(self, tx: Transaction) -> datetime | None:
        """Says when it ends with no result, unless it is finished first."""
        return None

    def check_joinable(self, tx: Transaction) -> None:
        """Raises Refusal, with the reason, if its code leads nowhere just now."""
        if not self.is_open:
            raise Refusal(f"That {self.kind} has ended.")

    def awaits(self, seat: int | None) -> bool:
        """Says whether that seat has a deal to play."""
        return seat is not None and self.state is State.PLAYING and self.seats[seat].at < self.deals

    def is_sealed(self, deal: int) -> bool:
        return self.is_open and not self.is_decided(deal)

    def headline(self, seat: int) -> str:
        """Tells one of its seats where it stands, in a sentence."""
        return f"Your {self.game_title} {self.kind} is {'void' if self.voided else self.state}."

    def on_close(self, tx: Transaction) -> None:
        """Runs once, when play or the clock has ended it."""

    def on_recount(self, tx: Transaction) -> None:
        """Runs when its result has been stored, voided or taken back."""

    # What all formats share

    @property
    def is_open(self) -> bool:
        return self.state in (State.WAITING, State.PLAYING)

    @property
    def turns(self) -> Iterator[Turn]:
        return (turn for seat in self.seats for turn in seat.turns)

    @property
    def final_places(self) -> Sequence[int | None]:
        return self.places() if self.state is State.FINISHED else [None] * len(self.seats)

    def is_decided(self, deal: int) -> bool:
        return self.seats[0].turns[deal].mark is not None

    def seat_of(self, account_id: int | None, call_id: int | None = None) -> int | None:
        """Finds a player's seat by their account, or else a guest's by their call."""
        seats = list(enumerate(self.seats))
        own = (number for number, seat in seats if account_id and seat.account_id == account_id)
        as_guest = (number for number, seat in seats if call_id and seat.guest_call == call_id)
        return next(own, next(as_guest, None))

    def cut_off_at(self, tx: Transaction) -> datetime | None:
        """Finds when a clock first ran out on a player whose call the board had ended."""
        moments = (
            turn.ended_at
            for seat in self.seats
            for turn in seat.turns
            if seat.account_id and not seat.exit
            if turn.ended_at and (turn.is_unswept or not turn.game_id)
            if nodes.was_cut_off(tx, seat.account_id, turn.ended_at)
        )
        return min(moments, default=None)

    def public(self) -> dict[str, Any]:
        """Gives it as `match list --json` prints it."""
        keys = ("id", "kind", "game", "title", "code", "state", "voided")
        seats = [
            {
                "user": seat.user,
                "house": seat.house,
                "games": [turn.game_id for turn in seat.turns if turn.game_id],
                "points": seat.points,
                "place": place,
            }
            for seat, place in zip(self.seats, self.final_places, strict=True)
        ]
        return {**{key: getattr(self, key) for key in keys}, "seats": seats}

    def in_full(self) -> dict[str, Any]:
        """Gives it as `match show --json` prints it, for the sysop alone."""
        return self.public()

    @classmethod
    def get(cls, tx: Transaction, match_id: int) -> Self:
        found = (rows := stored.get(tx, match_id)) and cls._of(tx, rows, in_detail=True)
        if not isinstance(found, cls):
            raise Refusal(f"There is no {cls.kind} {match_id}.")
        return found

    @classmethod
    def read(
        cls, tx: Transaction, query: Query, in_detail: bool = False, **values: Any
    ) -> list[Self]:
        """Reads the few hundred at most that a query selects. Detail replays their games."""
        return [cls._of(tx, rows, in_detail) for rows in stored.read(tx, query, **values)]

    @classmethod
    def matching(cls, tx: Transaction, query: Query, **values: Any) -> Iterator[Self]:
        """Reads all that a query selects, however many, oldest first."""
        return cls.with_ids(tx, tx.values(query.with_only_columns(StoredMatch.id), **values))

    @classmethod
    def with_ids(cls, tx: Transaction, match_ids: list[int]) -> Iterator[Self]:
        return (cls._of(tx, rows, in_detail=False) for rows in stored.with_ids(tx, match_ids))

    @classmethod
    def _of(cls, tx: Transaction, rows: stored.MatchRows, in_detail: bool) -> Self:
        return cast(Self, FORMATS[rows.match.kind](tx, *rows, in_detail))

    def _fill(
        self, rows: list[Any], games: Any, rules: AnySpec | None, in_detail: bool, now: datetime
    ) -> None:
        """Works out every seat's turns as they stood at that moment."""
        self.seats = [self._seat(row) for row in rows]
        counter = rules if in_detail and self.is_open else None
        for deal in range(self.deals):
            played = [games.get((row.number, deal)) for row in rows]
            turns = [self._turn(number, game, counter, now) for number, game in enumerate(played)]
            marks = [row.marks and row.marks[deal] for row in rows]
            if rules and all(turn.ended_at for turn in turns):
                tied = Counter(turn.score for turn in turns)
                for number, game in enumerate(played):
                    if game and tied[game.score] > 1 and (game.score or all(played)):
                        tie_break = self.tie_break(rules, game, turns[number])
                        turns[number] = turns[number]._replace(tie_break=tie_break)
                if rows[0].marks is None:
                    marks = self.marks([(turn.score, turn.tie_break) for turn in turns])
            for seat, turn, mark in zip(self.seats, turns, marks, strict=True):
                seat.turns.append(turn._replace(mark=mark))

    def _turn(self, number: int, game: Any, counter: AnySpec | None, now: datetime) -> Turn:
        seat, opens_at, closes_at = self.seats[number], None, None
        if self.house_has_clock or not seat.house:
            before = seat.turns[-1] if seat.turns else None
            opens_at, closes_at = self.clock(number, before, game and game.started_at)
            closes_at = min(filter(None, (closes_at, self.stops_at(seat))), default=None)
            closes_at = closes_at and closes_at + HOUSE_GRACE * bool(seat.house)
        is_up = closes_at and now >= closes_at + GRACE * bool(game and game.held_by)
        ended_at = closes_at if is_up else None
        if not game:
            return Turn(opens_at, closes_at, ended_at)
        if game.ended_at:
            ended_at = min(game.ended_at, closes_at or game.ended_at)
        left = stored.replayed(counter, game.cards, game.moves)[0] if counter else None
        is_unswept = bool(ended_at and not game.ended_at)
        return Turn(opens_at, closes_at, ended_at, game.id, game.score, left, is_unswept=is_unswept)

    def _seat(self, row: Any) -> MatchSeat:
        name = "anyone" if row.number and not self.started_at else "a former player"
        if row.house:
            name = f"{handles.HOUSE} ({row.house})"
        elif row.guest_call:  # where there may be several, each has the number of its seat
            number = row.number if row.room_seat is None else row.room_seat
            name = f"{handles.GUEST} {number + 1}" if self.code or self.room_id else handles.GUEST
        who = (row.account_id, row.guest_call, row.house, row.handle, row.handle or name)
        gone_at = row.left_at or row.hung_up_at
        return MatchSeat(*who, [], row.held_by, gone_at, row.exit and Exit(row.exit))
