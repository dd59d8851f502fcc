"""The ways to a contest: the front page, the list of them, a command, and making one's own."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from carddoor.app.caller import Caller
from carddoor.app.commands import Verb, Visit
from carddoor.app.flows.menus import MenuEntry, browse, game_choices, giving
from carddoor.app.front import EVENTS, ForToday, FrontItem, Tile
from carddoor.app.port import UI
from carddoor.app.requests import Article, Choice, Menu, Question
from carddoor.config.settings import Settings
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.matches.contests import (
    contest,
    entering,
    field,
    fixtures,
    flows,
    honours,
    making,
    outlook,
)
from carddoor.features.matches.contests.fixtures import MOST_DEALS, USUAL_DEALS, Fixture, time_to_go
from carddoor.plaintext import plural
from carddoor.reports.columns import shorten
from carddoor.sdk import words

KEY = "I"
HELP = (
    "In a contest everybody plays the same few deals, once each, at any hour before it closes."
    " There is no clock and no hint, and it costs none of your games.",
    "On each deal you get 2 matchpoints for each entrant that you beat, and 1 for each tie."
    " The house plays too, but takes no place. Your result is your total, as a percentage.",
    "You see the others' scores on a deal when you have finished it. After the close you can step"
    " through the best line beside your own.",
    f"The cup runs from Monday to Sunday, and its winner has a trophy. {KEY} at the main menu lists"
    " the contests, and makes one of your own for friends, who press E and type its code.",
)

_MOST_ON_FRONT, _LONG_AGO = 4, datetime(2000, 1, 1, tzinfo=UTC)
_TROPHY = ("  D D D D D  ", "    D D D    ", "    # # #    ")


def _open_to(tx: Transaction, account_id: int | None) -> list[Fixture]:
    """Lists the contests that a caller is in or may enter, this week's cup first."""
    cup = fixtures.cup(tx)
    found = [*([cup] if cup and not cup.id else []), *fixtures.unended(tx, account_id)]
    return [
        each
        for each in found
        if each.repeats or not each.is_over(tx.now)
        if entering.seat_in(tx, each.id, account_id)
        or not entering.why_barred(tx, each, account_id)
    ]


def _line(tx: Transaction, fixture: Fixture, account_id: int | None) -> ForToday:
    name = f"{fixture.game_title} cup" if fixture.week else shorten(fixture.title, 30)
    flow = partial(_go_to, contest_id=fixture.id)
    if tx.now < fixture.opens_at:
        return ForToday(EVENTS, name, f"opens in {time_to_go(fixture.opens_at - tx.now)}", flow)
    if fixture.is_over(tx.now):
        return ForToday(EVENTS, name, "a new week", flow)
    _, played, left = outlook.deals_left(tx, fixture, account_id)
    own = field.recent(tx, fixture, account_id, played).of(account_id) if played else None
    place = words.ordinal(own.place) if own and own.place else ""
    to_go = time_to_go(fixture.closes_at - tx.now)

    def state(deals: str, time: str) -> str:
        return ", ".join(filter(None, (f"{deals} left" * bool(left), place, time)))

    whole = state(plural(left, "deal"), to_go + " to go" * (not place or not left))
    least = state(str(left), re.sub(r" (.).*", r"\1", to_go))
    # Where only the last fits, the cup's picture names its game.
    briefs = (
        (name, state(str(left), to_go)),
        (name, least),
        ("Cup" if fixture.week else name, least),
    )
    return ForToday(EVENTS, name, whole, flow, bool(left and account_id), briefs=briefs)


def front(tx: Transaction, account_id: int | None) -> Iterator[FrontItem]:
    found = _open_to(tx, account_id)
    yield from (_line(tx, each, account_id) for each in found[:_MOST_ON_FRONT])
    if cups := [each for each in found if each.week]:
        flow, game = partial(_go_to, contest_id=cups[0].id), cups[0].game_title
        yield Tile("Cup", flow, _TROPHY, game, lone_title=f"{game} cup")


async def _go_to(ui: UI, contest_id: int) -> None:
    if contest_id:
        await flows.attend(ui, (await ui.session.db.write(entering.present_week, contest_id)).id)
    else:
        await flows.attend_cup(ui)


