"""Players hear from the staff: in their news as they arrive, and by a banner while they are on."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from carddoor.app.crowd import Crowd
from carddoor.app.port import UI
from carddoor.app.requests import Article
from carddoor.app.session import Session
from carddoor.domain.accounts import measures
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import announcements, blocking, reports, staff
from carddoor.features.moderation.announcements import Announcement
from carddoor.features.moderation.events import MuteChanged, ReportFiled, StaffSpoke, WordBlocked
from carddoor.features.moderation.reports import StaffAnswer
from carddoor.plaintext import plural
from carddoor.store.schema import Account

AT_ONCE = 2  # A table has room for this many banners. Any more get a page.


class _Told:
    has_arrived = False
    announcement_id = 0  # This is the last that the call has been told.


def news(tx: Transaction, account_id: int, since: datetime | None) -> Iterator[str]:
    yield from (each.worded for each in announcements.unheard(tx, account_id))
    yield from (each.worded for each in reports.answers_to(tx, account_id, since))
    if count := _open_reports(tx, account_id):
        yield f"You have {plural(count, 'open report')}. Type /reports at the wall or a table."


def _open_reports(tx: Transaction, account_id: int) -> int:
    with suppress(Refusal):
        return reports.count_open(tx, staff.moderator(tx, account_id))
    return 0


async def on_arrival(ui: UI, in_a_hurry: bool) -> None:
    """Mark what the news has just told, and tell by banners whatever it has not."""
    session, account_id = ui.session, ui.session.account_id

    def read(tx: Transaction) -> tuple[int, list[Announcement], list[StaffAnswer], str]:
        latest = max((each.id for each in announcements.standing(tx)), default=0)
        unheard = announcements.unheard(tx, account_id) if latest else []
        if not (account := tx.get(Account, account_id or 0)):
            return latest, unheard, [], ""
        muted = measures.explanation(tx, account, "muted")
        return latest, unheard, reports.answers_to(tx, account.id), muted

    latest, unheard, answers, muted = await session.db.read(read)
    if muted:
        session.announce(muted)
    # A guest has no news, but has the front page. Text mode gives the news even before a table.
    has_read = not in_a_hurry or (ui.is_text and account_id)
    items: list[Announcement | StaffAnswer] = [*unheard, *answers]
    untold = [each.worded for each in items if not has_read or each.at > session.time_in]
    if len(untold) > AT_ONCE:
        await ui.show(Article("From the sysop", untold))
    else:
        for words in untold:
            session.announce(words)
    told = session.state(_Told)
    told.has_arrived, told.announcement_id = True, latest
    if account_id and items:
        await session.db.write(_mark, [account_id], latest, answers)


def _mark(tx: Transaction, heard_by: list[int], up_to: int, answers: list[StaffAnswer]) -> None:
    announcements.mark_heard(tx, heard_by, up_to)
    reports.mark_shown(tx, [each.id for each in answers])


async def follow_for_ever(crowd: Crowd) -> None:
    services = crowd.services

    def tell_of_mute(event: MuteChanged) -> None:
        crowd.tell(crowd.where(lambda each: each.account_id == event.account_id), event.words)

    def tell_of_report(event: ReportFiled) -> None:
        moderators = crowd.where(lambda each: each.player and each.player.moderator)
        crowd.tell(moderators, "There is a new report. /reports at the wall or a table reads it.")

    crowd.start(crowd.follow(WordBlocked, lambda: 3600, lambda: services.db.read(blocking.prepare)))
    with (
        services.bus.subscribed(MuteChanged, tell_of_mute),
        services.bus.subscribed(ReportFiled, tell_of_report),
    ):
        await crowd.follow(StaffSpoke, lambda: services.limits.wall_poll, lambda: _pass_on(crowd))


async def _pass_on(crowd: Crowd) -> None:
    """Give the calls that have arrived whatever the staff have said since."""
    db = crowd.services.db
    standing, waiting = await db.read(
        lambda tx: (announcements.standing(tx), reports.waiting_answers(tx))
    )
    if not (standing or waiting):
        return
    arrived = crowd.where(lambda each: each.state(_Told).has_arrived)
    behind: list[Session] = []
    for announcement in standing:
        behind = [each for each in arrived if each.state(_Told).announcement_id < announcement.id]
        crowd.tell(behind, announcement.worded)
    for session in behind:
        session.state(_Told).announcement_id = standing[-1].id
    on = {each.account_id for each in arrived}
    answers = [answer for answer in waiting if answer.account_id in on]
    for answer in answers:
        crowd.tell(
            [each for each in arrived if each.account_id == answer.account_id], answer.worded
        )
    if (heard_by := [each.account_id for each in behind if each.account_id]) or answers:
        await db.write(_mark, heard_by, standing[-1].id if standing else 0, answers)
