"""Moderation adds these to a call."""

from carddoor.app.accounts.joining import BEFORE_JOINING
from carddoor.app.crowd import CHORES
from carddoor.app.flows.help import HELP_MENU
from carddoor.app.flows.joining import SIGNING_UP
from carddoor.app.flows.menus import MenuEntry
from carddoor.app.flows.visit import ARRIVING
from carddoor.app.front import FOR_ALL, OUTDATED_BY, Headline
from carddoor.app.meter import BOARD_GAUGES, BoardGauge
from carddoor.app.port import UI
from carddoor.app.requests import Article
from carddoor.app.session import Session
from carddoor.features.company.news import NEWS, NewsSource
from carddoor.features.moderation import announcements, flows, moderating, reports, telling
from carddoor.features.moderation.events import StaffSpoke
from carddoor.features.talk.addressing import TALK_COMMANDS, TalkCommand


async def _is_player(session: Session) -> bool:
    return session.player is not None


async def _is_moderator(session: Session) -> bool:
    return bool(session.player and session.player.moderator)


async def _has_rules(session: Session) -> bool:
    return bool(await flows.rules_of(session.services))


async def _show_guide(ui: UI) -> None:
    await ui.show(Article("Moderating", moderating.GUIDE))


_FOR_MODERATORS = {
    "reports": moderating.read_reports,
    "mute": moderating.mute,
    "unmute": moderating.unmute,
    "remove": moderating.remove,
    "kick": moderating.kick,
}

HOOKS = [
    TALK_COMMANDS(TalkCommand("report", flows.report, "/report HANDLE TEXT", is_private=True)),
    TALK_COMMANDS(TalkCommand("sysop", flows.tell_sysop, "/sysop TEXT", is_private=True)),
    *(
        TALK_COMMANDS(TalkCommand(word, flow, moderating.USAGE[word], _is_moderator))
        for word, flow in _FOR_MODERATORS.items()
    ),
    HELP_MENU(MenuEntry(80, "L", "The rules of this board", flows.show_rules, "", _has_rules)),
    HELP_MENU(MenuEntry(90, "S", "Write to the sysop", flows.write_to_sysop, "", _is_player)),
    HELP_MENU(MenuEntry(100, "O", "Moderating", _show_guide, "", _is_moderator)),
    BEFORE_JOINING(flows.rules_of),
    SIGNING_UP(flows.show_rules_to_newcomer),
    ARRIVING(flows.show_rules_on_first_call),
    ARRIVING(telling.on_arrival),
    NEWS(NewsSource(0, telling.news)),
    FOR_ALL(lambda tx: [Headline(each.text) for each in reversed(announcements.standing(tx))]),
    OUTDATED_BY(StaffSpoke),
    CHORES(telling.follow_for_ever),
    BOARD_GAUGES(BoardGauge("open_reports", "Reports that nobody has closed.", reports.count_open)),
]
