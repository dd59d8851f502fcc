"""Topics, and who hears them.

What must not be lost is a row. An event only says "look now", or carries something fleeting, so
whoever follows a topic also looks now and then without being told.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from typing import Any, NamedTuple, Protocol

from carddoor.bus.wakeup import Wakeup

log = logging.getLogger(__name__)

LARGEST = 7_900  # bytes of JSON in one event, which is what PostgreSQL's NOTIFY can carry


class Event(NamedTuple):
    topic: str
    data: Any = None  # anything that JSON can hold


class Link(Protocol):
    """The way to the board's other processes. A message is one line of ASCII, without its end."""

    def send(self, messages: list[str]) -> None:
        """To every process but this one. From any thread; it neither waits nor fails."""

    def listening(self, receive: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        """Calls `receive` on the event loop, in each sender's order."""

    def close(self) -> None: ...


class Bus:
    """One process's end. Any process can publish; one with an event loop can listen."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._loop: asyncio.AbstractEventLoop | None = None
        self._handlers: dict[str, dict[object, Callable[[Any], object]]] = {}
        self._outbox: list[str] = []

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        try:
            async with self.link.listening(self._receive):
                yield
        finally:
            self._loop = None

    @contextmanager
    def subscribed(self, topic: str, handler: Callable[[Any], object]) -> Iterator[None]:
        """The handler gets each event's data, on the event loop. It must not change it."""
        handlers, key = self._handlers.setdefault(topic, {}), object()
        handlers[key] = handler
        try:
            yield
        finally:
            del handlers[key]
            if not handlers:
                del self._handlers[topic]

    @contextmanager
    def following(self, topic: str) -> Iterator[Wakeup]:
        """For rows. Within the block: read them, `await wakeup.wait(poll)`, and read again."""
        wakeup = Wakeup()
        with self.subscribed(topic, lambda _: wakeup.set()):
            yield wakeup

    def publish(self, topic: str, data: Any = None) -> None:
        """From the event loop. It goes out once the present key has been answered."""
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._empty_outbox)
        self._outbox += _encoded([Event(topic, data)])

    def publish_committed(self, events: Iterable[Event]) -> None:
        """From any thread, for a transaction that has committed."""
        if messages := _encoded(events):
            self.link.send(messages)
            if loop := self._loop:
                with suppress(RuntimeError):  # it has just closed
                    loop.call_soon_threadsafe(self._receive_all, messages)

    def _empty_outbox(self) -> None:
        messages, self._outbox = self._outbox, []
        self.link.send(messages)
        self._receive_all(messages)

    def _receive_all(self, messages: list[str]) -> None:
        for message in messages:
            self._receive(message)

    def _receive(self, message: str) -> None:
        # Our own events go through JSON too, so that nothing works in one process only.
        topic, _, text = message.partition(" ")
        if not (handlers := self._handlers.get(topic)):
            return
        data = json.loads(text)
        for key in list(handlers):
            try:
                if handler := handlers.get(key):  # an earlier one may have ended its subscription
                    handler(data)
            except Exception:
                log.exception("Fault in a subscriber to %s", topic)


def _encoded(events: Iterable[Event]) -> list[str]:
    """A topic is one word of ASCII. An event that is too large is lost, like any other may be."""
    messages = (f"{topic} {json.dumps(data, separators=(',', ':'))}" for topic, data in events)
    return [message for message in messages if len(message) <= LARGEST]
