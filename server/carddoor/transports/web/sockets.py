"""One accepted socket, which carries one request or one call.

Nothing is kept alive for a second request. So a socket has one caller even behind a proxy, and the
limits on connections bind browsers as they bind everybody else.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus

from carddoor.domain.accounts import addresses
from carddoor.terminal.bucket import Bucket
from carddoor.transports.flow_control import FlowControl, Spoken
from carddoor.transports.host import Host, Pass
from carddoor.transports.plain_call import SocketWire

# A first visit fetches a dozen files, so each counts as this much of a new connection.
FILE_WEIGHT = 0.05

_BANNED = HTTPStatus.FORBIDDEN, "The sysop has banned this address."
_TOO_MANY = HTTPStatus.TOO_MANY_REQUESTS, "Too many connections. Please try again in a minute."
_TOO_SLOW = HTTPStatus.REQUEST_TIMEOUT, "That request took too long."


class BrowserSocket(FlowControl):
    __slots__ = ("_deadline", "_refusals", "is_proxied")

    def __init__(self, host: Host, serve: Callable[[], asyncio.Protocol], refusals: Bucket) -> None:
        """`refusals` bounds how many refused sockets are kept open to be told why."""
        super().__init__(host, lambda _: _Http(serve()))
        self._refusals, self.is_proxied = refusals, False
        self._deadline: asyncio.TimerHandle | None = None

    def _pass_for(self, address: str) -> Pass | None:
        """A listed proxy stands for many callers, so its limits wait until it names this one."""
        proxies = self._host.services.site.settings.ssh.proxies
        self.is_proxied = addresses.within(address, proxies)
        self.stop_the_clock()
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(self.limits.request_time, self._time_out)
        return self._host.admission.admit(address, self.cut_off, FILE_WEIGHT, self.is_proxied)

    def readmit(self, address: str, weight: float) -> bool:
        """Counts the socket against the caller whom its request names, if they are let in."""
        self._host.admission.left(self.admitted)
        if admitted := self._host.admission.admit(address, self.cut_off, weight):
            self.admitted = admitted
        return admitted is not None

    def why_refused(self, address: str) -> tuple[HTTPStatus, str]:
        return _BANNED if self._host.admission.is_banned(address) else _TOO_MANY

    def _turn_away(self, address: str) -> None:
        if self._refusals.afford(1):
            self._answer(*self.why_refused(address))
        else:
            self.transport.abort()

    def _time_out(self) -> None:
        if self._spoken:
            self._write_answer(*_TOO_SLOW)
            self.cut_off("its request took too long")

    def _answer(self, status: HTTPStatus, words: str) -> None:
        self._write_answer(status, words)
        SocketWire(self).close()

    def _write_answer(self, status: HTTPStatus, words: str) -> None:
        """This is for the times when aiohttp has no request to answer."""
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
        kind = f"Content-Type: text/plain\r\nContent-Length: {len(words)}\r\n"
        if not self.transport.is_closing():
            self.transport.write(f"{head}{kind}\r\n{words}".encode())

    def stop_the_clock(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_the_clock()
        super().connection_lost(exc)


class _Http(Spoken):
    """Gives aiohttp's protocol the one method that it lacks."""

    def __init__(self, protocol: asyncio.Protocol) -> None:
        self._protocol = protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._protocol.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._protocol.data_received(data)

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.connection_lost(exc)

    def abort(self) -> None:
        """aiohttp acts on a request in a later turn, by when it knows that the socket has gone."""
