"""Talk adds these to a call."""

from carddoor.app.commands import COMMANDS
from carddoor.app.crowd import CHORES
from carddoor.app.flows.help import HELP_MENU, TABLE_KEYS
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.flows.options import ON_OFF, OPTIONS, PlayerOption
from carddoor.app.flows.visit import ATTENDING
from carddoor.app.front import FOR_ALL, OUTDATED_BY, Sighting
from carddoor.app.front_page import MOST_SIGHTINGS
from carddoor.app.port import ASIDE
from carddoor.app.requests import Article
from carddoor.app.session import Session
from carddoor.domain.transaction import Transaction
from carddoor.features.talk import commands, flows, wall
from carddoor.features.talk.delivery import Delivery
from carddoor.features.talk.wall import LinesRemoved

ROOM = (
    "C at the menu opens the wall, which is live chat and stays up for the next caller. At a table,"
    " / starts a line for it. /msg HANDLE TEXT is private, and waits if they are not on."
    " After a message your lines answer it, until you type /wall.",
    "W at the menu shows who is on, to watch them or invite them to a duel. N has your news and the"
    " last callers.",
    "K among the scores opens a player's card, with their records and badges. After a game, C gives"
    " a code with which a friend can try the same cards.",
)


async def _is_on(session: Session) -> bool:
    return session.settings.wall.enabled


def _last_lines(tx: Transaction) -> list[Sighting]:
    lines = wall.latest(tx, MOST_SIGHTINGS) if tx.settings.wall.enabled else []
    return [Sighting("Wall", line.user, line.text, line.account_id) for line in reversed(lines)]


HOOKS = [
    FOR_ALL(_last_lines),
    MAIN_MENU(
        MenuEntry(
            90,
            "C",
            "Chat wall",
            flows.at_the_wall,
            "chat wall",
            _is_on,
            takes_text=True,
            about="talk to everybody",
        )
    ),
    HELP_MENU(
        MenuEntry(
            10,
            "C",
            "Talk, watching, badges and sharing",
            lambda ui: ui.show(Article("The room", ROOM)),
            is_offered=_is_on,
        )
    ),
    OPTIONS(
        PlayerOption(
            110, "U", "Quiet: no talk away from the wall", "quiet", ON_OFF, "quiet, with no talk"
        )
    ),
    OUTDATED_BY(LinesRemoved),
    ATTENDING(flows.listening),
    ASIDE(flows.aside),
    TABLE_KEYS(lambda session: ["/ talk"] if session.settings.wall.enabled else []),
    COMMANDS(commands.WALL),
    COMMANDS(commands.SAY),
    CHORES(lambda crowd: Delivery(crowd).follow_for_ever()),
]
