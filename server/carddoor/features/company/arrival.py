"""Tells a player their news, and lists the last callers."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from carddoor.app import remarks
from carddoor.app.flows.menus import browse
from carddoor.app.front import Headline
from carddoor.app.front_page import CommonPart
from carddoor.app.port import UI
from carddoor.app.requests import Article, Choice, Menu
from carddoor.app.session import Session
from carddoor.domain.scores import overview
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.badges.flows import show_card
from carddoor.features.company import news
from carddoor.features.company.news import LastCall
from carddoor.features.talk import flows, messages
from carddoor.features.talk.chat import heard
from carddoor.plaintext import plural

TITLE = "Since your last call"


class _Heard:
    until: datetime | None = None  # News is told from this moment, for the whole call.


async def on_arrival(ui: UI, in_a_hurry: bool) -> None:
    """Tell the news, unless its page would come between a caller and the table they asked for."""
    session = ui.session
    is_passing_by = in_a_hurry and not ui.is_text
    if not (player := session.player) or (is_passing_by and session.has_signed_up):
        return

    def gather(tx: Transaction) -> tuple[str, datetime | None, list[str], int]:
        lost = overview.expired_since_last_call(tx, player.id)
        since = news.last_heard(tx, player.id)
        waiting = [ln for ln in messages.waiting_for(tx, player) if ln.reaches(player.preferences)]
        expired = remarks.expired(lost) if lost else ""
        return expired, since, news.since(tx, player.id, since), len(waiting)

    expired, session.state(_Heard).until, items, waiting = await session.db.read(gather)
    if expired:
        session.announce(expired)
    if is_passing_by:
        if items and not player.preferences.news_owed_since:
            await session.db.write(news.put_off, player.id)
        if waiting:
            session.announce(f"{plural(waiting, 'message')} for you: N at the menu shows all news.")
        return
    if player.preferences.news_owed_since:
        await session.db.write(news.mark_heard, player.id)
    if items := [*(await _messages(session) if waiting else ()), *items]:
        await ui.show(Article(TITLE, [f"{TITLE}:", *items] if ui.is_text else items))


async def on_leaving(session: Session) -> None:
    """One who hangs up at the opening screens has not been given their news."""
    if session.player and not session.has_arrived:
        with suppress(Refusal):
            await session.db.write(news.put_off, session.player.id)


async def _messages(session: Session) -> list[str]:
    """List all that have come on this call, since one that was only a banner is soon gone."""
    await flows.collect_messages(session)
    theirs = heard(session)
    received = [each for each in theirs if each.account_id != session.account_id]
    return [f"{each.user} wrote to you: {each.text}" for each in received]


async def last_callers(ui: UI) -> None:
    session = ui.session
    # The front page may have had room for only the start of these.
    common = session.services.state(CommonPart).items
    items = [each.text for each in common if isinstance(each, Headline)] + await _messages(session)
    if session.player:  # It is worked out afresh, since midnight may have passed.
        items += await session.db.read(news.since, session.player.id, session.state(_Heard).until)
    if items:
        await ui.show(Article(TITLE, items))
    calls, ignored = await session.db.read(news.last_callers), session.preferences.ignoring
    choices = [_choice(ui, call) for call in calls if call.account_id not in ignored]
    if not choices:
        ui.say("No player has called yet.")
        return
    await browse(ui, Menu("Caller", "Last callers", choices, numbered=True))


def _choice(ui: UI, call: LastCall) -> Choice:
    at = call.at.astimezone(ui.session.settings.zone)
    day = "today" if at.date() == ui.session.today else remarks.short_date(at.date())
    return Choice("", call.user, partial(show_card, ui, call.account_id), f"{day} at {at:%H:%M}")
