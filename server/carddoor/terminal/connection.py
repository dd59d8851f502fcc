"""A caller's terminal: bytes in, bytes out and a description. Each transport makes one."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.terminal.bucket import Bucket
from carddoor.terminal.input.answerback import Answerback
from carddoor.terminal.input.keys import KeyDecoder
from carddoor.terminal.pacing import USUAL, Pacing
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.terminal.signals import Signals

HANG_UP_KEYS = (Keys.ControlC, Keys.ControlD)
PIECE, STALLED = 16 * 1024, 180  # bytes of long output, and the seconds that they may take to go


class HangUp(Exception):
    """The caller pressed Ctrl-C or Ctrl-D, or their input ended."""


def _nobody() -> None:
    """Stands in for a listener until there is one."""


async def in_pieces(data: bytes, backlog: Callable[[], int]) -> AsyncIterator[bytes]:
    """Yields long output only as fast as it is read, since a caller who lags far is cut off."""
    for start in range(0, len(data), PIECE):
        yield data[start : start + PIECE]
        give_up = time.monotonic() + STALLED
        while await asyncio.sleep(0.01, backlog() > PIECE):
            if time.monotonic() > give_up:
                raise HangUp


class KeyTimer:
    """Times how long a key waits for its answer. Of keys that share one, the first is timed."""

    __slots__ = ("_observe", "_since")

    def __init__(self, observe: Callable[[float], None]) -> None:
        self._observe, self._since = observe, 0.0

    def pressed(self) -> None:
        self._since = self._since or time.monotonic()

    def answered(self) -> None:
        if self._since:
            self._observe(time.monotonic() - self._since)
            self._since = 0.0


class Connection:
    def __init__(
        self,
        write: Callable[[bytes], None],
        profile: Profile,
        size: Size = FULL,
        *,
        is_terminal: bool = True,
        pacing: Pacing = USUAL,
        backlog: Callable[[], int] = lambda: 0,
        signals: Signals | None = None,
    ) -> None:
        """`backlog` gives the bytes that were written and have not reached the caller yet."""
        self._write, self._backlog = write, backlog
        self.signals = signals  # if the terminal takes them
        self.natural_profile = profile  # before the player's own choices
        self.size, self.pacing = size, pacing
        self.is_terminal = is_terminal  # if not, the caller's side echoes and edits lines
        self.keys: deque[KeyPress] = deque()
        self.arrivals = 0  # goes up with each packet of keys, which is how idleness is seen
        self.on_keys: Callable[[], None] = _nobody
        self.on_resize: Callable[[], None] = _nobody  # also when the profile changes by itself
        self.on_flood: Callable[[], None] = _nobody
        self.key_timer: KeyTimer | None = None  # with metrics on
        self.flooded = self._is_closed = False
        self.slow_until = 0.0  # by the monotonic clock; infinite for a line known to be slow
        self._decoder = KeyDecoder()
        self._answerback: Answerback | None = None
        self._allowance = Bucket(pacing.input_rate, pacing.input_burst)
        self._requests = Bucket(pacing.request_rate, pacing.request_burst)
        self._waiting_for_rest: asyncio.TimerHandle | None = None
        self.adopt(profile)

    def adopt(self, profile: Profile) -> None:
        if self.signals:  # its characters are known, and a choice made for another's would not show
            profile = replace(profile, charset=self.natural_profile.charset)
        if profile.charset == "cp437" and self.is_terminal and not profile.draws_suits:
            self._answerback = self._answerback or Answerback(self._stop_sending_suits)
            if self._answerback.is_found:
                profile = replace(profile, suit_letters=True)
        self.profile = profile
        self._decoder.set_encoding("cp437" if profile.charset == "cp437" else "utf-8")
        self._decoder.from_bbs_terminal = profile.ansi and not profile.modern

    def _stop_sending_suits(self) -> None:
        self.adopt(self.profile)
        self.on_resize()

    def write(self, data: bytes) -> None:
        self._write(self._answerback.outgoing(data) if self._answerback else data)
        if self.key_timer:
            self.key_timer.answered()

    async def write_all(self, data: bytes) -> None:
        """Writes output of any length, waiting for the caller to read it. Raises HangUp."""
        async for piece in in_pieces(data, lambda: 0 if self._is_closed else self._backlog()):
            if self._is_closed:
                raise HangUp
            self.write(piece)

    def signal(self, name: str, value: object) -> bool:
        """Sends one of the signals in signals.py, and returns whether this terminal takes them."""
        if self.signals and (sequence := self.signals.tell(name, value)):
            self._write(sequence)
        return self.signals is not None

    @property
    def is_slow(self) -> bool:
        """Whether output has lately queued up. Ask before sending what could be left out."""
        now = time.monotonic()
        if self._backlog() > self.pacing.slow_backlog:
            self.slow_until = max(self.slow_until, now + self.pacing.slow_for)
        return now < self.slow_until

    def receive(self, data: bytes, sent: int = 0) -> None:
        """Decodes input. `sent` is its size before a protocol's own messages were taken out."""
        if self.flooded:
            return
        if self._allowance.spend(sent or len(data)) or len(self.keys) > self.pacing.input_burst:
            self.flooded = True
            self.keys.clear()
            self.on_flood()
            return
        self._stop_waiting()
        keys = self._decoder.feed(self._answerback.incoming(data) if self._answerback else data)
        if patience := self._decoder.patience or (self._answerback and self._answerback.patience):
            self._waiting_for_rest = asyncio.get_running_loop().call_later(patience, self._give_up)
        self._deliver(keys)

    def end_of_input(self) -> None:
        """Ends the call as if by Ctrl-D, once the keys typed ahead have been played."""
        self._stop_waiting()
        self._deliver([*self._leftovers(), KeyPress(Keys.ControlD, "")])

    async def pace(self) -> None:
        """Awaited before costly work, it makes a caller who types ahead let others go first."""
        if (debt := self._requests.spend(1)) or self.keys:
            await asyncio.sleep(debt)

    def resize(self, size: Size) -> None:
        self.size = size
        self.on_resize()

    def stop_listening(self) -> None:
        self.on_keys = self.on_resize = _nobody

    def close(self) -> None:
        self._is_closed = True
        self._stop_waiting()
        self.stop_listening()
        self.on_flood, self._answerback = _nobody, None

    def _give_up(self) -> None:
        self._deliver(self._leftovers())

    def _leftovers(self) -> list[KeyPress]:
        held = self._answerback.release() if self._answerback else b""
        return self._decoder.feed(held) + self._decoder.give_up()

    def _stop_waiting(self) -> None:
        if self._waiting_for_rest:
            self._waiting_for_rest.cancel()
            self._waiting_for_rest = None

    def _deliver(self, keys: list[KeyPress]) -> None:
        if keys:
            self.keys.extend(keys)
            self.arrivals += 1
            self.signal("title", None)  # it was there to catch their eye
            if self.key_timer:
                self.key_timer.pressed()
            self.on_keys()
