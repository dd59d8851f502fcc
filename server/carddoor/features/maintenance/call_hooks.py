"""Warning callers of maintenance, and ending their calls when it begins."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from carddoor.app.call_end import CallEnd
from carddoor.app.crowd import CHORES, Crowd, in_turns
from carddoor.app.front import FOR_ALL, Headline
from carddoor.app.session import Session
from carddoor.domain import maintenance
from carddoor.domain.maintenance import Closure, MaintenanceChanged
from carddoor.domain.transaction import Transaction

# A caller is warned when they first hear of it, and again when each of these is all that is left.
REMINDERS = tuple(timedelta(minutes=minutes) for minutes in (15, 5, 1, 0))


@dataclass
class Warned:
    """The closure that a caller was last told of, and how many of its reminders were then due."""

    last: tuple[Closure, int] | None = None


def _headline(tx: Transaction) -> Iterator[Headline]:
    if closure := maintenance.current(tx):
        yield Headline(closure.words(tx.now))


async def _keep_watch(crowd: Crowd) -> None:
    services = crowd.services
    last: Closure | None = None

    async def look() -> None:
        nonlocal last
        before, last = last, await services.db.read(maintenance.current)
        if closure := last:
            await in_turns(list(crowd.values()), lambda session: _tell(session, closure))
        elif before:
            crowd.tell(crowd.values(), "The maintenance is off. The board is open.")

    await crowd.follow(MaintenanceChanged, lambda: services.limits.poll * (1 if last else 3), look)


def _tell(session: Session, closure: Closure) -> None:
    now, warned = session.now, session.state(Warned)
    stage = closure, sum(closure.starts_at - now <= left for left in REMINDERS)
    if closure.covers(now) and not (session.player and session.player.moderator):
        session.end(CallEnd(maintenance.REASON, closure.words(now)))
    elif warned.last != stage:
        warned.last = stage
        session.announce(closure.words(now))


HOOKS = [CHORES(_keep_watch), FOR_ALL(_headline)]
