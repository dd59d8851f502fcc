"""Since your last call, and the last callers."""

from functools import partial

from carddoor.app import remarks
from carddoor.app.flows.menus import browse
from carddoor.app.flows.room import badges, talk
from carddoor.app.port import UI
from carddoor.app.requests import Article, Choice, Menu
from carddoor.domain.play import overview
from carddoor.domain.social import messages, news
from carddoor.domain.social.news import LastCall
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import plural

TITLE = "Since your last call"


async def on_arrival(ui: UI, in_a_hurry: bool) -> None:
    """It must not stand between a caller and the table that they asked for."""
    session = ui.session
    if not (player := session.player):
        return

    def gather(tx: Transaction) -> tuple[str, list[str], int]:
        lost = overview.expired_since_last_call(tx, player.id)
        items = news.since(tx, player.id, news.last_call_ended(tx, player.id))
        waiting = [ln for ln in messages.waiting_for(tx, player) if ln.reaches(player.preferences)]
        return remarks.expired(lost) if lost else "", items, len(waiting)

    expired, session.news, waiting = await session.db.read(gather)
    if expired:
        session.announce(expired)
    if in_a_hurry and not ui.is_text:
        if waiting:
            session.announce(f"{plural(waiting, 'message')} for you: N at the menu shows all news.")
    elif (session.news or waiting) and (items := await _items(ui)):
        await ui.show(Article(TITLE, [f"{TITLE}:", *items] if ui.is_text else items))


async def _items(ui: UI) -> list[str]:
    received = await talk.collect_messages(ui.session)
    said = [f"{each.user} wrote to you: {each.text}" for each in received]
    return [*said, *ui.session.news]


async def last_callers(ui: UI) -> None:
    session = ui.session
    if items := await _items(ui):
        await ui.show(Article(TITLE, items))
    choices = [_choice(ui, call) for call in await session.db.read(news.last_callers)]
    if not choices:
        ui.say("No player has called yet.")
        return
    await browse(ui, Menu("Caller", "Last callers", choices, numbered=True))


def _choice(ui: UI, call: LastCall) -> Choice:
    at = call.at.astimezone(ui.session.settings.zone)
    day = "today" if at.date() == ui.session.today else remarks.short_date(at.date())
    return Choice(
        "", call.user, partial(badges.show_card, ui, call.account_id), f"{day} at {at:%H:%M}"
    )
