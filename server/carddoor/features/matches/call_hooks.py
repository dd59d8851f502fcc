"""What matches add to a call."""

from carddoor.app.commands import COMMANDS
from carddoor.app.crowd import CHORES
from carddoor.app.flows.help import HELP_MENU
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.front import FOR_ALL, FOR_ONE
from carddoor.app.landings import LANDINGS
from carddoor.app.requests import Article
from carddoor.app.session import Session
from carddoor.features.badges.card import FIGURES
from carddoor.features.company.acts import CALLER_ACTS, WATCH_INSTEAD, CallerAct
from carddoor.features.company.news import NEWS, NewsSource
from carddoor.features.matches import flows, waiting
from carddoor.features.matches.contests import chores, honours
from carddoor.features.matches.contests import flows as contests
from carddoor.features.matches.contests import menus as contest_menus
from carddoor.features.matches.contests.contest import Contest
from carddoor.features.matches.duels import badges, commands, entrances, invitations, lobby, news
from carddoor.features.matches.duels.duel import Duel
from carddoor.features.matches.flows import JOINING
from carddoor.features.matches.races import flows as races
from carddoor.features.matches.races.rules import Race

DUELS = (
    "In a duel, two sides play the same three deals. The higher score takes a deal, and more deals"
    " takes the duel. It costs none of your games, and has no hint.",
    "Live, you start together and each deal has a clock, which runs on if you leave. By"
    " correspondence you play now, and the other plays when they next call. The house is a"
    " program, and is always there.",
    "G resigns. If the other side has been gone for a minute, L claims: their deals end with the"
    " points that they have. In text mode, type resign or claim. / talks to them alone.",
    "E ends a deal with its points, and N goes on. Afterwards you can step through both games"
    " together. U at the main menu leads to all of it.",
)
RACES = (
    "In a race, two to eight play one deal at once, against a short clock. The higher score is"
    " ahead, and between equal scores, whoever got there sooner. Each seat beaten is a point.",
    "R at the main menu opens one, and shows a code for your friends. They press E and type it."
    " Alone, you race the house. It costs none of your games, and guests can race too.",
)


async def _is_on(session: Session) -> bool:
    return session.settings.duels.enabled


def _may_invite(session: Session) -> bool:
    return bool(session.player) and session.settings.duels.enabled


async def _has_races(session: Session) -> bool:
    return session.settings.races.enabled and bool(session.games)


HOOKS = [
    CHORES(invitations.follow_for_ever),
    FOR_ONE(invitations.for_today),
    JOINING((Duel.kind, invitations.take_up)),
    MAIN_MENU(
        MenuEntry(
            22,
            "R",
            "Race",
            races.open_race,
            "open a race",
            _has_races,
            about="one deal, up to 8 players",
        )
    ),
    MAIN_MENU(
        MenuEntry(
            28,
            "E",
            "Enter a code",
            flows.ask_for_code,
            "enter a code",
            takes_text=True,
            about="from a friend",
        )
    ),
    HELP_MENU(
        MenuEntry(
            22, "R", "Races", lambda ui: ui.show(Article("Races", RACES)), is_offered=_has_races
        )
    ),
    COMMANDS(races.RACE),
    COMMANDS(flows.JOIN),
    LANDINGS(("j", flows.landing)),
    JOINING((Race.kind, races.attend)),
    FOR_ALL(races.tile),
    FOR_ALL(waiting.listed),
    NEWS(NewsSource(10, news.since)),
    FIGURES(badges.rating),
    WATCH_INSTEAD(entrances.watch),
    CALLER_ACTS(
        CallerAct("I", "invite", "invites its player to a duel", entrances.invite, _may_invite)
    ),
    MAIN_MENU(
        MenuEntry(
            20,
            "U",
            "Duels",
            lobby.enter,
            "duels",
            lobby.is_offered,
            about="three deals, one opponent",
        )
    ),
    HELP_MENU(
        MenuEntry(20, "U", "Duels", lambda ui: ui.show(Article("Duels", DUELS)), is_offered=_is_on)
    ),
    COMMANDS(commands.DUEL),
    COMMANDS(commands.CHALLENGE),
    CHORES(chores.play_for_ever),
    COMMANDS(contest_menus.CUP),
    JOINING((Contest.kind, contests.join)),
    FOR_ONE(contest_menus.front),
    MAIN_MENU(contest_menus.IN_THE_MENU),
    HELP_MENU(contest_menus.IN_THE_HELP),
    NEWS(NewsSource(20, honours.news)),
    FIGURES(honours.trophies),
]
