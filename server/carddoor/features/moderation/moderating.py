"""Moderators act from inside the room, by commands on the talk line and a menu of reports."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from carddoor.app.flows.menus import browse
from carddoor.app.port import UI
from carddoor.app.requests import Article, Choice, Menu, Question
from carddoor.domain.accounts import accounts, measures
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.clock import SPAN_EXAMPLES, parse_span, span_in_words
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import removal, reports, sanctions, staff
from carddoor.features.moderation.reports import Report
from carddoor.features.moderation.sanctions import Order
from carddoor.features.moderation.staff import Staff
from carddoor.features.talk import addressing, wall
from carddoor.features.talk.lines import LONGEST, TalkLine
from carddoor.plaintext import plural, printable

T = TypeVar("T")

USAGE = {
    "reports": "/reports",
    "mute": "/mute HANDLE SPAN REASON",
    "unmute": "/unmute HANDLE REASON",
    "remove": "/remove HANDLE REASON",
    "kick": "/kick HANDLE REASON",
}
GUIDE = (
    "Type these at the wall or at a table. Each is logged with your handle and your reason.",
    f"{USAGE['reports']} lists the open reports. On one, S mutes the player for a day, removes all"
    " that they wrote and closes every report about them.",
    f"{USAGE['mute']} stops a player's talk for a span such as {SPAN_EXAMPLES}, and tells them"
    f" why. {USAGE['unmute']} ends that early.",
    f"{USAGE['remove']} takes a player's lines and messages off every screen. /remove alone lets"
    " you pick one line.",
    f"{USAGE['kick']} ends a player's calls. They can come back.",
    "Only the sysop can act on a moderator, read a report about one, or lift the sysop's mute.",
)
STOPPED_FOR = timedelta(days=1)
MOST_LISTED = 50  # A menu lists this many reports or lines.


async def _read(ui: UI, look: Callable[..., T], *args: Any, **options: Any) -> T:
    account_id = ui.session.account_id
    return await ui.session.db.read(
        lambda tx: look(tx, staff.moderator(tx, account_id), *args, **options)
    )


async def _do(ui: UI, act: Callable[..., T], *args: Any) -> T:
    """Carry out an act in the transaction that checks the caller's right to it."""
    account_id = ui.session.account_id
    return await ui.session.db.write(lambda tx: act(tx, staff.moderator(tx, account_id), *args))


async def _named(ui: UI, command: str, typed: str) -> tuple[Player, str]:
    return await _read(ui, lambda tx, _: addressing.player_and_text(tx, typed, USAGE[command]))


async def mute(ui: UI, typed: str) -> None:
    player, rest = await _named(ui, "mute", typed)
    length, *reason = rest.split(maxsplit=1)
    try:
        span = parse_span(length)
    except ValueError:
        like = f"Type {USAGE['mute']}, with a span such as {SPAN_EXAMPLES}."
        raise Refusal(f'"{printable(length, 20)}" is not a length of time. {like}') from None
    if not reason:
        raise Refusal(f"Give a reason, which {player.handle} will be told: {USAGE['mute']}.")
    await _do(ui, sanctions.carry_out, player.id, Order("muted", True, span, reason[0]))
    ui.say(f"{player.handle} is muted for {span_in_words(span)}.")


async def unmute(ui: UI, typed: str) -> None:
    player, reason = await _named(ui, "unmute", typed)
    lifted = await _do(ui, sanctions.carry_out, player.id, Order("muted", False, reason=reason))
    ui.say(f"{player.handle} {'is no longer' if lifted else 'was not'} muted.")


async def kick(ui: UI, typed: str) -> None:
    player, reason = await _named(ui, "kick", typed)
    await _do(ui, sanctions.kick, player.id, reason)
    ui.say(f"Disconnecting {player.handle}.")


async def remove(ui: UI, typed: str) -> None:
    if typed:
        player, reason = await _named(ui, "remove", typed)
        removed = await _do(ui, removal.remove_all, player.id, None, reason)
        ui.say(f"Removed {plural(len(removed), 'line')} by {player.handle}, and any messages.")
    elif latest := await _read(ui, lambda tx, _: wall.latest(tx, MOST_LISTED)):
        choices = [
            Choice("", f"{line.user}: {line.text}", partial(_remove_line, ui, line))
            for line in reversed(latest)
        ]
        await browse(ui, Menu("Line", "Remove a line", choices, numbered=True))
    else:
        ui.say("Nothing is on the wall.")


async def _remove_line(ui: UI, line: TalkLine) -> bool | None:
    if not (reason := await _ask(ui, "Reason", f"Why should this go? {line.user}: {line.text}")):
        return None
    await _do(ui, removal.remove_lines, [line.id], reason)
    ui.say(f"Removed a line by {line.user}.")
    return True


async def read_reports(ui: UI, typed: str = "") -> None:
    if not (found := await _read(ui, reports.listed, most=MOST_LISTED)):
        ui.say("No report is open.")
    while found:
        choices = [
            Choice("", f"{each.by} on {each.about}: {each.text}", partial(_deal_with, ui, each.id))
            for each in found
        ]
        if not (choice := await ui.choose(Menu("Report", "Open reports", choices, numbered=True))):
            return
        with ui.refusals():
            await choice.act()
        found = await _read(ui, reports.listed, most=MOST_LISTED)


async def _deal_with(ui: UI, report_id: int) -> None:
    report, zone = await _read(ui, reports.require, report_id), ui.session.settings.zone
    quoted = [
        f"{at.astimezone(zone):%a %H:%M}, to {report.by if private else 'the wall'}: {text}"
        for at, private, text in report.quoted
    ]
    title, said = f"Report {report.id}", f"{report.by} reports {report.about}: {report.text}"
    lead = (
        f"{report.about} wrote:" if quoted else f"{report.about} wrote nothing that can be quoted."
    )
    await ui.show(Article(title, [said, lead, *quoted]))

    async def stop() -> bool | None:
        if not (reason := await _ask(ui, "Reason", f"{report.about} will be told this reason.")):
            return None
        await _do(ui, _stop, report, reason)
        ui.say(f"{report.about} is muted, and their lines are gone.")
        return True

    async def answer() -> None:
        if text := await _ask(ui, "Answer", f"{report.by} will be told this, but not your handle."):
            await _do(ui, reports.answer, report.id, text)
            ui.say(f"Sent to {report.by}.")

    async def close() -> bool:
        await _do(ui, reports.close, report.id)
        ui.say(f"Closed report {report.id}.")
        return True

    choices = [
        Choice("S", "Stop them: mute for a day, remove their lines, close", stop),
        Choice("A", f"Answer {report.by}", answer),
        Choice("C", "Close the report", close),
    ]
    await browse(ui, Menu("Action", title, choices, f"About {report.about}", repeats=True))


def _stop(tx: Transaction, by: Staff, report: Report, reason: str) -> None:
    assert report.about_id  # A moderator reads no feedback.
    account = accounts.row_of(tx, report.about_id)
    # A mute that is in force may be longer than this one, and must not be cut short.
    if not measures.holds(tx, account, "muted"):
        sanctions.carry_out(tx, by, account.id, Order("muted", True, STOPPED_FOR, reason))
    removal.remove_all(tx, by, account.id, None, reason)
    reports.close_all_about(tx, by, account.id)


async def _ask(ui: UI, prompt: str, intro: str) -> str:
    return (await ui.ask(Question(prompt, prompt, [intro], longest=LONGEST)) or "").strip()
