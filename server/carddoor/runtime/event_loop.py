"""The server's event loop, whose turns stay short however many keys are waiting.

asyncio reads every socket that is ready before it does anything else. A deal takes three turns of
the loop, and renewing the lease four, so in a rush each would wait for the whole queue many times.
"""

import asyncio
import select
import selectors
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

SOCKETS_A_TURN = 4


class _FewAtATime:
    """An epoll object that reports only a few sockets. The kernel keeps the rest in order."""

    def __init__(self) -> None:
        self._epoll = select.epoll()

    def poll(self, timeout: float, most: int) -> list[tuple[int, int]]:
        return self._epoll.poll(timeout, min(most, SOCKETS_A_TURN))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._epoll, name)


def new_loop() -> asyncio.AbstractEventLoop:
    if not hasattr(selectors, "EpollSelector"):  # it is Linux's
        return asyncio.new_event_loop()

    class Selector(selectors.EpollSelector):
        _selector_cls = _FewAtATime

    return asyncio.SelectorEventLoop(Selector())


@contextmanager
def on_signals(numbers: Iterable[int], callback: Callable[[], None]) -> Iterator[None]:
    """Handles signals without `add_signal_handler`, which loses them when its pipe is full."""
    loop = asyncio.get_running_loop()
    with ExitStack() as stack:
        for number in numbers:
            before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
            stack.callback(signal.signal, number, before)
        yield
