"""What company adds to a call."""

from carddoor.app.commands import COMMANDS
from carddoor.app.crowd import CHORES
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.flows.visit import ARRIVING, LEAVING
from carddoor.features.badges.card import FIGURES
from carddoor.features.company import arrival, commands, flows
from carddoor.features.company.acts import CALLER_ACTS, WATCH_INSTEAD, CallerAct
from carddoor.features.company.audience import Watching
from carddoor.features.company.news import NEWS, NewsSource
from carddoor.features.matches.duels import badges, entrances, news

HOOKS = [
    MAIN_MENU(MenuEntry(80, "W", "Who is on", flows.who_is_on, "who is on")),
    MAIN_MENU(MenuEntry(100, "N", "News", arrival.last_callers, "news and last callers")),
    ARRIVING(arrival.on_arrival),
    LEAVING(arrival.on_leaving),
    COMMANDS(commands.WHO),
    CHORES(lambda crowd: Watching(crowd).follow_for_ever()),
    NEWS(NewsSource(10, news.since)),
    FIGURES(badges.rating),
    WATCH_INSTEAD(entrances.watch),
    CALLER_ACTS(
        CallerAct(
            "I",
            "invite",
            "invites its player to a duel",
            entrances.invite,
            lambda session: session.player and session.settings.duels.enabled,
        )
    ),
]
