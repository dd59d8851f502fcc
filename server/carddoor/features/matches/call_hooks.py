"""What matches add to a call."""

from carddoor.app.commands import COMMANDS
from carddoor.app.flows.help import HELP_MENU
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.requests import Article
from carddoor.app.session import Session
from carddoor.features.matches.duels import commands, lobby

DUELS = (
    "In a duel, two sides play the same three deals. The higher score takes a deal, and more deals"
    " takes the duel. It costs none of your games, and has no undo or hint.",
    "Live, you start together and each deal has a clock, which runs on if you leave. By"
    " correspondence you play now, and the other plays when they next call. The house is a"
    " program, and is always there.",
    "E ends a deal with its points, and N goes on. Afterwards you can step through both games"
    " together. U at the main menu leads to all of it.",
)


async def _is_on(session: Session) -> bool:
    return session.settings.duels.enabled


HOOKS = [
    MAIN_MENU(MenuEntry(20, "U", "Duels", lobby.enter, "duels", lobby.is_offered)),
    HELP_MENU(
        MenuEntry(20, "U", "Duels", lambda ui: ui.show(Article("Duels", DUELS)), is_offered=_is_on)
    ),
    COMMANDS(commands.DUEL),
    COMMANDS(commands.CHALLENGE),
]
