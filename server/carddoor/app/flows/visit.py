"""A call, from the greeting to the goodbye, and the main menu."""

from functools import partial

from carddoor.app.flows import account, dealing, help, joining, machines, options, replays, scores
from carddoor.app.flows.duels import lobby
from carddoor.app.flows.menus import carry_out, which_game
from carddoor.app.flows.room import company, news
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Feature
from carddoor.features.talk import flows


async def visit(ui: UI) -> None:
    """Until goodbye, or until the caller changes mode."""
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
            await news.on_arrival(ui, in_a_hurry)
    if errand:
        await errand(ui)
    else:
        await (dealing.play(ui, game) if game else _main_menu(ui))
    with ui.refusals():
        await session.refresh_overviews()  # the goodbye gives the caller's standings


async def _main_menu(ui: UI) -> None:
    session = ui.session
    with session.doing("At the menu"):
        await session.refresh_overviews()
        while session.text_mode == ui.is_text and (
            choice := await ui.main_menu(await _choices(ui))
        ):
            await carry_out(ui, choice)
            with ui.refusals():
                await session.refresh_overviews()


async def _choices(ui: UI) -> list[Choice]:
    entries = [
        ("D", "Daily deal", dealing.daily_deal),
        *([("U", "Duels", lobby.enter)] if await lobby.is_offered(ui.session) else []),
        ("P", "Practice", dealing.practice),
        ("L", "Learn", dealing.learn),
        ("M", "Make up a day", dealing.make_up),
        ("S", "Scores", _scores),
        ("G", "My games", _my_games),
        ("W", "Who is on", company.who_is_on),
        *([("C", "Chat wall", flows.at_the_wall)] if ui.session.settings.wall.enabled else []),
        ("N", "News", news.last_callers),
        ("A", "Account", account.manage) if ui.session.player else ("J", "Join", joining.join),
        ("O", "Options", options.adjust),
        ("H", "Help", help.contents),
    ]
    said = {"L": "learn a game", "J": "join, or sign in", "N": "news and last callers"}
    features: dict[str, Feature] = {"C": "wall"}
    return dealing.main_choices(ui) + [
        Choice(
            key,
            label,
            partial(flow, ui),
            said=said.get(key, label.lower()),
            feature=features.get(key),
        )
        for key, label, flow in entries
    ]


async def _scores(ui: UI) -> None:
    if game := await which_game(ui, ui.session.last_game):
        await scores.browse(ui, game, then=partial(dealing.retry, ui))


async def _my_games(ui: UI) -> None:
    await dealing.retry(ui, await replays.my_games(ui))
