"""Later features add what can be done with a caller in the list of who is on."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from carddoor.app.port import UI
from carddoor.app.session import Session
from carddoor.domain.presence.roster import OnNode
from carddoor.hooks import CallHook


class CallerAct(NamedTuple):
    key: str  # It is a capital, and not M, Q, R or X.
    hint: str  # The full screen shows this word beside the key.
    said: str  # Text mode says "K and a node's number" and then this.
    flow: Callable[[UI, OnNode], Awaitable[object]]
    # Where this is false the act goes unmentioned, but its key works, so the flow can say why not.
    is_offered: Callable[[Session], object] = lambda _: True


CALLER_ACTS = CallHook[CallerAct]()

# An answer gives True once it has shown the caller's table, or False if that is not its own.
WATCH_INSTEAD = CallHook[Callable[[UI, OnNode], Awaitable[bool]]]()

Picked: TypeAlias = tuple[CallerAct | None, OnNode]  # With no act, the caller is to be watched.
