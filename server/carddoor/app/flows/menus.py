"""Runs a menu, and gives each game its key in one."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.app.session import Session
from carddoor.games.catalog import GAMES
from carddoor.hooks import CallHook
from carddoor.sdk import AnySpec

T = TypeVar("T")

_OWN_LETTERS = "AGHJLMOPQSVX"  # The main menu has these without any feature.


async def _always(session: Session) -> bool:
    return True


class MenuEntry(NamedTuple):
    """A feature adds a line to one of the board's menus with this."""

    place: int  # Entries are listed in this order.
    key: str
    label: str
    flow: Callable[[UI], Awaitable[object]]
    said: str = ""  # Text mode says this in place of the label.
    is_offered: Callable[[Session], Awaitable[object]] = _always
    takes_text: bool = False
    about: str = ""  # The full screen says this beside the label.


MAIN_MENU = CallHook[MenuEntry]()


async def offered(ui: UI, entries: Iterable[MenuEntry]) -> list[Choice]:
    """Give a choice for each entry that this caller is offered just now."""
    return [
        Choice(
            entry.key,
            entry.label,
            partial(entry.flow, ui),
            entry.about,
            said=entry.said,
            takes_text=entry.takes_text,
        )
        for entry in sorted(entries, key=lambda entry: entry.place)
        if await entry.is_offered(ui.session)
    ]


async def browse(ui: UI, menu: Menu | Callable[[], Awaitable[Menu]]) -> Any:
    """Do what is chosen, until the caller goes back or a choice returns something.

    A menu stays on the full screen, but text mode has moved on unless the menu repeats.
    """
    choice = None
    while choice := await ui.choose(shown := await _built(menu), choice):
        if (result := await carry_out(ui, choice)) is not None:
            return result
        if ui.is_text and not shown.repeats:
            break
    return None


async def carry_out(ui: UI, choice: Choice) -> Any:
    """Do what was chosen, if the board still offers it. A refusal is shown, and gives None."""
    with ui.refusals():
        if choice.check:
            choice.check(ui.session.settings)
        if choice.game:
            ui.session.settings.offered(choice.game.key)
        return await choice.act()
    return None


async def _built(menu: Menu | Callable[[], Awaitable[Menu]]) -> Menu:
    return menu if isinstance(menu, Menu) else await menu()


def giving(value: T) -> Callable[[], Awaitable[T]]:
    """Makes the action for a choice that is simply an answer, by returning the value."""

    async def give() -> T:
        return value

    return give


def key_of(game: AnySpec) -> str:
    """Gives the game's initial or, if that is taken, its place among the installed games."""
    initials = [each.title[0].upper() for each in GAMES.values()]
    place = list(GAMES).index(game.key)
    initial = initials[place]
    taken = {*_OWN_LETTERS, *(entry.key for entry in MAIN_MENU)}
    is_free = "A" <= initial <= "Z" and initial not in (*taken, *initials[:place])
    return initial if is_free else str(place + 1)


def game_choices(
    session: Session,
    act: Callable[[AnySpec], Awaitable[Any]],
    detail: Callable[[AnySpec], str] = lambda _: "",
    among: Callable[[AnySpec], object] = lambda _: True,
) -> list[Choice]:
    return [
        Choice(key_of(game), game.title, partial(act, game), detail(game), game=game)
        for game in filter(among, session.games)
    ]


async def which_game(ui: UI, likeliest: AnySpec) -> AnySpec | None:
    """Asks which game in text mode. The full screen need not, since a key changes it later."""
    if not ui.is_text:
        return likeliest
    choices = game_choices(ui.session, lambda game: giving(game)())
    game: AnySpec | None = await browse(ui, Menu("Which game", "Games", choices))
    return game
