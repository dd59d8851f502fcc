"""A shared table, from opening it or joining it to getting up."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from carddoor.app.flows.menus import browse
from carddoor.app.port import ASIDE, UI
from carddoor.app.requests import Article, Aside, Choice, Leaving, Menu, Wish
from carddoor.domain.presence.roster import OnNode
from carddoor.errors import Refusal
from carddoor.features.badges import flows as badges
from carddoor.features.matches import rooms, waiting
from carddoor.features.matches.following import FollowedMatch, alongside
from carddoor.features.matches.match import Exit
from carddoor.features.tables import lists, replay, rules, screen, text
from carddoor.features.tables.rules import Answer
from carddoor.features.tables.seats import NoSeat
from carddoor.features.tables.sitting import Sitting, TableWish
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import Option
from carddoor.sdk.tables.spec import TABLE_OPTIONS, AnyTableSpec
from carddoor.ui.either import in_either_mode

TablePage = screen.SharedTablePage | text.SpokenSharedTable

_page: Callable[[UI, Sitting], AbstractContextManager[TablePage]] = in_either_mode(
    screen.table_page, text.spoken_table
)
_PRESSING = (
    "Keys: ← → or a rank chooses a card, and Enter plays it. Space picks cards to pass. Any key"
    " hurries the house. V score sheet; I hint; W replay; C the table's code; / talk."
)


async def play(ui: UI, key: str) -> None:
    """Goes to the player's table in progress, or else starts one with the house."""
    session = ui.session
    own = [
        each
        for each in await session.db.read(lists.in_play, session.account_id)
        if each.game == key
    ]
    # A slow table that is waiting for somebody else would be nothing to play.
    own = [each for each in own if not each.is_slow or lists.is_turn_of(each, session.account_id)]
    await attend(
        ui, own[-1] if own else await session.db.write(rules.with_the_house, session.holder, key)
    )


async def learn(ui: UI, key: str) -> None:
    await attend(ui, await ui.session.db.write(rules.with_the_house, ui.session.holder, key, True))


async def open_table(ui: UI, key: str) -> None:
    await attend(ui, await ui.session.db.write(rules.open_table, ui.session.holder, key))


async def attend(ui: UI, table: SharedTable) -> None:
    """Takes a seat, or watches if there is none. N at the end goes on to another game."""
    session, game = ui.session, table.spec
    try:
        while await _at_table(ui, table):
            table = await session.db.write(rules.another, session.holder, table.id)
    except NoSeat as full:
        if not table.started_at:
            raise
        ui.say(f"{full} You are watching {game.title}.")
        await watch(ui, table)


async def _at_table(ui: UI, table: SharedTable) -> bool:
    async with waiting.attending(ui, table) as room:
        choices = partial(_hosts_choices, ui, room)
        if room.latest.started_at or await waiting.wait(
            ui, room, choices, lambda: room.latest.started_at
        ):
            if room.latest.rows[room.near].is_away:
                await room.change(rules.come_back, ui.session.call_id)
            return await _sit(ui, Sitting(room))
        if why := waiting.why_out(room):
            ui.say(why)
        return False


async def watch(ui: UI, table: SharedTable) -> None:
    with FollowedMatch(ui.session, table) as room, ui.session.doing(f"Watching {table.game_title}"):
        await _sit(ui, Sitting(room))


async def watch_caller(ui: UI, caller: OnNode) -> bool:
    if table := await ui.session.db.read(lists.of_call, caller.call_id):
        await watch(ui, table)
    return bool(table)


def _hosts_choices(ui: UI, room: FollowedMatch[SharedTable]) -> list[Choice]:
    holder = ui.session.holder

    def turning(key: int, option: Option) -> Choice:
        """Each press gives the option its next value."""
        table, name = room.latest, option.name
        values = [each for each in option.choices if name != "house" or each in table.spec.house]
        onward = values[(values.index(table.options[name]) + 1) % len(values)]
        act = partial(room.change, rules.choose, holder, name, onward)
        return Choice(str(key), option.description, act, _said(table.options[name]))

    async def menu() -> Menu:
        options = (*TABLE_OPTIONS, *room.latest.spec.options)
        choices = [turning(key, option) for key, option in enumerate(options, 1)]
        return Menu("Setting", "Table", choices, "How this table plays", repeats=True)

    start = Choice("Enter", "Start", partial(room.change, rules.start, holder))
    return [start, Choice("S", "Settings", partial(browse, ui, menu))] * waiting.is_host(room)


def _said(value: object) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


async def _sit(ui: UI, sitting: Sitting) -> bool:
    """Returns whether the player wants another game."""

    async def tell_of_badges() -> None:
        await sitting.room.reached(lambda: not sitting.table.is_open)
        await badges.after_match(ui.session, sitting.table.id)

    with _page(ui, sitting) as page, alongside(tell_of_badges()):
        while True:
            wish = await page.wish()
            with ui.refusals():
                if wish is Wish.NEXT and sitting.is_over and sitting.seat is not None:
                    return True
                if wish is not Wish.LEAVE:
                    await _grant(ui, sitting, page, wish)
                elif await _leave(sitting, page):
                    return False


async def _grant(ui: UI, sitting: Sitting, page: TablePage, wish: TableWish) -> None:
    room, session = sitting.room, ui.session
    match wish:
        case Answer():
            await room.change(rules.play, session.call_id, wish)
        case None:
            await room.change(rules.come_back, session.call_id)
        case Aside(typed):
            for take in ASIDE:
                await take(ui, typed)
        case Wish.HINT:
            page.show_hint(await sitting.hint())
        case Wish.HELP:
            await show_help(ui, sitting.table.spec)
        case Wish.REVIEW:
            await replay.go_over(ui, sitting.table, sitting.seat)
        case _ if sitting.seat is None:
            raise Refusal("You are watching this table. X leaves it.")
        case Wish.SHARE:
            await waiting.invite(ui, room)
        case _:
            raise Refusal("This game is not over. X leaves it.")


async def _leave(sitting: Sitting, page: TablePage) -> bool:
    table, seat = sitting.table, sitting.seat
    if seat is None or not table.is_open:
        return True
    # Whoever has yet to play here, or was only learning, has no seat to keep.
    is_passing = (table.is_coming(seat) and not table.is_slow) or (
        table.is_lesson and sitting.is_alone
    )
    answer = Leaving.END if is_passing else await page.ask_to_leave()
    if answer is Leaving.END:
        await sitting.room.change(rooms.leave, sitting.session.call_id, Exit.LEFT)
    return answer is not Leaving.STAY


async def show_help(ui: UI, game: AnyTableSpec) -> None:
    art = (f"HELP-{game.key.upper()}",)
    await ui.show(Article(f"{game.title} help", game.help, art, text.KEYS, [_PRESSING]))
