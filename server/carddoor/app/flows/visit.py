"""A call, from the greeting to the goodbye, and the main menu."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial

from carddoor.app.flows import account, dealing, help, joining, machines, options, replays, scores
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry, carry_out, offered, which_game
from carddoor.app.port import UI
from carddoor.app.requests import Choice
from carddoor.app.session import Session
from carddoor.hooks import CallHook

# The second argument says whether the caller asked to go straight to a table.
ARRIVING = CallHook[Callable[[UI, bool], Awaitable[None]]]()
LEAVING = CallHook[Callable[[Session], Awaitable[None]]]()
# Each answer's block lasts for as long as the caller is on the full screen, or in text mode.
ATTENDING = CallHook[Callable[[UI], AbstractContextManager[None]]]()


async def visit(ui: UI) -> None:
    """Serve the caller until they say goodbye, or change between the full screen and text mode."""
    with ExitStack() as stack:
        for attending in ATTENDING:
            stack.enter_context(attending(ui))
        await _visit(ui)


async def _visit(ui: UI) -> None:
    session = ui.session
    is_arriving, game, errand = not session.has_arrived, session.caller.game, session.caller.errand
    in_a_hurry = bool(game or errand)
    await ui.greet(briefly=in_a_hurry or not is_arriving)
    await machines.ask_who(ui)
    if session.is_newcomer:
        await joining.join(ui)
    await machines.offer_to_remember(ui)
    session.has_arrived = True
    if is_arriving:
        with ui.refusals():
            for on_arrival in ARRIVING:
                await on_arrival(ui, in_a_hurry)
    if errand:
        await errand(ui)
    else:
        await (dealing.play(ui, game) if game else main_menu(ui))
    with ui.refusals():
        await session.refresh_overviews()  # the goodbye gives the caller's standings


async def main_menu(ui: UI) -> None:
    session = ui.session
    with session.doing("At the menu"), session.bookmarked("resume"):
        await session.refresh_overviews()
        while session.text_mode == ui.is_text and (
            choice := await ui.main_menu(await _choices(ui))
        ):
            await carry_out(ui, choice)
            with ui.refusals():
                await session.refresh_overviews()


async def _choices(ui: UI) -> list[Choice]:
    own = (
        MenuEntry(30, "P", "Practice", dealing.practice, "practice"),
        MenuEntry(40, "L", "Learn", dealing.learn, "learn a game"),
        MenuEntry(50, "M", "Make up a day", dealing.make_up, "make up a day"),
        MenuEntry(60, "S", "Scores", _scores, "scores"),
        MenuEntry(70, "G", "My games", _my_games, "my games"),
        MenuEntry(110, "A", "Account", account.manage, "account")
        if ui.session.player
        else MenuEntry(110, "J", "Join", joining.join, "join, or sign in"),
        MenuEntry(120, "O", "Options", options.adjust, "options"),
        MenuEntry(130, "H", "Help", help.contents, "help"),
    )
    return dealing.main_choices(ui) + await offered(ui, (*own, *MAIN_MENU))


async def _scores(ui: UI) -> None:
    if game := await which_game(ui, ui.session.last_game):
        await scores.browse(ui, game, then=partial(dealing.retry, ui))


async def _my_games(ui: UI) -> None:
    await dealing.retry(ui, await replays.my_games(ui))
