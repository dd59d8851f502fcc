"""An effect in progress: frames that are laid over a screen in turn, within a budget of bytes."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import groupby

from carddoor.terminal.cells import Patch

FRAME_TIME = 0.05  # seconds

Repaint = Callable[[], int]  # shows `patches`, and returns the bytes that it sent


class Overlay:
    """Plays an effect over a screen. It takes no clicks, and nothing waits for it."""

    def __init__(self) -> None:
        self.patches: tuple[Patch, ...] = ()
        self._to_come: list[tuple[tuple[Patch, ...], int]] = []
        self._timer: asyncio.Handle | None = None
        self._bytes_left = 0

    def start(self, frames: Iterable[tuple[Patch, ...]], budget: int, repaint: Repaint) -> None:
        """Begins an effect with the next paint. It ends early once it has sent `budget` bytes."""
        self.stop()
        self._to_come.extend((frame, len(list(repeats))) for frame, repeats in groupby(frames))
        self._bytes_left = budget
        self._advance(repaint)

    def stop(self) -> None:
        """Ends the effect, which the next paint takes off the screen."""
        if self._timer:
            self._timer.cancel()
            self.patches, self._timer = (), None
            self._to_come.clear()

    def _advance(self, repaint: Repaint) -> None:
        if self._to_come and self._bytes_left > 0:
            self.patches, times = self._to_come.pop(0)
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(times * FRAME_TIME, self._tick, repaint)
        else:
            self.stop()

    def _tick(self, repaint: Repaint) -> None:
        self._advance(repaint)
        self._bytes_left -= repaint()
