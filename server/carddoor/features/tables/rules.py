"""What a caller can do to a shared table. Each rule gives the table as it then stands."""

from datetime import timedelta
from typing import NamedTuple

from carddoor.config.settings import Settings
from carddoor.domain import maintenance
from carddoor.domain.play.seating import Holder
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import rooms
from carddoor.features.matches.advancing import SET_SEAT, advance, lock
from carddoor.features.matches.events import LobbyChanged, MatchChanged
from carddoor.features.matches.match import State
from carddoor.features.tables import lists, moving, seats
from carddoor.features.tables.table import SharedTable
from carddoor.games.catalog import TABLE_GAMES
from carddoor.plaintext import printable
from carddoor.sdk import Move, series
from carddoor.sdk.options import Value
from carddoor.sdk.tables.spec import AnyTableSpec
from carddoor.store.schema import StoredMatch

# Friends are not started on a game if maintenance is nearer than this.
_A_GAME = timedelta(minutes=15)


class Answer(NamedTuple):
    """A move names the point in the game that it answers, so that a stale one can be refused."""

    hand: int
    ply: int
    move: Move


def offered(settings: Settings, key: str) -> AnyTableSpec:
    """Gives a shared game by its key, or refuses if no table of it can be opened."""
    if key not in TABLE_GAMES:
        others = series((game.key for game in settings.tables), "or") if settings.tables else ""
        choice = f" Choose {others}." * bool(others)
        raise Refusal(f'"{printable(key, 40)}" is not a game for a shared table.{choice}')
    if TABLE_GAMES[key] not in settings.tables:
        raise Refusal(f"{TABLE_GAMES[key].title} is turned off on this board.")
    return TABLE_GAMES[key]


@concurrent
def open_table(tx: Transaction, holder: Holder, key: str, is_lesson: bool = False) -> SharedTable:
    game, account_id = offered(tx.settings, key), holder.account_id
    seats.check_room_for(tx, account_id, is_slow=False)
    level = None if is_lesson else lists.last_level(tx, account_id, key)
    options = {**game.defaults, "house": level if level in game.house else "steady", "slow": False}
    columns = {"game": key, "version": 1, "options": options, "disposable": is_lesson}
    return rooms.open_room(tx, SharedTable, holder, None, **columns)


@concurrent
def with_the_house(
    tx: Transaction, holder: Holder, key: str, is_lesson: bool = False
) -> SharedTable:
    return start(tx, open_table(tx, holder, key, is_lesson).id, holder)


@concurrent
def another(tx: Transaction, holder: Holder, table_id: int) -> SharedTable:
    """Gives the table that follows a finished one. The first of its players to ask opens it."""
    last = _locked(tx, table_id)
    if (row := tx.get(StoredMatch, int(last.options.get("next", 0)))) and not row.outcome:
        return _locked(tx, row.id)
    table = open_table(tx, holder, last.game)
    tx.update(StoredMatch, table_id, options={**last.options, "next": table.id})
    for name in table.options.keys() & last.options.keys():
        choose(tx, table.id, holder, name, last.options[name])
    return start(tx, table.id, holder) if len(last.present) < 2 else SharedTable.get(tx, table.id)


@concurrent
def choose(tx: Transaction, table_id: int, holder: Holder, name: str, value: Value) -> SharedTable:
    """Sets one of the options of a table that has not started."""
    table = _waiting(tx, table_id, holder)
    if name == "slow" and value != table.is_slow:
        players = [table.seats[seat].account_id for seat in table.present]
        for account_id in sorted(players, key=str):  # Their locks are always taken in one order.
            seats.check_room_for(tx, account_id, bool(value))
    tx.update(StoredMatch, table_id, options={**table.options, name: value})
    tx.publish(MatchChanged(table_id))
    return advance(tx, table_id, SharedTable)


@concurrent
def start(tx: Transaction, table_id: int, holder: Holder) -> SharedTable:
    table = _waiting(tx, table_id, holder)
    lesson = offered(tx.settings, table.game).lesson
    if len(table.present) > 1 and not table.is_slow:
        maintenance.check_time_for(tx, _A_GAME)
    seats.fill_up(tx, table)
    moving.deal(tx, table, lesson.deal if lesson and table.is_lesson else tx.shuffle())
    tx.update(StoredMatch, table_id, started_at=tx.now)
    tx.publish(LobbyChanged())
    table = advance(tx, table_id, SharedTable)
    moving.call_for(tx, table, table.awaited)
    return table


def _waiting(tx: Transaction, table_id: int, holder: Holder) -> SharedTable:
    table = rooms.as_host(tx, table_id, holder)
    if not isinstance(table, SharedTable) or table.started_at:
        raise Refusal("That table has started.")
    return table


def _locked(tx: Transaction, table_id: int) -> SharedTable:
    lock(tx, table_id)
    return SharedTable.get(tx, table_id)


@concurrent
def play(tx: Transaction, table_id: int, call_id: int, answer: Answer) -> SharedTable:
    """Makes a player's move. Seats that choose at once do not make each other's moves stale."""
    table = _locked(tx, table_id)
    seat = next((seat for seat in table.awaited if table.seats[seat].held_by == call_id), None)
    hand = table.hands[-1]
    is_same_question = (
        answer.hand == hand.number
        and answer.ply <= len(hand.moves)
        and all(
            seat in hand.position_at(ply).to_act and hand.mover(ply) != seat
            for ply in range(answer.ply, len(hand.moves))
        )
    )
    if seat is None or not is_same_question:
        raise Refusal("The table has moved on, so that was not played.")
    moving.make(tx, table, seat, answer.move)
    moving.store(tx, table)
    return advance(tx, table_id, SharedTable)


@concurrent
def play_for_house(tx: Transaction, table_id: int, answer: Answer) -> SharedTable:
    """Makes a move that the house has thought out, or its quick one if the move is empty."""
    table = _locked(tx, table_id)
    hand, seat = table.hands[-1], table.house_to_act
    if seat is not None and (hand.number, len(hand.moves)) == answer[:2]:
        moving.make(tx, table, seat, answer.move or moving.quick_move(table, seat))
        moving.store(tx, table)
    return advance(tx, table_id, SharedTable)


@concurrent
def come_back(tx: Transaction, table_id: int, call_id: int) -> SharedTable:
    """Takes a seat back from the house, after its player has let a clock run out."""
    table = _locked(tx, table_id)
    for number, seat in enumerate(table.seats):
        if seat.held_by == call_id and table.state is State.PLAYING:
            tx.run(SET_SEAT, match=table_id, seat=number, is_away=False)
            tx.publish(MatchChanged(table_id))
    return advance(tx, table_id, SharedTable)
