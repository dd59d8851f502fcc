"""A caller's terminal: bytes in, bytes out and a description. SSH and doors each make one."""

import asyncio
from collections import deque
from collections.abc import Callable

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.terminal.bucket import Bucket
from carddoor.terminal.keys import KeyDecoder
from carddoor.terminal.profile import FULL, Profile, Size

# Room to paste the longest public key several times, and for thirty times a held key's rate.
INPUT_BURST = 32 * 1024  # bytes, and also the most keys that may wait their turn
INPUT_RATE = 1024  # bytes a second

# Changes of screen and typed commands cost far more than moves do, so a script's are slowed.
REQUEST_BURST = 300
REQUEST_RATE = 20  # a second

HANG_UP_KEYS = (Keys.ControlC, Keys.ControlD)


class HangUp(Exception):
    """The caller pressed Ctrl-C or Ctrl-D, or their input ended."""


def _nobody() -> None:
    """Stands in for a listener until there is one."""


class Connection:
    def __init__(
        self,
        write: Callable[[bytes], None],
        profile: Profile,
        size: Size = FULL,
        *,
        is_terminal: bool = True,
    ) -> None:
        self.write = write
        self.natural_profile = profile  # before the player's own choices
        self.size = size
        self.is_terminal = is_terminal  # if not, the caller's side echoes and edits lines
        self.keys: deque[KeyPress] = deque()
        self.arrivals = 0  # goes up with each packet of keys, which is how idleness is seen
        self.on_keys: Callable[[], None] = _nobody
        self.on_resize: Callable[[], None] = _nobody
        self.on_flood: Callable[[], None] = _nobody
        self.flooded = False
        self._decoder = KeyDecoder()
        self._allowance = Bucket(INPUT_RATE, INPUT_BURST)
        self._requests = Bucket(REQUEST_RATE, REQUEST_BURST)
        self._waiting_for_rest: asyncio.TimerHandle | None = None
        self.adopt(profile)

    def adopt(self, profile: Profile) -> None:
        self.profile = profile
        self._decoder.set_encoding("cp437" if profile.charset == "cp437" else "utf-8")
        self._decoder.from_bbs_terminal = profile.ansi and not profile.modern

    def receive(self, data: bytes) -> None:
        if self.flooded:
            return
        if self._allowance.spend(len(data)) or len(self.keys) > INPUT_BURST:
            self.flooded = True
            self.keys.clear()
            self.on_flood()
            return
        self._stop_waiting()
        keys = self._decoder.feed(data)
        if patience := self._decoder.patience:
            self._waiting_for_rest = asyncio.get_running_loop().call_later(patience, self._give_up)
        self._deliver(keys)

    def end_of_input(self) -> None:
        """Keys typed ahead are still played; then the call ends as if by Ctrl-D."""
        self._stop_waiting()
        self._deliver([*self._decoder.give_up(), KeyPress(Keys.ControlD, "")])

    async def pace(self) -> None:
        """Let other callers go first. Await it before each piece of costly work."""
        await asyncio.sleep(self._requests.spend(1))

    def resize(self, size: Size) -> None:
        self.size = size
        self.on_resize()

    def stop_listening(self) -> None:
        self.on_keys = self.on_resize = _nobody

    def close(self) -> None:
        self._stop_waiting()
        self.stop_listening()
        self.on_flood = _nobody

    def _give_up(self) -> None:
        self._deliver(self._decoder.give_up())

    def _stop_waiting(self) -> None:
        if self._waiting_for_rest:
            self._waiting_for_rest.cancel()
            self._waiting_for_rest = None

    def _deliver(self, keys: list[KeyPress]) -> None:
        if keys:
            self.keys.extend(keys)
            self.arrivals += 1
            self.on_keys()
