"""Reading notices, once for the whole process, and passing them on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from carddoor.app.services import Services
from carddoor.app.session import Session
from carddoor.domain import notices
from carddoor.domain.notices import Kind, Notice
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.runtime.call import LiveCall
from carddoor.runtime.dispatch.calls import Calls, Chores, for_each, refresh, surviving, tell
from carddoor.runtime.dispatch.registration import Registration
from carddoor.runtime.dispatch.reloading import Reloader
from carddoor.runtime.time_limits import CallEnd
from carddoor.store.database import Lost
from carddoor.store.unread import Unread

log = logging.getLogger(__name__)

LOST = "The board has lost its database. Scored play must wait until it is back."
FOUND_AGAIN = "The board has its database back."

NEWS_GAP_PER_NODE = 0.03  # seconds: each line of news repaints every node, so a crowd gets fewer


class NoticeReader:
    def __init__(
        self, services: Services, calls: Calls, chores: Chores, registration: Registration
    ) -> None:
        self._services, self._calls, self._chores = services, calls, chores
        self.on_bans: Callable[[], Awaitable[None]] | None = None
        self.all_stale = asyncio.Event()  # every call is to read its scores again
        self._reloader = Reloader(services, calls, registration, self.all_stale)
        self._quiet_until = 0.0

    async def start(self) -> None:
        self._unread = Unread(await self._services.db.read(notices.latest_id))

    async def read(self) -> None:
        services = self._services
        began = services.site.clock.elapsed()
        try:
            words, self._unread = await services.db.poll(_read, self._unread)
        except Refusal as refusal:
            services.lease.fail(refusal)
            if isinstance(refusal, Lost):
                self._note_loss(refusal)
            raise
        self._note_loss(None)
        for word in words:
            self._deliver(word)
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
        self._chores.start(tell(list(self._calls.values()), LOST if trouble else FOUND_AGAIN))

    async def refresh_for_ever(self) -> None:
        # One round at a time, so that a script's many changes do not each cost a round.
        while await self.all_stale.wait():
            self.all_stale.clear()
            await refresh(list(self._calls.values()))

    def _deliver(self, word: Notice) -> None:
        match word.kind:
            case Kind.NEWS:
                self._spread_news(word)
            case Kind.MESSAGE:
                self._chores.start(tell(self._addressed(word), f"Sysop: {word.text}"))
            case Kind.DUEL:
                self._chores.start(tell(self._addressed(word), word.text))
            case Kind.KICK:
                words = f"The sysop has ended this call. {word.text}".strip()
                for call in self._addressed(word):
                    call.end(CallEnd("kicked", words))
            case Kind.REPLACED:
                for call in self._addressed(word):
                    call.end(
                        CallEnd("called again", "You have called again, so this call is over.")
                    )
            case Kind.TAKEOVER:
                for_each(self._addressed(word), lambda session: _give_up(session, word))
            case Kind.CHANGED if word.account_id is None:
                self.all_stale.set()
            case Kind.CHANGED:
                self._chores.start(refresh(self._addressed(word)))
            case Kind.RELOAD:
                self._chores.start(surviving(lambda: self._reloader.reload(word.id)))
            case Kind.BANS if self.on_bans:
                self._chores.start(surviving(self.on_bans))

    def _addressed(self, word: Notice) -> list[LiveCall]:
        if word.call_id is not None:
            return self._calls.among([word.call_id])
        return self._calls.where(lambda session: word.account_id in (None, session.account_id))

    def _spread_news(self, word: Notice) -> None:
        now = asyncio.get_running_loop().time()
        if now >= self._quiet_until:
            self._quiet_until = now + NEWS_GAP_PER_NODE * len(self._calls)
            listeners = self._calls.where(
                lambda session: (
                    session.preferences.news
                    and word.account_id not in (session.account_id, *session.preferences.ignoring)
                )
            )
            self._chores.start(tell(listeners, word.text, urgent=False))


def _read(tx: Transaction, unread: Unread) -> tuple[list[Notice], Unread]:
    tx.database.check_present()
    return notices.read(tx, unread)


def _give_up(session: Session, word: Notice) -> None:
    if word.game_id:
        session.claims[word.game_id] = word.text
    if session.seat:
        session.seat.give_up(word.game_id, word.text)
