"""What RLogin and Telnet share: a call over bare bytes, which begins with a greeting."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from carddoor.app.caller import Caller
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.terminal.connection import Connection, HangUp
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.transports.flow_control import BYTES_TO_ONE, FlowControl
from carddoor.transports.host import CallHandle, Host

log = logging.getLogger(__name__)

MOST_UNREAD = 4096  # bytes that may come before there is a terminal to type them at


class Wire(Protocol):
    """A socket, or a channel of a member board's tunnel."""

    def write(self, data: bytes) -> None: ...

    def backlog(self) -> int: ...

    def close(self) -> None:
        """Closes the wire once what has been written is sent."""


class SocketWire:
    def __init__(self, flow_control: FlowControl) -> None:
        self._flow_control, self._transport = flow_control, flow_control.transport
        self.backlog = flow_control.backlog
        self._is_open = True

    def write(self, data: bytes) -> None:
        if self._is_open and not self._transport.is_closing():
            self._flow_control.charge(len(data) // BYTES_TO_ONE)
            self._transport.write(data)

    def close(self) -> None:
        """Closes our half first, since a full close with unread input could lose the goodbye."""
        self._is_open, transport = False, self._transport
        with suppress(OSError):
            (transport.close if self._flow_control.has_heard_all else transport.write_eof)()
        asyncio.get_running_loop().call_later(self._flow_control.limits.linger, transport.abort)


class PlainCall(ABC):
    """One RLogin or Telnet call, which is fed by `FlowControl` or by a tunnel's channel."""

    def __init__(self, host: Host, flow_control: FlowControl, wire: Wire) -> None:
        self.host, self.flow_control, self.wire = host, flow_control, wire
        self.services, self.limits = host.services, host.services.limits
        self.unread = b""  # until there is a connection
        self._unheeded = 0  # bytes that came with no terminal to count them, keys or not
        self.size = FULL
        self.connection: Connection | None = None
        self._call: CallHandle | None = None
        self._heard = asyncio.Event()
        self._has_ended_input = self._is_over = False

    @property
    def address(self) -> str:
        """The caller's address, which a balancer may reveal as late as with their first bytes."""
        return self.flow_control.admitted.address

    @abstractmethod
    async def greet(self) -> Caller:
        """Find out who is calling, and call `open_terminal`. Raises Refusal or HangUp."""

    @abstractmethod
    def decode(self, data: bytes) -> bytes:
        """Takes the protocol's own messages out of the input, and returns the rest."""

    async def see_off(self) -> None:  # noqa: B027
        """Runs after the goodbye has been written, and before the wire is closed."""

    def connection_made(self, transport: object = None) -> None:
        self.finished = asyncio.create_task(self._attend())

    async def _attend(self) -> None:
        try:
            if caller := await self._greeted():
                assert self.connection
                self._call = self.host.connect(self.connection, caller)
                await asyncio.shield(self._call.finished)
            await self.see_off()
        except (HangUp, TimeoutError):
            pass
        except Exception:
            log.exception("Fault in a call from %s", self.address)
        finally:
            self._is_over = True
            self.wire.close()

    async def _greeted(self) -> Caller | None:
        try:
            async with asyncio.timeout(self.limits.login_time):
                return await self.greet()
        except TimeoutError:
            self.host.admission.note("Cut off %s: it took too long to sign in", self.address)
            raise
        except Refusal as refusal:
            self.host.admission.note("Refused %s: %s", self.address, refusal)
            self.wire.write(printable(str(refusal)).encode("ascii", "replace") + b"\r\n")
            return None

    def open_terminal(self, profile: Profile) -> Connection:
        self.connection = connection = Connection(
            self.wire.write,
            profile,
            self.size,
            pacing=self.limits.pacing,
            backlog=self.wire.backlog,
        )
        connection.on_flood = self._give_up
        connection.receive(self.unread)
        self.unread = b""
        if self._has_ended_input:
            connection.end_of_input()
        return connection

    def resize(self, size: Size) -> None:
        self.size = size
        if self.connection:
            self.connection.resize(size)

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Waits for a condition, checked as bytes come. False if the time or the input runs out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (condition() or self._has_ended_input):
                    self._heard.clear()
                    await self._heard.wait()
        return bool(condition())

    def data_received(self, data: bytes) -> None:
        if self._is_over:
            return
        if self.connection and not (self._call and self._call.finished.done()):
            self.connection.receive(self.decode(data), sent=len(data))
        elif self._unheeded < MOST_UNREAD:
            self._unheeded += len(data)
            self.unread += self.decode(data)
        else:
            self._give_up()
        self._heard.set()

    def _give_up(self) -> None:
        self.host.admission.note("Cut off %s: too much input", self.address)
        self.abort()

    def eof_received(self) -> bool:
        self._has_ended_input = True
        self._heard.set()
        if self.connection and not self._is_over:
            self.connection.end_of_input()
        return not self._is_over  # there is more to write

    def abort(self) -> None:
        self._is_over = True
        if self._call:
            self._call.drop()
        self.finished.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        self.abort()
