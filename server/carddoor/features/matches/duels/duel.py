"""The duel format: two seats and three deals, played live or by correspondence."""

from datetime import datetime, timedelta
from typing import Any

from carddoor.domain import board_log, maintenance, notices
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.duels import rating_book
from carddoor.features.matches.match import Exit, Match, State, Turn
from carddoor.features.talk.ignoring import ignored_by
from carddoor.store.schema import Mode

DEALS = 3
CHALLENGER, OPPONENT = 0, 1  # the seats. The house is always the opponent
TIED = 2  # in place of the seat that took a deal
REMATCH = "Rematch"  # the title of one

OFFER_STANDS = timedelta(minutes=30)  # a live one, and only while its caller is on
CHALLENGER_HAS = timedelta(hours=24)
CHALLENGE_STANDS = timedelta(days=7)
TAKER_HAS = timedelta(days=7)
STILL_NEWS = timedelta(minutes=5)


class Duel(Match):
    kind, mode = "duel", Mode.DUEL

    def __init__(self, tx: Transaction, *stored: Any) -> None:
        self._deadline = maintenance.deadlines(tx)  # A slow clock stops while the board is closed.
        super().__init__(tx, *stored)

    def clock(
        self, seat: int, before: Turn | None, dealt_at: datetime | None
    ) -> tuple[datetime | None, datetime | None]:
        if self.live:
            return super().clock(seat, before, dealt_at)
        if seat == CHALLENGER:
            return None, self._deadline(self.made_at, CHALLENGER_HAS)
        return None, self.started_at and self._deadline(self.started_at, TAKER_HAS)

    def lapses_at(self, tx: Transaction) -> datetime | None:
        if not self.live:
            return None if self.started_at else self._deadline(self.made_at, CHALLENGE_STANDS)
        if not self.started_at:
            last = self.made_at + OFFER_STANDS
            return last if nodes.node_of(tx, self.call_id) else min(tx.now, last)
        # The house plays only while its challenger is there to see it.
        done_at = self.seats[CHALLENGER].turns[-1].ended_at if self.house else None
        return self.cut_off_at(tx) or (done_at and done_at + timedelta(minutes=self.minutes))

    def awaits(self, seat: int | None) -> bool:
        """A challenger by correspondence plays without waiting for the challenge to be taken up."""
        if self.state is State.WAITING and not self.live:
            return seat == CHALLENGER and self.seats[CHALLENGER].at < DEALS
        return super().awaits(seat)

    def absent_since(self, seat: int) -> datetime | None:
        """Says when a player left a live duel in which they still have a deal to play."""
        is_owing = self.live and not self.house and self.awaits(seat)
        return self.seats[seat].gone_at if is_owing else None

    def on_close(self, tx: Transaction) -> None:
        if self.state is not State.FINISHED or self.house or not self.closed_at:
            return
        named = self.seats[self.winner or CHALLENGER]
        board_log.record(tx, "news", named.name, self.deed)
        if tx.now - self.closed_at < STILL_NEWS:
            news = f"{named.name} {self.deed}"
            notices.post(tx, notices.Kind.NEWS, news, account_id=named.account_id)
        for number, seat in enumerate(self.seats):
            if not self.live and seat.turns[-1].ended_at != self.closed_at:
                self.tell(tx, number, self.headline(number))  # the other has just seen it

    def on_recount(self, tx: Transaction) -> None:
        if self.rated and self.started_at and self.closed_at:
            rating_book.forget_since(tx, self.game, self.closed_at)

    def tell(self, tx: Transaction, seat: int, text: str) -> None:
        """Says something on whatever nodes that seat's player has, unless they ignore the other."""
        account_id, other_id = self.seats[seat].account_id, self.seats[1 - seat].account_id
        if account_id is not None and other_id not in ignored_by(tx, account_id):
            notices.post(tx, notices.Kind.PERSONAL, text, account_id=account_id)

    @property
    def house(self) -> str | None:
        return self.seats[OPPONENT].house

    @property
    def takers(self) -> tuple[int | None, ...]:
        """For each deal, the seat that took it, TIED, or None while it is undecided."""
        marks = zip(*([turn.mark for turn in seat.turns] for seat in self.seats), strict=True)
        return tuple(pair.index(1) if 1 in pair else TIED if 0 in pair else None for pair in marks)

    @property
    def winner(self) -> int | None:
        """The seat that has won, which in a draw is neither."""
        return self.final_places.index(1) if 2 in self.final_places else None

    @property
    def drawn(self) -> bool:
        return self.state is State.FINISHED and self.winner is None

    def public_duel(self) -> dict[str, Any]:
        """Gives it as `duel list --json` prints it."""
        keys = ("id", "game", "live", "rated", "voided", "state", "drawn")
        sides = [
            {key: seat[key] for key in ("user", "house", "games")} | {"deals_won": seat["points"]}
            for seat in self.public()["seats"]
        ]
        winner = None if self.winner is None else self.seats[self.winner].user
        return {**{key: getattr(self, key) for key in keys}, "winner": winner, "sides": sides}

    def tally(self, seat: int) -> str:
        """Gives the deals that each has taken, that seat's first."""
        return f"{self.seats[seat].points}-{self.seats[1 - seat].points}"

    @property
    def deed(self) -> str:
        """The result, to follow the name of the winner, or in a draw that of the challenger."""
        seat, verb = self.winner or CHALLENGER, "drew with" if self.drawn else "beat"
        return f"{verb} {self.seats[1 - seat].name} at {self.game_title}, {self._margin(seat)}"

    def _margin(self, seat: int) -> str:
        has_resigned = any(each.exit is Exit.RESIGNED for each in self.seats)
        return "by resignation" if has_resigned else self.tally(seat)

    def headline(self, seat: int) -> str:
        other, title = self.seats[1 - seat].name, self.game_title
        offer = f"{title} {'invitation' if self.live else 'challenge'}"
        if self.voided:
            return f"Your {title} duel with {other} is void."
        match self.state:
            case State.FINISHED:
                verb = "drew with" if self.drawn else "beat" if self.winner == seat else "lost to"
                return f"You {verb} {other} at {title}, {self._margin(seat)}."
            case State.DECLINED if seat == CHALLENGER:
                return f"{other} declined your {offer}."
            case State.DECLINED:
                return f"You declined {other}'s {offer}."
            case State.LAPSED if self.started_at:
                return f"Your {title} duel with {other} was not finished."
            case State.LAPSED if seat == CHALLENGER:
                return f"Your {offer} to {other} has expired."
            case State.LAPSED:
                return f"{other}'s {offer} has expired."
            case State.WAITING if seat == OPPONENT and self.title == REMATCH:
                return f"{other} wants a rematch."
            case State.WAITING if seat == OPPONENT and self.live:
                return f"{other} invites you to a live {title} duel."
            case State.WAITING if seat == OPPONENT:
                return f"{other} challenges you at {title}."
            case _ if self.awaits(seat):
                return f"You have {title} to play against {other}."
            case State.WAITING:
                return f"Your {offer} is waiting for {other}."
        return f"Your {title} duel is waiting for {other} to finish."
