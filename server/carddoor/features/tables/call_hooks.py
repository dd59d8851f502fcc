"""What shared tables add to a call."""

from functools import partial

from carddoor.app.commands import COMMANDS
from carddoor.app.flows.dealing import LEARN_MENU
from carddoor.app.flows.help import HELP_MENU
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.front import FOR_ALL, FOR_ONE
from carddoor.features.badges.card import OTHER_GAMES
from carddoor.features.company.acts import WATCH_INSTEAD
from carddoor.features.company.news import NEWS, NewsSource
from carddoor.features.matches.flows import JOINING
from carddoor.features.tables import flows, lists, menus
from carddoor.features.tables.table import SharedTable
from carddoor.games.catalog import TABLE_GAMES

HOOKS = [
    MAIN_MENU(
        MenuEntry(
            24,
            "Y",
            "Tables",
            menus.browse_tables,
            "shared tables",
            menus.is_offered,
            about="games for two or more",
        )
    ),
    *(
        HELP_MENU(
            menus.entry(game, f"How to play {game.title}", partial(flows.show_help, game=game))
        )
        for game in TABLE_GAMES.values()
    ),
    *(
        LEARN_MENU(menus.entry(game, game.title, partial(flows.learn, key=game.key)))
        for game in TABLE_GAMES.values()
        if game.lesson
    ),
    *map(COMMANDS, menus.VERBS),
    JOINING((SharedTable.kind, flows.attend)),
    FOR_ALL(menus.tiles),
    FOR_ONE(menus.for_today),
    NEWS(NewsSource(12, menus.news)),
    OTHER_GAMES(lists.records),
    WATCH_INSTEAD(flows.watch_caller),
]
