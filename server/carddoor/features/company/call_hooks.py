"""Company adds these to a call."""

from carddoor.app.commands import COMMANDS
from carddoor.app.crowd import CHORES
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.flows.visit import ARRIVING, LEAVING
from carddoor.app.front import FOR_ALL
from carddoor.features.company import arrival, commands, flows, sightings
from carddoor.features.company.audience import Watching

HOOKS = [
    FOR_ALL(sightings.on_and_last),
    MAIN_MENU(
        MenuEntry(80, "W", "Who is on", flows.who_is_on, "who is on", about="watch or invite them")
    ),
    MAIN_MENU(
        MenuEntry(
            100,
            "N",
            "News",
            arrival.last_callers,
            "news and last callers",
            about="and the last callers",
        )
    ),
    ARRIVING(arrival.on_arrival),
    LEAVING(arrival.on_leaving),
    COMMANDS(commands.WHO),
    CHORES(lambda crowd: Watching(crowd).follow_for_ever()),
]
