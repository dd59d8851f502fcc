"""Stands between a socket and asyncssh, which takes input as fast as it comes and buffers
output without limit."""

import asyncio
from collections.abc import Callable
from typing import cast

from asyncssh import SSHServerConnection

from carddoor.club import addresses
from carddoor.ssh.admission import Admission, Pass
from carddoor.terminal.bucket import Bucket

# A held key is some 3 KB a second once it is wrapped in SSH. Faster input waits in the kernel.
READ_RATE, READ_BURST = 8 * 1024, 128 * 1024  # bytes a second, and bytes
MOST_UNSENT = 256 * 1024  # bytes; some forty whole screens

# One read is all handled before anyone else's, so it is small. Reads never overlap.
_BUFFER = memoryview(bytearray(2048))


class Gate(asyncio.BufferedProtocol):
    __slots__ = ("_admission", "_allowance", "_connect", "_connection", "_transport", "admitted")

    def __init__(self, admission: Admission, connect: Callable[[], SSHServerConnection]) -> None:
        self._admission, self._connect = admission, connect
        self._allowance = Bucket(READ_RATE, READ_BURST)
        self.admitted: Pass | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if peer := transport.get_extra_info("peername"):
            address = str(addresses.parse(peer[0]))
            self.admitted = self._admission.admit(address, self._transport.abort)
        if self.admitted is None:
            self._transport.abort()
            return
        self._transport.set_write_buffer_limits(MOST_UNSENT)
        self._connection = self._connect()
        self._connection.set_extra_info(gate=self)
        self._connection.connection_made(transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        if self.admitted:
            self._connection.data_received(bytes(_BUFFER[:nbytes]))
            self.charge(nbytes)

    def charge(self, cost: int) -> None:
        """Count some bytes, or work that is worth as many, against the caller's rate."""
        if (debt := self._allowance.spend(cost)) and self._transport.is_reading():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(debt, self._transport.resume_reading)

    def pause_writing(self) -> None:
        self.cut_off("it stopped reading")

    def cut_off(self, why: str) -> None:
        if self.admitted and not self._transport.is_closing():
            self._admission.note("Cut off %s: %s", self.admitted.address, why)
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.admitted:
            self._admission.left(self.admitted)
            self._connection.connection_lost(exc)
