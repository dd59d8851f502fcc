"""One call, from taking a node to giving it back."""

import asyncio
import logging

from carddoor.app.call_end import FAULT, GONE, CallEnd
from carddoor.app.caller import Caller
from carddoor.app.crowd import Crowd
from carddoor.app.flows.visit import LEAVING
from carddoor.app.services import Services
from carddoor.app.session import Session
from carddoor.domain.presence import nodes
from carddoor.errors import Refusal
from carddoor.runtime.crowding import Crowding
from carddoor.runtime.dispatch.registration import Registration
from carddoor.runtime.time_limits import TimeLimits
from carddoor.terminal.connection import Connection, HangUp
from carddoor.terminal.console import Console
from carddoor.ui.attend import attend
from carddoor.ui.goodbye import say_goodbye

log = logging.getLogger(__name__)

GOODBYE = CallEnd("goodbye")
HUNG_UP = CallEnd("hung up")
DROPPED = CallEnd("line dropped")
FLOODED = CallEnd("flooded", "That was too much input at once.")
NO_ANSI = CallEnd("no ANSI", "The tables need ANSI. Text mode does not: do try it. Goodbye!")


class LiveCall:
    def __init__(self, services: Services, connection: Connection, caller: Caller) -> None:
        self._services, self._connection, self.caller = services, connection, caller
        self.session: Session | None = None  # once it has a node
        self._limits: TimeLimits | None = None
        self._ending: CallEnd | None = None
        self._attending: asyncio.Task[CallEnd] | None = None
        connection.on_flood = lambda: self.end(FLOODED)

    def end(self, ending: CallEnd) -> None:
        """Ends the call from outside, at any moment. The first reason given stands."""
        if self._ending is None:
            self._ending = ending
            if self._attending:
                self._attending.cancel()

    async def run(self, registration: Registration, crowd: Crowd, crowding: Crowding) -> None:
        """Runs the call to its end. It never raises, and must not be cancelled: use `end`."""
        try:
            await crowding.wait_for_room()
            ticket, player = await registration.begin_call(self.caller)
        except Exception as error:
            ending = self._explain(error)
            self._services.meter.count("refusals", "no_node")
            log.info("Turned away %s: %s", self._source, ending.words)
            Console(self._connection).say(ending.words)
            self._connection.close()
            return
        who = "player" if player else "guest" if self.caller.is_guest else "newcomer"
        self._services.meter.count("sign_ins", self.caller.origin.via, who)
        self._services.meter.time_keys(self._connection)
        ending = FAULT
        try:
            self.session = session = Session(
                self._services, self._connection, self.caller, ticket, player, self.end
            )
            crowd[ticket.call_id] = session
            self._limits = TimeLimits(session, self._services.site.clock.elapsed())
            log.info("Node %d: %s arrived from %s", session.node, _named(session), self._source)
            ending = await self._until_ended(session)
            say_goodbye(session, ending.words)
            self._connection.signal("ended", ending.reason)
            for on_leaving in LEAVING:
                await on_leaving(session)
            name = f'"{player.handle}"' if player and ending is GONE else _named(session)
            log.info("Node %d: %s left: %s", session.node, name, ending.reason)
        except Exception as error:
            self._explain(error)
        finally:
            crowd.pop(ticket.call_id, None)
            self.session = self._limits = None  # The session refers to this call, in a cycle.
            self._connection.close()
            reason = nodes.DATABASE_LOST if self._services.out_of_service else ending.reason
            await registration.end_call(ticket.call_id, reason)

    @property
    def has_failed(self) -> bool:
        return self._ending is FAULT

    @property
    def _source(self) -> str:
        origin = self.caller.origin
        return origin.address or origin.board or origin.via

    async def _until_ended(self, session: Session) -> CallEnd:
        if self._ending is None:
            self._attending = asyncio.create_task(_attend(session))
            await asyncio.wait([self._attending])
            if not self._attending.cancelled():
                error = self._attending.exception()
                self.end(self._explain(error) if error else self._attending.result())
                if error:  # its frames hold the session in a cycle, which waits for the collector
                    error.__traceback__ = None
            self._attending = None
        return self._ending or FAULT

    def _explain(self, error: BaseException) -> CallEnd:
        if isinstance(error, HangUp):
            return HUNG_UP
        if isinstance(error, Refusal):
            return CallEnd("refused", str(error))
        log.error("Fault on node %s", self.session.node if self.session else "-", exc_info=error)
        return FAULT

    def check_time(self, now: float) -> None:
        try:
            if self._limits and not self._ending and (ending := self._limits.check(now)):
                self.end(ending)
        except Exception as error:
            self.end(self._explain(error))


def _named(session: Session) -> str:
    return "a newcomer" if session.is_newcomer else f'"{session.name}"'


async def _attend(session: Session) -> CallEnd:
    if session.minutes == 0:
        return CallEnd("out of time", "You have no time left on this BBS.")
    return GOODBYE if await attend(session) else NO_ANSI
