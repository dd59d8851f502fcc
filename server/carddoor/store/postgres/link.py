"""The link between the processes of every host: LISTEN and NOTIFY."""

import asyncio
import logging
import secrets
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from itertools import count

import psycopg

from carddoor.store.postgres.address import SESSION, Address, Driver, cause_of

log = logging.getLogger(__name__)

CHANNEL = "carddoor"
ROOM = 7_950  # bytes of messages in one notification, which with its heading must be under 8,000
MOST_WAITING = 5_000  # messages; past that, the oldest are lost
RECONNECT = 0.5  # seconds


class NotifyLink:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._name, self._numbers = secrets.token_hex(6), count()
        self._waiting: deque[str] = deque(maxlen=MOST_WAITING)
        self._is_due = threading.Lock()  # held from the asking for a sending until its start
        self._sender = ThreadPoolExecutor(1, "notify")
        self._connection: Driver | None = None

    def send(self, messages: list[str]) -> None:
        self._waiting.extend(messages)
        if self._is_due.acquire(blocking=False):
            with suppress(RuntimeError):  # it has been closed
                self._sender.submit(self._send_waiting)

    def _send_waiting(self) -> None:
        self._is_due.release()
        if not (payloads := list(self._payloads())):
            return
        # The first try may only find that the server has restarted since the last.
        for _ in range(2 if self._connection else 1):
            try:
                if self._connection is None:
                    self._connection = self._address.connect()
                    self._connection.execute("SET synchronous_commit = off")
                self._connection.execute(
                    "SELECT pg_notify(%s, each) FROM unnest(%s::text[]) AS each",
                    [CHANNEL, payloads],
                )
                return
            except psycopg.Error as error:
                log.debug("Cannot notify: %s", cause_of(error))
                self._disconnect()

    def _payloads(self) -> Iterator[str]:
        """Packs waiting messages into notifications, numbered so that none is taken for a
        repeat."""
        while self._waiting:
            lines = [self._waiting.popleft()]
            size = len(lines[0])
            while self._waiting and (size := size + 1 + len(self._waiting[0])) <= ROOM:
                lines.append(self._waiting.popleft())
            yield "\n".join([f"{self._name} {next(self._numbers)}", *lines])

    @asynccontextmanager
    async def listening(self, receive: Callable[[str], None]) -> AsyncIterator[None]:
        tried = asyncio.Event()
        listener = asyncio.create_task(self._listen_for_ever(receive, tried))
        try:
            await tried.wait()
            yield
        finally:
            listener.cancel()
            await asyncio.wait([listener])

    async def _listen_for_ever(self, receive: Callable[[str], None], tried: asyncio.Event) -> None:
        while True:
            try:
                await self._listen(receive, tried)
            except psycopg.Error as error:
                log.debug("Cannot listen: %s", cause_of(error))
            finally:
                tried.set()
            await asyncio.sleep(RECONNECT)

    async def _listen(self, receive: Callable[[str], None], tried: asyncio.Event) -> None:
        connect = psycopg.AsyncConnection.connect
        async with await connect(autocommit=True, **self._address.parameters) as connection:
            await connection.execute(f"{SESSION}; LISTEN {CHANNEL}")
            tried.set()
            async for notification in connection.notifies():
                heading, *messages = notification.payload.split("\n")
                if not heading.startswith(self._name):
                    for message in messages:
                        receive(message)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def close(self) -> None:
        """Sends what is waiting first, since `cardsysop` exits as soon as it has committed."""
        self._sender.shutdown()
        self._disconnect()
