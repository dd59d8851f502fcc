"""Defines events, and hands each to those who have subscribed to its kind.

What must not be lost is a row. An event only says "look now", or carries something fleeting, so
whoever follows one also looks now and then without being told.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from carddoor.bus.wakeup import Wakeup

log = logging.getLogger(__name__)

LARGEST = 7_900  # bytes of JSON in one event, which is what PostgreSQL's NOTIFY can carry


@dataclass(frozen=True)
class Event:
    """Each kind of event is a frozen dataclass of this, whose fields are plain JSON values."""

    @property
    def about(self) -> int | None:
        """A kind whose hearers each care for one row, such as one match, gives its id here."""
        return None


E = TypeVar("E", bound=Event)


class _Topic(NamedTuple):
    kind: type[Event]
    handlers: dict[object, Callable[[Any], object]]


class Link(Protocol):
    """A link reaches the other processes. A message is one line of ASCII, without its end."""

    def send(self, messages: list[str]) -> None:
        """Send to every other process. Any thread may call it, and it neither waits nor fails."""

    def listening(self, receive: Callable[[str], None]) -> AbstractAsyncContextManager[None]:
        """Call `receive` on the event loop for each message, in each sender's order."""

    def close(self) -> None: ...


class Bus:
    """Each process has one. Any process can publish, and one with an event loop can listen."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._loop: asyncio.AbstractEventLoop | None = None
        self._topics: dict[str, _Topic] = {}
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
    def subscribed(
        self, kind: type[E], handler: Callable[[E], object], about: int | None = None
    ) -> Iterator[None]:
        """Within the block, the handler is given each event of this kind, on the event loop."""
        name, key = _topic(kind, about), object()
        handlers = self._topics.setdefault(name, _Topic(kind, {})).handlers
        handlers[key] = handler
        try:
            yield
        finally:
            del handlers[key]
            if not handlers:
                del self._topics[name]

    @contextmanager
    def following(
        self,
        kind: type[Event],
        poll: Callable[[], float],
        about: int | None = None,
        wakeup: Wakeup | None = None,
    ) -> Iterator[AsyncIterator[bool]]:
        """Give an iterator that yields whenever the rows behind this kind of event need reading.

        That is at once, after each event, and after `poll()` seconds without one. Events that come
        during a read cause one more. The caller can cause one too, by setting its own `wakeup`.
        """
        woken = wakeup or Wakeup()
        with self.subscribed(kind, lambda _: woken.set(), about):
            yield woken.each(poll)

    def publish(self, event: Event) -> None:
        """Call this on the event loop. The event goes out once the present key is answered."""
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._empty_outbox)
        self._outbox += _encoded([event])

    def publish_committed(self, events: Iterable[Event]) -> None:
        """Send the events of a transaction that has committed. Any thread may call this."""
        if messages := _encoded(events):
            self.link.send(messages)
            if loop := self._loop:
                with suppress(RuntimeError):  # The loop has just closed.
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
        name, _, text = message.partition(" ")
        if not (topic := self._topics.get(name)):
            return
        try:
            event = topic.kind(*json.loads(text))
        except (TypeError, ValueError):
            log.exception("Cannot read an event of %s", name)
            return
        for key in list(topic.handlers):
            try:
                if handler := topic.handlers.get(key):  # An earlier one may have unsubscribed it.
                    handler(event)
            except Exception:
                log.exception("Fault in a subscriber to %s", name)


def _topic(kind: type[Event], about: int | None) -> str:
    return kind.__name__ if about is None else f"{kind.__name__}:{about}"


def _encoded(events: Iterable[Event]) -> list[str]:
    """An event that is too large is lost, as any other may be."""
    messages = (
        f"{_topic(type(event), event.about)} {json.dumps([*vars(event).values()])}"
        for event in events
    )
    return [message for message in messages if len(message) <= LARGEST]
