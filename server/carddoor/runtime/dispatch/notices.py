"""Reading notices, once for the whole process, and passing them on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from carddoor.app.call_end import GONE, CallEnd
from carddoor.app.crowd import Crowd, for_each, surviving
from carddoor.app.session import Session
from carddoor.domain import notices
from carddoor.domain.accounts import accounts, browsers, measures
from carddoor.domain.notices import Kind, Notice
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.runtime.dispatch.registration import Registration
from carddoor.runtime.dispatch.reloading import Reloader
from carddoor.store.database import Lost
from carddoor.store.unread import Unread

log = logging.getLogger(__name__)

LOST = "The board has lost its database. Scored play must wait until it is back."
FOUND_AGAIN = "The board has its database back."

NEWS_GAP_PER_NODE = 0.03  # seconds: each line of news repaints every node, so a crowd gets fewer


class NoticeReader:
    def __init__(self, crowd: Crowd, registration: Registration) -> None:
        self._services, self._crowd = crowd.services, crowd
        self.on_bans: Callable[[], Awaitable[None]] | None = None
        self.all_stale = asyncio.Event()  # every call is to read its scores again
        self._reloader = Reloader(crowd, registration, self.all_stale)
        self._quiet_until = 0.0

    async def start(self) -> None:
        self._unread = Unread(await self._services.db.read(notices.latest_id))

    async def read(self) -> None:
        services = self._services
        began = services.site.clock.elapsed()
        try:
            posted, self._unread = await services.db.poll(_read, self._unread)
        except Refusal as refusal:
            services.lease.fail(refusal)
            if isinstance(refusal, Lost):
                self._note_loss(refusal)
            raise
        self._note_loss(None)
        for notice in posted:
            self._deliver(notice)
        services.lease.renew(began)

    def _note_loss(self, lost: Lost | None) -> None:
        trouble = str(lost) if lost else None
        if trouble == self._services.database_lost:
            return
        self._services.database_lost = trouble
        if lost:
            log.error("%s %s", lost, lost.advice)
        else:
            log.info("%s", FOUND_AGAIN)
        self._crowd.tell(list(self._crowd.values()), LOST if trouble else FOUND_AGAIN)

    async def refresh_for_ever(self) -> None:
        # One round at a time, so that a script's many changes do not each cost a round.
        while await self.all_stale.wait():
            self.all_stale.clear()
            await _refresh_each(list(self._crowd.values()))

    def _deliver(self, notice: Notice) -> None:
        match notice.kind:
            case Kind.NEWS:
                self._spread_news(notice)
            case Kind.MESSAGE:
                self._crowd.tell(self._addressed(notice), f"Sysop: {notice.text}")
            case Kind.PERSONAL:
                self._crowd.tell(addressed := self._addressed(notice), notice.text)
                for_each(addressed, lambda each: each.connection.signal("title", notice.text))
            case Kind.KICK:
                words = f"The sysop has ended this call. {notice.text}".strip()
                for session in self._addressed(notice):
                    session.end(CallEnd("kicked", words))
            case Kind.REPLACED:
                for session in self._addressed(notice):
                    session.end(
                        CallEnd("called again", "You have called again, so this call is over.")
                    )
            case Kind.TAKEOVER:
                for_each(self._addressed(notice), lambda session: _give_up(session, notice))
            case Kind.CHANGED if notice.account_id is None:
                self.all_stale.set()
            case Kind.CHANGED:
                self._crowd.start(_refresh_each(self._addressed(notice)))
            case Kind.RELOAD:
                self._crowd.start(surviving(lambda: self._reloader.reload(notice.id)))
            case Kind.BANS if self.on_bans:
                self._crowd.start(surviving(self.on_bans))

    def _addressed(self, notice: Notice) -> list[Session]:
        if notice.call_id is not None:
            return self._crowd.among([notice.call_id])
        return self._crowd.where(lambda session: notice.account_id in (None, session.account_id))

    def _spread_news(self, notice: Notice) -> None:
        now = asyncio.get_running_loop().time()
        if now >= self._quiet_until:
            self._quiet_until = now + NEWS_GAP_PER_NODE * len(self._crowd)
            listeners = self._crowd.where(
                lambda session: (
                    session.preferences.news
                    and notice.account_id not in (session.account_id, *session.preferences.ignoring)
                )
            )
            self._crowd.tell(listeners, notice.text, urgent=False)


def _read(tx: Transaction, unread: Unread) -> tuple[list[Notice], Unread]:
    tx.database.check_present()
    return notices.read(tx, unread)


def _give_up(session: Session, notice: Notice) -> None:
    if notice.game_id:
        session.claims[notice.game_id] = notice.text
    if session.seat:
        session.seat.give_up(notice.game_id, notice.text)


async def _refresh_each(sessions: list[Session]) -> None:
    for session in sessions:
        await surviving(partial(_refresh, session))


async def _refresh(session: Session) -> None:
    """Read the account and its scores again, since the sysop has changed them or it is midnight."""
    if session.player:
        player = await session.db.read(accounts.get, session.player.id)
        if player is None:
            session.player = None
            return session.end(GONE)
        if player.locked and (words := await session.db.read(_why_locked, player.id)):
            return session.end(CallEnd("locked", words))
        browser_id = session.caller.browser_id
        if browser_id and not await session.db.read(browsers.is_signed_in, browser_id):
            return session.end(CallEnd("signed out", browsers.SIGNED_OUT))
        session.player = player
        session.adopt(replace(session.preferences, ignoring=player.preferences.ignoring))
    if session.seat:
        await session.seat.refresh()
    elif session.overviews:
        await session.refresh_overviews()
    return session.on_change()


def _why_locked(tx: Transaction, account_id: int) -> str:
    return measures.explanation(tx, accounts.row_of(tx, account_id), "locked")
