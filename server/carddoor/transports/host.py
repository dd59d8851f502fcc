"""What a listening transport asks of the server. It hands over a connection and a caller.

A listener is one function of type `Listener`, and a line in runtime/listening.py.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.domain.accounts.boards import Board
from carddoor.terminal.bucket import Bucket
from carddoor.terminal.connection import Connection


@dataclass(frozen=True, eq=False, slots=True)
class Pass:
    """One admitted socket."""

    address: str
    source: str | None  # what it is counted under; None if it is trusted
    allowance: Bucket | None  # of bytes, shared with the others from its source
    cut_off: Callable[[str], None]  # told why


class Admitter(Protocol):
    """Enforces bans and the limits on addresses and sockets. All listeners share one."""

    def admit(
        self,
        address: str,
        cut_off: Callable[[str], None],
        weight: float = 1,
        is_proxy: bool = False,
    ) -> Pass | None:
        """Admits a socket that was just accepted, or returns None if it must be closed.

        `weight` is how much of a new connection this counts as. A proxy that has yet to name its
        caller is spared the limits on an address.
        """

    def is_banned(self, address: str) -> bool: ...

    def signed_in(self, admitted: Pass) -> None: ...

    def admit_for_board(self, admitted: Pass, board: Board) -> Pass | None:
        """Exchanges a pass for a member board's, or returns None if it has too many."""

    def left(self, admitted: Pass) -> None: ...

    def note(self, message: str, *args: object) -> None:
        """Log what a stranger can cause at will, without letting them fill the log."""


class Reply(NamedTuple):
    """What is left to send when a call is over: a command's output, and its exit status."""

    lines: Sequence[str] = ()
    status: int = 0
    file: bytes = b""  # sent as it is


class CallHandle(NamedTuple):
    finished: asyncio.Task[Reply]  # never raises; do not cancel it
    drop: Callable[[], None]  # for when the caller has gone


class Host(Protocol):
    @property
    def services(self) -> Services: ...

    @property
    def admission(self) -> Admitter: ...

    def connect(self, connection: Connection, caller: Caller, command: str = "") -> CallHandle:
        """Starts a call, or answers a `command` as it was typed after `ssh HOST`."""


# Called once in each worker. What it returns makes the protocol for each accepted socket.
Listener = Callable[[Host], Callable[[], asyncio.BaseProtocol]]