async def list_contests(ui: UI) -> None:
    session = ui.session

    def lines(tx: Transaction) -> list[ForToday]:
        return [_line(tx, each, session.account_id) for each in _open_to(tx, session.account_id)]

    async def menu() -> Menu:
        choices = [
            Choice("", it.text, partial(it.flow, ui), it.state)
            for it in await session.db.read(lines)
            if it.flow
        ]
        choices.append(Choice("", "Past contests", partial(_list_past, ui)))
        choices += [Choice("", "Make one for friends", partial(_make, ui))] * bool(session.player)
        intro = ["Everybody plays the same deals, at any hour."]
        return Menu("Contests", "Contests", choices, "Contests", intro, numbered=True)

    await browse(ui, menu)


async def _list_past(ui: UI) -> None:
    @concurrent
    def past(tx: Transaction) -> list[Choice]:
        for each in fixtures.unended(tx, ui.session.account_id):
            contest.settle(tx, each)
        found = fixtures.ended(tx, ui.session.account_id, _LONG_AGO)
        winners = honours.stored_winners(tx, [each.id for each in found])
        return [
            Choice(
                "",
                shorten(each.title, 30),
                partial(flows.attend, ui, each.id),
                _past(tx, each, winners.get(each.id)),
            )
            for each in found
        ]

    if not (choices := await ui.session.db.write(past)):
        raise Refusal("No contest has closed yet.")
    await browse(ui, Menu("Past contest", "Contests", choices, "Past contests", numbered=True))


def _past(tx: Transaction, fixture: Fixture, winners: str | None) -> str:
    day = tx.day_of(fixture.closes_at)
    what = fixture.game_title if fixture.week else f"{day.day} {day:%b}"
    return f"{what}, {winners} won" if winners else what


async def _make(ui: UI) -> None:
    session, account_id = ui.session, ui.session.account_id or 0
    await session.db.read(making.check_may_make, account_id)

    async def check_deals(typed: str) -> None:
        if typed.strip() and not 1 <= (words.number(typed.strip()) or 0) <= MOST_DEALS:
            raise Refusal(f"Give a number from 1 to {MOST_DEALS}.")

    async def check_title(typed: str) -> None:
        await session.db.read(making.check_title, account_id, typed)

    async def lasting(days: int, repeats: bool = False) -> tuple[int, bool]:
        await session.db.read(making.check_may_make, account_id, repeats)
        return days, repeats

    games = game_choices(session, lambda game: giving(game)())
    spans = [
        Choice("1", "A day", partial(lasting, 1)),
        Choice("3", "Three days", partial(lasting, 3)),
        Choice("7", "A week", partial(lasting, 7)),
        Choice("W", "Every week", partial(lasting, 7, True), "with a running table"),
    ]
    how_many = [f"How many deals, from 1 to {MOST_DEALS}? Enter gives {USUAL_DEALS}."]
    naming = ["Give it a title, or press Enter for a plain one."]
    if (
        (game := await browse(ui, Menu("Which game", "Contest", games, "Its game")))
        and (span := await browse(ui, Menu("How long", "Contest", spans, "How long is it open?")))
        and (deals := await ui.ask(Question("Deals", "Contest", how_many, check_deals, longest=9)))
        is not None
        and (title := await ui.ask(Question("Title", "Contest", naming, check_title))) is not None
    ):
        count = words.number(deals.strip()) or USUAL_DEALS
        made = await session.db.write(making.add_own, session.holder, title, game.key, count, *span)
        ui.say(f"Friends enter with the code {made.code}. C gives the lines to send them.")
        await flows.attend(ui, made.id)


def _check_cup(tx: Transaction, caller: Caller) -> None:
    making.planned_cup(tx)


def _parse(rest: str, settings: Settings) -> Visit | None:
    return None if rest else Visit(errand=flows.attend_cup, check=_check_cup)


IN_THE_MENU = MenuEntry(23, KEY, "Contests", list_contests, "contests", about="the cup, and more")
IN_THE_HELP = MenuEntry(23, KEY, "Contests", lambda ui: ui.show(Article("Contests", HELP)))
CUP = Verb("cup", "", "this week's cup", _parse)
