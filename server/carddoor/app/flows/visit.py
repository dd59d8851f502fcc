"""A call, from the greeting to the goodbye, and the main menu."""

from functools import partial

from carddoor.app import remarks
from carddoor.app.flows import (
    account,
    company,
    dealing,
    help,
    joining,
    machines,
    options,
    replays,
    scores,
)
from carddoor.app.flows.menus import game_choices, which_game
from carddoor.app.port import UI
from carddoor.app.requests import Choice
from carddoor.domain.play import overview


async def visit(ui: UI) -> None:
    """Until goodbye, or until the caller changes mode."""
    session = ui.session
    game, session.destination = session.destination, None
    await ui.greet(briefly=game is not None or session.has_arrived)
    await machines.ask_who(ui)
    if session.is_newcomer:
        await joining.join(ui)
    await machines.offer_to_remember(ui)
    if not session.has_arrived:
        session.has_arrived = True
        await _tell_of_expired_games(ui)
    if game is None:
        await _main_menu(ui)
        return
    await dealing.play(ui, game)
    with ui.refusals():
        await session.refresh_overviews()  # the goodbye gives the caller's standings


async def _tell_of_expired_games(ui: UI) -> None:
    session, player = ui.session, ui.session.player
    if player and (lost := await session.db.read(overview.expired_since_last_call, player.id)):
        session.announce(remarks.expired(lost))


async def _main_menu(ui: UI) -> None:
    session = ui.session
    with session.doing("At the menu"):
        await session.refresh_overviews()
        while session.text_mode == ui.is_text and (choice := await ui.main_menu(_choices(ui))):
            with ui.refusals():
                await choice.act()
            with ui.refusals():
                await session.refresh_overviews()


def _choices(ui: UI) -> list[Choice]:
    entries = [
        ("D", "Daily deal", dealing.daily_deal),
        ("P", "Practice", dealing.practice),
        ("L", "Learn", dealing.learn),
        ("M", "Make up a day", dealing.make_up),
        ("S", "Scores", _scores),
        ("G", "My games", _my_games),
        ("W", "Who is on", company.who_is_on),
        ("A", "Account", account.manage) if ui.session.player else ("J", "Join", joining.join),
        ("O", "Options", options.adjust),
        ("H", "Help", help.contents),
    ]
    said = {"L": "learn a game", "J": "join, or sign in"}
    return game_choices(ui.session, partial(dealing.play, ui)) + [
        Choice(key, label, partial(flow, ui), said=said.get(key, label.lower()))
        for key, label, flow in entries
    ]


async def _scores(ui: UI) -> None:
    if game := await which_game(ui, ui.session.last_game):
        await scores.browse(ui, game, then=partial(dealing.retry, ui))


async def _my_games(ui: UI) -> None:
    await dealing.retry(ui, await replays.my_games(ui))
