"""A duel as it stands at one moment, as the rest of the board sees it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from carddoor.games.catalog import title_of

DEALS = 3
CHALLENGER, OPPONENT = 0, 1  # the sides. The house is always the opponent
HALVED = 2  # in place of the side that took a deal

LOBBY = "duels"  # a topic: a duel has been offered, begun or closed


def topic(duel_id: int) -> str:
    """For "look again at this duel". Its data is the call that need not, if there is one."""
    return f"duel:{duel_id}"


class State(StrEnum):
    """The last three are stored, and all five are printed by `duel list --json`."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    LAPSED = "lapsed"


class Turn(NamedTuple):
    """One side's go at one deal. It holds nothing that would give a card away."""

    game_id: int | None = None  # None until it is dealt, which it may never be
    score: int = 0
    left: int | None = None  # cards to clear, in an open duel that was read by itself
    opens_at: datetime | None = None  # when its clock starts, once that is known
    closes_at: datetime | None = None
    ended_at: datetime | None = None
    tie_break: int = 0  # once its deal is decided, in a duel that was read by itself
    is_unswept: bool = False  # it is over, but its game is stored as open


class Side(NamedTuple):
    account_id: int | None
    user: str | None  # None for the house, a guest, a deleted player, or nobody yet
    house: str | None
    name: str  # what to call it, whichever it is
    turns: tuple[Turn, ...]

    @property
    def at(self) -> int:
        """The first deal that it has not finished: DEALS, once it has finished them all."""
        return next((n for n, turn in enumerate(self.turns) if not turn.ended_at), DEALS)


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    game: str
    live: bool
    rated: bool
    voided: bool
    state: State
    sides: tuple[Side, Side]
    takers: tuple[int | None, ...]  # of each deal: a side, HALVED, or None while it is undecided
    call_id: int
    made_at: datetime
    started_at: datetime | None
    closed_at: datetime | None
    is_unsettled: bool  # a clock has run out, or the last deal has ended, and that is not stored

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def house(self) -> str | None:
        return self.sides[OPPONENT].house

    @property
    def is_open(self) -> bool:
        return self.state in (State.WAITING, State.PLAYING)

    @property
    def winner(self) -> int | None:
        """The side that has won."""
        return winner_of(self.takers) if self.state is State.FINISHED else None

    @property
    def drawn(self) -> bool:
        return self.state is State.FINISHED and self.winner is None

    def side_of(self, account_id: int | None, call_id: int | None = None) -> int | None:
        if account_id is not None:
            for number, side in enumerate(self.sides):
                if side.account_id == account_id:
                    return number
        is_guests = self.house and self.sides[CHALLENGER].account_id is None
        return CHALLENGER if is_guests and call_id == self.call_id else None

    def awaits(self, side: int | None) -> bool:
        """Whether that side has a deal to play. A challenger by correspondence does not wait."""
        may_play = self.state is State.PLAYING or (
            self.state is State.WAITING and not self.live and side == CHALLENGER
        )
        return side is not None and may_play and self.sides[side].at < DEALS

    def ran_out_since(self, moment: datetime) -> bool:
        """Says whether a clock has ended any side's deal since that moment."""
        turns = (turn for side in self.sides for turn in side.turns)
        return any(turn.ended_at and moment <= turn.ended_at == turn.closes_at for turn in turns)

    def is_sealed(self, deal: int) -> bool:
        return self.is_open and self.takers[deal] is None

    def public(self) -> dict[str, Any]:
        """As `duel list --json` prints it."""
        return {
            "id": self.id,
            "game": self.game,
            "live": self.live,
            "rated": self.rated,
            "voided": self.voided,
            "state": self.state,
            "drawn": self.drawn,
            "winner": None if self.winner is None else self.sides[self.winner].user,
            "sides": [
                {
                    "user": side.user,
                    "house": side.house,
                    "games": [turn.game_id for turn in side.turns if turn.game_id],
                    "deals_won": self.takers.count(number),
                }
                for number, side in enumerate(self.sides)
            ],
        }


def winner_of(takers: tuple[int | None, ...] | list[int | None]) -> int | None:
    lead = takers.count(CHALLENGER) - takers.count(OPPONENT)
    return None if not lead else CHALLENGER if lead > 0 else OPPONENT
