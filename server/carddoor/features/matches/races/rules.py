"""A race is a room. Each of its rounds is a match of its own, for those who were there to start."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import bindparam, literal_column, select

from carddoor.config.settings import Settings
from carddoor.domain import maintenance
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, rooms
from carddoor.features.matches.advancing import advance
from carddoor.features.matches.events import MatchChanged
from carddoor.features.matches.match import Match, MatchSeat, State, Turn
from carddoor.features.matches.rooms import Room
from carddoor.features.matches.stored import IN_A_MATCH
from carddoor.games.cards import PACK, Deal
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode, StoredGame, StoredMatch, StoredSeat

QUICK, SLOW = 3, 8  # minutes for a round. A game is slow if its duels have a quarter of an hour
GONE_FOR = timedelta(seconds=30)  # after which a round stops waiting for a dropped line
KEPT = timedelta(days=90)  # races are unlimited, so they are not kept for ever

_RESULTS = (
    select(StoredMatch.id, StoredMatch.outcome, StoredMatch.voided, StoredSeat.room_seat)
    .add_columns(StoredSeat.points, StoredGame.id.label("game_id"), StoredGame.score)
    .join_from(StoredMatch, StoredSeat)
    .outerjoin(
        StoredGame,
        IN_A_MATCH
        & (StoredGame.match_id == StoredMatch.id)
        & (StoredGame.match_seat == StoredSeat.number),
    )
    .where(StoredMatch.room_id == bindparam("race"))
    .order_by(StoredMatch.id, StoredSeat.number)
)


class Round(Match):
    kind, mode, house_has_clock = "round", Mode.RACE, True

    @property
    def to_clear(self) -> int | None:
        """The cards that there are to clear, while that is how its bars are drawn."""
        game = GAMES.get(self.game)
        return game.progress(game.start(PACK)) if self.is_open and game and game.progress else None

    def stops_at(self, seat: MatchSeat) -> datetime | None:
        return seat.gone_at and seat.gone_at + (timedelta() if seat.exit else GONE_FOR)

    def lapses_at(self, tx: Transaction) -> datetime | None:
        """A round that maintenance interrupts gives no points."""
        time_up = (self.started_at or tx.now) + timedelta(minutes=self.minutes)
        closure = maintenance.covering(tx, min(tx.now, time_up))
        return closure.starts_at if closure else None

    def tie_break(self, rules: AnySpec, game: Any, turn: Turn) -> int:
        """Sooner is better. A game that its own node did not end counts as reached at its end."""
        took = turn.ended_at - self.started_at if turn.ended_at and self.started_at else timedelta()
        return -(game.tie_break or took // timedelta(milliseconds=1)) if game.score else 0

    def headline(self, seat: int) -> str:
        return "This round is over." if self.state is State.FINISHED else "This round is off."


class PlayedRound(NamedTuple):
    id: int
    is_open: bool
    seats: list[int]  # for each seat of the round, the seat of the race that played in it


class Race(Room):
    kind, mode = "race", Mode.RACE
    called = "race"  # Its game can change, and is named at the table of each round.

    def read_more(self, tx: Transaction, seats: list[Any]) -> None:
        """Each seat is given a turn for each round, so that its points are the running total."""
        self.rounds: list[PlayedRound] = []
        for row in tx.rows(_RESULTS, race=self.id) if self.started_at else ():
            if not self.rounds or self.rounds[-1].id != row.id:
                self.rounds.append(PlayedRound(row.id, row.outcome is None, []))
                for seat in self.seats:
                    seat.turns.append(Turn(None, None, self.made_at))
            self.rounds[-1].seats.append(row.room_seat)
            counts = row.outcome == State.FINISHED and (self.voided or not row.voided)
            played = (row.game_id, row.score or 0)
            turn = Turn(None, None, self.made_at, *played, mark=row.points if counts else None)
            self.seats[row.room_seat].turns[-1] = turn

    @property
    def round_in_play(self) -> int | None:
        return self.rounds[-1].id if self.rounds and self.rounds[-1].is_open else None

    def bring_up(self, tx: Transaction) -> bool:
        return bool(self.round_in_play and not advance(tx, self.round_in_play, Round).is_open)

    @property
    def outcome_if_cut_short(self) -> State:
        return State.FINISHED if any(map(has_raced, self.seats)) else State.LAPSED

    def places(self) -> list[int | None]:
        totals = [seat.points for seat in self.seats if has_raced(seat)]
        return [
            1 + sum(total > seat.points for total in totals) if has_raced(seat) else None
            for seat in self.seats
        ]

    def public(self) -> dict[str, Any]:
        """Those who left without playing are not listed."""
        whole = super().public()
        pairs = zip(self.seats, whole["seats"], strict=True)
        return whole | {"seats": [each for seat, each in pairs if each["games"] or not seat.exit]}


def has_raced(seat: MatchSeat) -> bool:
    return any(turn.mark is not None for turn in seat.turns)


def check_enabled(settings: Settings) -> None:
    if not settings.races.enabled:
        raise Refusal("Races are turned off on this board.")


@concurrent
def open_race(tx: Transaction, holder: Holder, key: str) -> Race:
    check_enabled(tx.settings)
    return rooms.open_room(tx, Race, holder, tx.settings.offered(key))


@concurrent
def change_game(tx: Transaction, race_id: int, holder: Holder, key: str) -> Race:
    _between_rounds(tx, race_id, holder)
    tx.update(StoredMatch, race_id, game=tx.settings.offered(key).key)
    tx.publish(MatchChanged(race_id))
    return advance(tx, race_id, Race)


@concurrent
def start_round(
    tx: Transaction, race_id: int, holder: Holder, game: AnySpec, cards: Deal, count_in: timedelta
) -> Race:
    """Starts a round for all who are there. An opener who is alone is given the house to race."""
    race = _between_rounds(tx, race_id, holder)
    check_enabled(tx.settings)
    tx.settings.offered(game.key)
    if len(race.present) == 1:
        for level in game.house:
            rooms.add_house(tx, race_id, holder, level)
        race = Race.get(tx, race_id)
    seats = [
        {"room_seat": number, "house": seat.house, "held_by": seat.held_by}
        | {"account_id": seat.account_id, "guest_call": seat.guest_call}
        for number in race.present
        if (seat := race.seats[number]).house in (None, *game.house)
    ]
    if len(seats) < 2:
        raise Refusal(f"The house does not play {game.title}, so a race needs a second player.")
    tx.update(StoredMatch, race_id, game=game.key, started_at=race.started_at or tx.now)
    terms = {"minutes": SLOW if game.duel_minutes >= 15 else QUICK, "started_at": tx.now + count_in}
    place = {"room_id": race_id, "call_id": holder.call_id, "disposable": True}
    advancing.create(tx, Round, game, [cards], seats, **terms, **place)
    return advance(tx, race_id, Race)


def _between_rounds(tx: Transaction, race_id: int, holder: Holder) -> Race:
    rooms.as_host(tx, race_id, holder)
    if (race := Race.get(tx, race_id)).round_in_play:
        raise Refusal("This round is not over yet.")
    return race


def tidy(tx: Transaction) -> None:
    is_race = StoredMatch.kind == literal_column("'race'")  # spelt out, to match the index `races`
    is_old = StoredMatch.closed_at < tx.now - KEPT
    advancing.discard(tx, is_race, is_old)
