"""The processes of one machine are linked by Unix sockets, which lie beside the database.

There is no broker to start or to lose. A sender writes to every socket that it finds there.
"""

import asyncio
import logging
import os
import secrets
import socket
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

from carddoor.shared_files import share_like

log = logging.getLogger(__name__)

PREFIX = ".bus-"
LONGEST_ADDRESS = 100  # bytes; the kernel's limit is 104 or 108, far less than a path's
BACKLOG = 128
COARSEST_TICK = 2  # seconds


class SocketLink:
    def __init__(self, database: Path) -> None:
        self._database, self._directory = database, database.parent
        self._name = PREFIX + secrets.token_hex(6)
        self._peers: dict[str, socket.socket] = {}
        self._others: set[str] = set()
        self._listed_as_of: float | None = None  # the directory's time of change
        self._sending = threading.Lock()

    def send(self, messages: list[str]) -> None:
        data = "".join(f"{message}\n" for message in messages).encode()
        with self._sending, suppress(OSError):
            changed_at = self._directory.stat().st_mtime
            if changed_at != self._listed_as_of:
                self._list_others()
                # Another change in the same tick of the file system's clock would not show.
                self._listed_as_of = (
                    changed_at if time.time() > changed_at + COARSEST_TICK else None
                )
            for name in self._others:
                self._send_to(name, data)

    def _list_others(self) -> None:
        names = {name for name in os.listdir(self._directory) if name.startswith(PREFIX)}  # noqa: PTH208
        for name in self._peers.keys() - names:
            self._peers.pop(name).close()
        self._others = names - {self._name}

    def _send_to(self, name: str, data: bytes) -> None:
        try:
            peer = self._peers.get(name) or self._connect(name)
            if peer.send(data) == len(data):
                return
        except BlockingIOError:  # it is far behind, and its poll will have to do
            return
        except ConnectionRefusedError:  # it was killed, and has left its socket
            with suppress(OSError):
                (self._directory / name).unlink()
        except OSError as error:
            log.debug("Cannot reach %s: %s", name, error)
        # Half a line must not run into the next, so the next goes down a new connection.
        if broken := self._peers.pop(name, None):
            broken.close()

    def _connect(self, name: str) -> socket.socket:
        peer = socket.socket(socket.AF_UNIX)
        try:
            peer.setblocking(False)
            with _address_of(self._directory / name) as address:
                peer.connect(address)
        except OSError:
            peer.close()
            raise
        self._peers[name] = peer
        return peer

    @asynccontextmanager
    async def listening(self, receive: Callable[[str], None]) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            senders: set[asyncio.BaseTransport] = set()
            stack.callback(_close_all, senders)
            try:
                listener = stack.enter_context(self._bound())
            except OSError as error:
                log.warning(
                    "Cannot make a socket in %s (%s), so news from other processes will be slower",
                    self._directory,
                    error.strerror,
                )
            else:
                server = await asyncio.get_running_loop().create_server(
                    lambda: _Lines(receive, senders), sock=listener, backlog=BACKLOG
                )
                stack.callback(server.close)
            yield

    @contextmanager
    def _bound(self) -> Iterator[socket.socket]:
        """Binds under a draft name, since a socket that is not listening is cleared as dead."""
        path = self._directory / self._name
        draft = path.with_name(f".new{path.name}")
        with socket.socket(socket.AF_UNIX) as listener:
            try:
                with _address_of(draft) as address:
                    listener.bind(address)
                share_like(self._database, draft)
                listener.listen(BACKLOG)
                draft.rename(path)
                yield listener
            finally:
                for each in (draft, path):
                    with suppress(OSError):
                        each.unlink()

    def close(self) -> None:
        with self._sending:
            while self._peers:
                self._peers.popitem()[1].close()


def _close_all(transports: set[asyncio.BaseTransport]) -> None:
    for transport in transports:
        transport.close()


class _Lines(asyncio.Protocol):
    def __init__(self, receive: Callable[[str], None], senders: set[asyncio.BaseTransport]) -> None:
        self._receive, self._senders, self._rest = receive, senders, ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport
        self._senders.add(transport)

    def data_received(self, data: bytes) -> None:
        *lines, self._rest = (self._rest + data.decode()).split("\n")
        for line in lines:
            self._receive(line)

    def connection_lost(self, exc: Exception | None) -> None:
        self._senders.discard(self._transport)


@contextmanager
def _address_of(path: Path) -> Iterator[str]:
    """Gives a name for the path that is short enough for a socket, while the block lasts."""
    if len(bytes(path)) <= LONGEST_ADDRESS:
        yield str(path)
        return
    with tempfile.TemporaryDirectory() as scratch:
        shortcut = Path(scratch, "d")
        shortcut.symlink_to(path.parent)
        yield str(shortcut / path.name)
