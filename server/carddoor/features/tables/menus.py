"""The ways to a shared table: the front page, the menu of tables, and commands."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from carddoor.app.caller import Caller
from carddoor.app.commands import Verb, Visit, first_word
from carddoor.app.flows.menus import MenuEntry, browse
from carddoor.app.front import KEPT, SOMEBODY_WAITS, Flow, ForToday, Tile
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.app.session import Session
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.tables import flows, lists, replay, rules
from carddoor.features.tables.table import SharedTable
from carddoor.games.catalog import GAMES, TABLE_GAMES
from carddoor.sdk import series
from carddoor.sdk.tables.spec import AnyTableSpec


def _title(table: SharedTable, account_id: int | None) -> str:
    own = table.seat_of(account_id)
    people = [
        seat.name
        for n, seat in enumerate(table.seats)
        if n != own and not seat.house and not seat.exit
    ]
    return f"{table.game_title} with {series(people) if people else 'the house'}"


def _state(table: SharedTable, account_id: int | None) -> str:
    seat = table.seat_of(account_id)
    if seat is None:
        free = table.most_seats - len(table.present)
        return f"{'slow, ' * table.is_slow}{free} free" if free else "watch"
    if place := table.final_places[seat]:
        return f"{lists.ordinal(place)}, with {table.seats[seat].points}"
    if lists.is_turn_of(table, account_id):
        return "your turn"
    return f"hand {len(table.stored_hands)}" if table.started_at else "not started"


async def browse_tables(ui: UI) -> None:
    session, own = ui.session, ui.session.account_id

    def listed(tables: list[SharedTable]) -> list[Choice]:
        return [
            Choice("", _title(each, own), partial(go_to, each), _state(each, own))
            for each in tables
        ]

    async def go_to(table: SharedTable) -> None:
        await (
            flows.attend(ui, table)
            if table.is_open
            else replay.go_over(ui, table, table.seat_of(own))
        )

    async def pick(title: str, tables: list[SharedTable]) -> None:
        await browse(ui, Menu("Which table", title, listed(tables), numbered=True))

    async def menu() -> Menu:
        kinds = {
            ("Y", "Your tables"): await session.db.read(lists.in_play, own),
            ("O", "Open to all"): await session.db.read(lists.open_to_all, own),
            ("P", "Past games"): await session.db.read(lists.past, own),
        }
        choices = [
            Choice(
                str(key), f"Open a table of {game.title}", partial(flows.open_table, ui, game.key)
            )
            for key, game in enumerate(session.settings.tables, 1)
        ]
        choices += (
            Choice(key, title, partial(pick, title, tables), str(len(tables)))
            for (key, title), tables in kinds.items()
            if tables
        )
        intro = ["A table has a code for your friends, and the house takes any empty seat."]
        return Menu("Tables", "Tables", choices, intro=intro)

    await browse(ui, menu)


async def is_offered(session: Session) -> bool:
    """Tables that are in play can be finished after their game is turned off."""
    return bool(session.settings.tables or await session.db.read(lists.in_play, session.account_id))


def entry(game: AnyTableSpec, label: str, flow: Flow) -> MenuEntry:
    """Gives a game its line in a menu of games, numbered after the solitaires."""

    async def is_on(session: Session) -> bool:
        return game in session.settings.tables

    number = len(GAMES) + list(TABLE_GAMES).index(game.key) + 1
    return MenuEntry(number, str(number), label, flow, is_offered=is_on)


def tiles(tx: Transaction) -> Iterator[Tile]:
    for game in tx.settings.tables:
        yield Tile(
            game.title, partial(flows.play, key=game.key), game.picture, f"{game.seats} seats"
        )


def for_today(tx: Transaction, account_id: int | None) -> Iterator[ForToday]:
    for table in lists.in_play(tx, account_id):
        is_turn = lists.is_turn_of(table, account_id)
        place, flow = SOMEBODY_WAITS if is_turn else KEPT, partial(flows.attend, table=table)
        if is_turn or not table.is_slow:
            yield ForToday(place, _title(table, account_id), _state(table, account_id), flow, True)


def news(tx: Transaction, account_id: int, last_call: datetime | None) -> Iterator[str]:
    for table in lists.in_play(tx, account_id):
        if lists.is_turn_of(table, account_id):
            yield f"It is your turn at {_title(table, account_id)}. Y at the menu leads to it."


def _table(rest: str, settings: Settings) -> Visit | None:
    key, more = first_word(rest)
    if not key:
        raise Refusal("Name the game of the table, as in: table hearts")
    return (
        None
        if more
        else Visit(errand=partial(flows.open_table, key=rules.offered(settings, key).key))
    )


def _play(key: str, rest: str, settings: Settings) -> Visit | None:
    def check(tx: Transaction, caller: Caller) -> None:
        if not any(table.game == key for table in lists.in_play(tx, caller.account_id)):
            rules.offered(settings, key)

    return None if rest else Visit(errand=partial(flows.play, key=key), check=check)


VERBS = [
    Verb("table", "GAME", "opens a shared table and shows its code; Enter starts it", _table),
    *(
        Verb(key, "", "your table in progress, or a new one with the house", partial(_play, key))
        for key in TABLE_GAMES
    ),
]
