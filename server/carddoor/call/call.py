"""One call, from taking a node to giving it back."""

import asyncio
import logging
from dataclasses import replace

from carddoor.call.roster import Roster
from carddoor.call.time_limits import Ending, TimeLimits
from carddoor.club import accounts
from carddoor.errors import Refusal
from carddoor.screens.goodbye import say_goodbye
from carddoor.screens.tour import conduct as conduct_screens
from carddoor.terminal.console import Console
from carddoor.terminal.line import HangUp, Line
from carddoor.text.tour import conduct as conduct_text
from carddoor.visit.caller import Caller
from carddoor.visit.house import House
from carddoor.visit.joining import LOCKED, mention_unproven_key
from carddoor.visit.visit import Visit

log = logging.getLogger(__name__)

GOODBYE = Ending("goodbye")
HUNG_UP = Ending("hung up")
DROPPED = Ending("line dropped")
FLOODED = Ending("flooded", "That was too much input at once. Any game in progress is kept.")
FAULT = Ending("fault", "Sorry, something went wrong on this node. Any game in progress is kept.")
GONE = Ending("account deleted", "The sysop has removed this account, or joined it to another.")
NO_ANSI = Ending("no ANSI", "The tables need ANSI. Text mode does not: do try it. Goodbye!")

ANSI_QUESTION = "Can your terminal show ANSI colour? (Y)es, (N)o, or (T)ext mode: "


class Call:
    def __init__(self, house: House, line: Line, caller: Caller) -> None:
        self._house, self._line, self.caller = house, line, caller
        self.visit: Visit | None = None  # once it has a node
        self._limits: TimeLimits | None = None
        self._ending: Ending | None = None
        self._attending: asyncio.Task[Ending] | None = None
        line.on_flood = lambda: self.end(FLOODED)

    def end(self, ending: Ending) -> None:
        """From outside, at any moment. The first reason given stands."""
        if self._ending is None:
            self._ending = ending
            if self._attending:
                self._attending.cancel()

    async def run(self, roster: Roster, live: "dict[int, Call]") -> None:
        """Raises nothing: whatever goes wrong here is this caller's alone. Do not cancel it."""
        try:
            ticket, player = await roster.begin_call(self.caller)
        except Exception as error:
            ending = self._explain(error)
            log.info("Turned away %s: %s", self._source, ending.words)
            Console(self._line).say(ending.words)
            self._line.close()
            return
        live[ticket.call_id] = self
        ending = FAULT
        try:
            self.visit = visit = Visit(self._house, self._line, self.caller, ticket, player)
            self._limits = TimeLimits(visit, self._house.club.clock.elapsed())
            log.info("Node %d: %s arrived from %s", visit.node, _named(visit), self._source)
            ending = await self._until_ended(visit)
            say_goodbye(visit, ending.words)
            log.info("Node %d: %s left: %s", visit.node, _named(visit), ending.reason)
        except Exception as error:
            self._explain(error)
        finally:
            del live[ticket.call_id]
            self._line.close()
            await roster.end_call(ticket.call_id, ending.reason)

    @property
    def _source(self) -> str:
        origin = self.caller.origin
        return origin.address or origin.board or origin.via

    async def _until_ended(self, visit: Visit) -> Ending:
        if self._ending is None:
            self._attending = asyncio.create_task(_attend(visit))
            await asyncio.wait([self._attending])
            if not self._attending.cancelled():
                error = self._attending.exception()
                self.end(self._explain(error) if error else self._attending.result())
            self._attending = None
        return self._ending or FAULT

    def _explain(self, error: BaseException) -> Ending:
        if isinstance(error, HangUp):
            return HUNG_UP
        if isinstance(error, Refusal):
            return Ending("refused", str(error))
        log.error("Fault on node %s", self.visit.node if self.visit else "-", exc_info=error)
        return FAULT

    def check_time(self, now: float) -> None:
        if self._limits and (ending := self._limits.check(now)):
            self.end(ending)

    async def refresh(self) -> None:
        """Read the account and its scores again: the sysop has been at them, or it is midnight."""
        if (visit := self.visit) is None or self._ending:
            return None
        if visit.player:
            player = await visit.desk.read(accounts.get, visit.player.id)
            if player is None:
                return self.end(GONE)
            if player.locked:
                return self.end(Ending("locked", LOCKED))
            visit.player = player
        if visit.seat:
            await visit.seat.refresh()
        elif visit.overviews:
            await visit.refresh_overviews()
        return visit.on_change()


def _named(visit: Visit) -> str:
    return "a newcomer" if visit.is_newcomer else f'"{visit.name}"'


async def _attend(visit: Visit) -> Ending:
    if visit.minutes == 0:
        return Ending("out of time", "You have no time left on this BBS.")
    mention_unproven_key(visit)
    while True:
        if not (visit.text_mode or visit.line.profile.ansi or await _ask_about_ansi(visit)):
            return NO_ANSI
        in_text = visit.text_mode
        await (conduct_text(visit) if in_text else conduct_screens(visit))
        if visit.text_mode == in_text:
            return GOODBYE


async def _ask_about_ansi(visit: Visit) -> bool:
    """Whether the call goes on. The answer is for this call only."""
    with Console(visit.line) as console:
        answer = await console.choose(ANSI_QUESTION, "ynt")
    visit.text_mode = answer == "t"
    if answer == "y":
        visit.line.natural_profile = replace(visit.line.natural_profile, ansi=True)
        visit.adopt(visit.preferences)
    return answer != "n"
