"""Where a shared table stands: who plays for each seat, and when time alone will change it."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, cast

from sqlalchemy import bindparam, select

from carddoor.domain import maintenance
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.match import Exit, State, Turn
from carddoor.features.matches.rooms import Room
from carddoor.features.tables import moving, seats
from carddoor.features.tables.hands import Hand, Setup
from carddoor.games.catalog import TABLE_GAMES
from carddoor.sdk import Level, Options
from carddoor.sdk.tables.spec import TABLE_OPTIONS, AnyTableSpec
from carddoor.store.schema import StoredHand

A_MOVE, A_SLOW_MOVE = timedelta(seconds=30), timedelta(days=1)
THINKING = timedelta(seconds=3)  # that the house may take, after which any process moves for it
KEPT = timedelta(days=30)  # after the last move

_TREES = ("Yew", "Ash", "Elm", "Oak", "Fir", "Bay", "Box", "Fig")  # name the house's seats
_HANDS = select(StoredHand).where(StoredHand.match_id == bindparam("match"))
_HANDS = _HANDS.order_by(StoredHand.number)


class SharedTable(Room):
    """A seat with both a person and the house is one that the person takes at the next deal."""

    kind = "table"

    def __init__(self, tx: Transaction, row: Any, *rest: Any) -> None:
        self.options: Options = row.options
        self.is_slow, self.is_lesson = bool(row.options["slow"]), bool(row.disposable)
        self.level = cast(Level, row.options["house"])
        self._spec = TABLE_GAMES.get(row.game)
        self.move_due_at: datetime | None = None
        self.terms = " ".join(f"{each}." for each in self.choices)
        super().__init__(tx, row, *rest)
        if self.state is State.PLAYING and self._spec:
            self._drop_broken_rules()
        if self.state is not State.PLAYING or not self._spec:
            return
        hand = self.hands[-1]
        if hand.position.places:
            self.state, self.closed_at, self.is_behind = State.FINISHED, hand.moved_at, True
        self.move_due_at = self.next_due(tx)
        self.due_at = min(filter(None, (self.due_at, self.move_due_at)))
        self.is_behind |= self.due_at <= tx.now or bool(hand.clock_from) != self.has_clock

    def read_more(self, tx: Transaction, seats: list[Any]) -> None:
        self.rows, self.stored_hands = seats, tx.rows(_HANDS, match=self.id)
        self.most_seats = self._spec.seats if self._spec else len(seats)
        self.hands: list[Hand] = []
        sheet = tuple(tuple(row.points) for row in self.stored_hands)
        for row in self.stored_hands:
            for seat, points in zip(self.seats, row.points, strict=True):
                seat.turns.append(Turn(None, None, None, mark=points))
            if game := self._spec:
                own = tuple(
                    (each.name, self.options.get(each.name, each.default)) for each in game.options
                )
                setup = Setup(game, own, row.cards, sheet[: row.number])
                self.hands.append(
                    Hand(setup, tuple(row.moves.split()), row.moved_at, row.clock_from)
                )

    def _drop_broken_rules(self) -> None:
        """A plug-in that no longer accepts its own moves must not stop the upkeep of the board."""
        try:
            self.hands[-1].position_at(len(self.hands[-1].moves))
        except Refusal:
            self._spec, self.hands = None, []

    @property
    def spec(self) -> AnyTableSpec:
        if not self._spec:
            raise Refusal(f"{self.game_title} is not installed just now.")
        return self._spec

    @property
    def choices(self) -> list[str]:
        """Names what the opener has chosen."""
        return [
            option.description if value is True else f"{option.description}: {value}"
            for option in (*TABLE_OPTIONS, *(self._spec.options if self._spec else ()))
            if (value := self.options.get(option.name, option.default)) is not False
        ]

    # Who plays

    @cached_property
    def present(self) -> list[int]:
        """The seats that are kept for a person. Before a quick table starts, they must be here."""
        is_kept = self.is_slow or self.started_at
        return [
            number
            for number, seat in enumerate(self.seats)
            if (seat.account_id or seat.guest_call) and not seat.exit and (seat.is_here or is_kept)
        ]

    @property
    def host(self) -> int | None:
        return next(iter(self.present), None) if self.is_slow else super().host

    def is_coming(self, seat: int) -> bool:
        return bool(self.seats[seat].house) and seat in self.present

    def own_seat(self, seat: int | None, hand: int) -> int | None:
        """Gives the seat if its present player played that hand, and so may see its cards."""
        first = None if seat is None else self.rows[seat].first_hand
        return seat if first is not None and first <= hand else None

    def stand_in(self, seat: int) -> Level | None:
        """Gives the level at which the house plays for a seat, or None if its person does."""
        if house := self.seats[seat].house:
            return cast(Level, house)
        is_in = seat in self.present and (self.is_slow or self.seats[seat].is_here)
        return None if is_in and not self.rows[seat].is_away else "steady"

    @cached_property
    def active(self) -> list[int]:
        """The seats whose people are playing for themselves."""
        return [seat for seat in self.present if not self.stand_in(seat)]

    @property
    def awaited(self) -> list[int]:
        """The people who are to move. Where several seats choose at once, the house goes last."""
        to_act = self.hands[-1].position.to_act if self.is_open and self.hands else ()
        return [seat for seat in to_act if not self.stand_in(seat)]

    @property
    def house_to_act(self) -> int | None:
        """The seat for which the house must now move. With nobody at it, a table stands still."""
        if self.state is not State.PLAYING or self.awaited or not self.active:
            return None
        return next(iter(self.hands[-1].position.to_act), None)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(
            "House" + f" {tree}" * (len(self.seats) > 2)
            if seat.house
            else seat.user or seat.name.capitalize()
            for seat, tree in zip(self.seats, _TREES, strict=False)
        )

    # Time

    @property
    def has_clock(self) -> bool:
        return len(self.active) > 1

    def next_due(self, tx: Transaction) -> datetime | None:
        """Says when the house makes the next move, if nobody else has made it by then."""
        hand = self.hands[-1]
        if (seat := self.house_to_act) is not None:
            return hand.moved_at + THINKING * (self.stand_in(seat) != "steady")
        if not (self.has_clock and self.awaited and hand.clock_from):
            return None
        if self.is_slow:
            return maintenance.deadlines(tx)(hand.clock_from, A_SLOW_MOVE)
        return hand.clock_from + A_MOVE

    def lapses_at(self, tx: Transaction) -> datetime | None:
        """A table is kept for players who can come back to it, which guests cannot."""
        has_player = any(self.seats[seat].account_id for seat in self.present)
        if not (has_player and (self.is_slow or self.started_at)):
            return super().lapses_at(tx)
        return max((row.moved_at for row in self.stored_hands), default=self.made_at) + KEPT

    def bring_up(self, tx: Transaction) -> bool:
        return self.state is State.PLAYING and bool(self._spec) and moving.bring_up(tx, self)

    # The rest of what makes it a room

    @property
    def exit_on_leaving(self) -> Exit | None:
        return None if self.is_slow or self.started_at else Exit.LEFT

    @property
    def removed_calls(self) -> list[int]:
        return [*super().removed_calls, *map(int, str(self.options.get("barred", "")).split())]

    def check_space(self) -> None:
        """Whoever had a seat here still has it, and `admit` finds one for anybody else."""

    def admit(self, tx: Transaction, columns: dict[str, Any]) -> int:
        return seats.admit(tx, self, columns)

    def places(self) -> list[int | None]:
        stored = [row.place for row in self.rows]
        return stored if any(stored) else list(self.hands[-1].position.places)

    def headline(self, seat: int) -> str:
        if seat in self.awaited:
            return f"It is your turn at {self.game_title}."
        return super().headline(seat)

    def in_full(self) -> dict[str, Any]:
        hands = [
            {"cards": row.cards.split(), "moves": row.moves.split(), "points": row.points}
            for row in self.stored_hands
        ]
        return {**super().in_full(), "hands": hands}
