"""Stands between a socket and the protocol spoken on it, for every listener: asyncssh, for one,
takes input as fast as it comes and buffers output without limit.

A caller has one allowance, in bytes. Work that is dearer than its packet is priced in bytes too,
and whoever is in debt is not read from until it is paid: their input waits in the kernel.
"""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

from carddoor.domain.accounts import addresses
from carddoor.domain.accounts.boards import Board
from carddoor.terminal.bucket import Bucket
from carddoor.transports import proxy_header
from carddoor.transports.descriptors import queued_in_kernel
from carddoor.transports.host import Host, Pass

# A held key is some 3 KB a second once it is wrapped in SSH.
READ_RATE, READ_BURST = 8 * 1024, 128 * 1024  # bytes a second, and bytes
BYTES_TO_ONE = 8  # of output cost as much as a byte of input: a key can ask for a whole screen

# One read is all handled before anyone else's, so it is small. Reads never overlap.
_BUFFER = memoryview(bytearray(1024))


class Spoken(Protocol):
    """A protocol, made once its caller has been admitted."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None: ...

    def data_received(self, data: bytes) -> None: ...

    def eof_received(self) -> bool | None: ...

    def connection_lost(self, exc: Exception | None) -> None: ...

    def abort(self) -> None:
        """Stops at once, without handling the rest of what has been read."""


class FlowControl(asyncio.BufferedProtocol):
    __slots__ = (
        *("_allowance", "_connect", "_header", "_header_timer", "_host", "_peer", "_spoken"),
        *("admitted", "callers", "has_heard_all", "limits", "transport"),
    )

    admitted: Pass  # a caller who is refused gets no further than `_admit`

    def __init__(self, host: Host, connect: Callable[["FlowControl"], Spoken]) -> None:
        self._host, self._connect, self.limits = host, connect, host.services.limits
        self._allowance = Bucket(READ_RATE, READ_BURST)
        self._spoken: Spoken | None = None
        self._header: bytes | None = None  # what has come so far, while one may yet come
        self._header_timer: asyncio.TimerHandle | None = None
        self.has_heard_all = False  # the caller has closed their half
        self.callers = 1  # a member board's tunnel has an allowance for each that it carries

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        if not (peer := transport.get_extra_info("peername")):  # they have gone already
            return self.transport.abort()
        self._peer = str(addresses.parse(peer[0]))
        if not addresses.within(self._peer, self._host.services.site.settings.ssh.proxies):
            return self._admit(self._peer)
        self._header = b""
        return self._wait_for_header()

    def _wait_for_header(self) -> None:
        self._stop_header_timer()
        loop = asyncio.get_running_loop()
        self._header_timer = loop.call_later(self.limits.proxy_header, self._header_is_late)

    def _read_header(self, start: bytes) -> None:
        try:
            found = proxy_header.split(start)
        except ValueError:
            return self._refuse_header("garbled")
        if found:
            return self._go_on_after_header(found)
        if not self._header:
            self._wait_for_header()  # which has as long again to finish
        self._header = start
        return None

    def _header_is_late(self) -> None:
        if not self._header:
            # This may be a direct caller who waits for us to speak first. But some balancers send
            # their header only with the caller's first bytes, so it is still looked for.
            self._admit(self._peer)
        elif proxy_header.has_begun(self._header):
            self._refuse_header("not finished")
        else:
            self._go_on_after_header(proxy_header.ProxyHeader(None, self._header))

    def _go_on_after_header(self, found: proxy_header.ProxyHeader) -> None:
        self._stop_header_timer()
        self._header = None
        if found.address or not self._spoken:
            self._admit(found.address or self._peer)
        if not self.transport.is_closing():
            self._pass_on(found.rest)

    def _refuse_header(self, fault: str) -> None:
        self._host.admission.note("Refused %s: its PROXY header is %s", self._peer, fault)
        self.transport.abort()

    def _stop_header_timer(self) -> None:
        if self._header_timer:
            self._header_timer.cancel()
            self._header_timer = None

    def _admit(self, address: str) -> None:
        """Asks for admission. A second call replaces the balancer's address with the caller's."""
        if self._spoken:
            self._host.admission.left(self.admitted)
        if not (admitted := self._pass_for(address)):
            return self._turn_away(address)
        self.admitted = admitted
        if not self._spoken:
            self.transport.set_write_buffer_limits(self.limits.unsent)
            self._spoken = self._connect(self)
            self._spoken.connection_made(self.transport)
        return None

    def _pass_for(self, address: str) -> Pass | None:
        return self._host.admission.admit(address, self.cut_off)

    def _turn_away(self, address: str) -> None:
        self.transport.abort()

    @property
    def out_of_service(self) -> str | None:
        return self._host.services.out_of_service

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(_BUFFER[:nbytes])
        if self._header is None:
            self._pass_on(data)
        else:
            self._read_header(self._header + data)

    def _pass_on(self, data: bytes) -> None:
        if self._spoken and data:
            self._spoken.data_received(data)
            self.charge(len(data))

    def charge(self, cost: int) -> None:
        """Count some bytes, or work that is worth as many, against the caller and their address."""
        debt = self._allowance.spend(cost / self.callers)
        if shared := self.admitted.allowance:
            debt = max(debt, shared.spend(cost))
        if debt and self.transport.is_reading():
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(debt, self.transport.resume_reading)

    def belongs_to(self, board: Board) -> bool:
        """Counts this connection against a board, not its address. False if the board is full."""
        if admitted := self._host.admission.admit_for_board(self.admitted, board):
            self.admitted = admitted
        return admitted is not None

    def backlog(self) -> int:
        """Returns the number of bytes that were written and have not reached the caller."""
        socket = self.transport.get_extra_info("socket")
        in_kernel = queued_in_kernel(socket.fileno()) if socket else 0
        return self.transport.get_write_buffer_size() + in_kernel

    def pause_writing(self) -> None:
        self.cut_off("it stopped reading")

    def cut_off(self, why: str) -> None:
        if self._spoken and not self.transport.is_closing():
            self._host.admission.note("Cut off %s: %s", self.admitted.address, why)
            self.transport.abort()
            self._spoken.abort()

    def eof_received(self) -> bool | None:
        self.has_heard_all = True
        return self._spoken.eof_received() if self._spoken else None

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_header_timer()
        spoken, self._spoken = self._spoken, None  # or the two would be a cycle
        if spoken:
            self._host.admission.left(self.admitted)
            spoken.connection_lost(exc)
