"""Leads a call from the greeting to the goodbye."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial

from carddoor.app.caller import Diverted
from carddoor.app.flows import (
    dealing,
    joining,
    machines,
    main_menu,
)
from carddoor.app.port import UI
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
    errands = [errand or (partial(dealing.play, game=game) if game else main_menu.run)]
    if in_a_hurry and session.caller.stays_on:
        errands.insert(0, main_menu.run)
    while errands:
        try:
            # A refusal ends the call only if there is nowhere to go on to.
            with ui.refusals() if len(errands) > 1 else nullcontext():
                await errands.pop()(ui)
        except Diverted as diverted:
            session.parting, errands = "", [main_menu.run, diverted.errand]
    with ui.refusals():
        await session.refresh_overviews()  # the goodbye gives the caller's standings
