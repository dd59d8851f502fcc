"""Stands between a socket and asyncssh, which takes input as fast as it comes and buffers
output without limit.

A caller has one allowance, in bytes. Work that is dearer than its packet is priced in bytes too,
and whoever is in debt is not read from until it is paid: their input waits in the kernel.
"""

import asyncio
from collections.abc import Callable
from typing import cast

from asyncssh import SSHServerConnection

from carddoor.domain.accounts import addresses
from carddoor.terminal.bucket import Bucket
from carddoor.transports.host import Admitter, Pass

# A held key is some 3 KB a second once it is wrapped in SSH.
READ_RATE, READ_BURST = 8 * 1024, 128 * 1024  # bytes a second, and bytes
MOST_UNSENT = 256 * 1024  # bytes; some forty whole screens

# One read is all handled before anyone else's, so it is small. Reads never overlap.
_BUFFER = memoryview(bytearray(1024))


class FlowControl(asyncio.BufferedProtocol):
    __slots__ = ("_admission", "_allowance", "_connect", "_connection", "admitted", "transport")

    admitted: Pass  # a caller who is refused gets no further than `connection_made`

    def __init__(
        self, admission: Admitter, connect: Callable[["FlowControl"], SSHServerConnection]
    ) -> None:
        self._admission, self._connect = admission, connect
        self._allowance = Bucket(READ_RATE, READ_BURST)
        self._connection: SSHServerConnection | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")  # None if they have gone already
        admitted = peer and self._admission.admit(str(addresses.parse(peer[0])), self.cut_off)
        if not admitted:
            self.transport.abort()
            return
        self.admitted = admitted
        self.transport.set_write_buffer_limits(MOST_UNSENT)
        self._connection = self._connect(self)
        self._connection.set_extra_info(flow_control=self)
        self._connection.connection_made(transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        if self._connection:
            self._connection.data_received(bytes(_BUFFER[:nbytes]))
            self.charge(nbytes)

    def charge(self, cost: int) -> None:
        """Count some bytes, or work that is worth as many, against the caller and their address."""
        debt = self._allowance.spend(cost)
        if shared := self.admitted.allowance:
            debt = max(debt, shared.spend(cost))
        if debt and self.transport.is_reading():
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(debt, self.transport.resume_reading)

    def pause_writing(self) -> None:
        self.cut_off("it stopped reading")

    def cut_off(self, why: str) -> None:
        if self._connection and not self.transport.is_closing():
            self._admission.note("Cut off %s: %s", self.admitted.address, why)
            self.transport.abort()
            self._connection.abort()  # or it would go on through the packets that it has read

    def connection_lost(self, exc: Exception | None) -> None:
        if self._connection:
            self._admission.left(self.admitted)
            self._connection.connection_lost(exc)
