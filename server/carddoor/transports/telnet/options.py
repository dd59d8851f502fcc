"""Agreeing on Telnet's options: we echo, keys come one at a time, and all eight bits count."""

from collections import Counter
from collections.abc import Callable

from carddoor.terminal.profile import Size
from carddoor.transports.telnet_commands import (
    DO,
    DONT,
    IAC,
    SB,
    SE,
    WILL,
    WINDOW_SIZE,
    WONT,
    TelnetCommands,
    window_size,
)

BINARY, ECHO, NO_GO_AHEAD, TERMINAL_TYPE = 0, 1, 3, 24
_IS, _SEND = b"\0", 1

_WANTED = (
    *((WILL, option) for option in (ECHO, NO_GO_AHEAD, BINARY)),
    *((DO, option) for option in (NO_GO_AHEAD, BINARY, TERMINAL_TYPE, WINDOW_SIZE)),
)
# For each verb of the caller's: how we agree to that option, and how we decline it.
_REPLIES = {DO: (WILL, WONT), DONT: (WILL, WONT), WILL: (DO, DONT), WONT: (DO, DONT)}
_MOST_REPLIES = 8  # about one option: a client that answers every answer would flip it for ever


class Options:
    """Negotiates options. It never answers an answer, so the two ends cannot loop for ever."""

    def __init__(self, write: Callable[[bytes], None], resize: Callable[[Size], None]) -> None:
        self._write, self._resize = write, resize
        self.term = ""
        self.awaited = {TERMINAL_TYPE, WINDOW_SIZE}  # neither told nor declined yet
        self._asked, self._agreed = set(_WANTED), set[tuple[int, int]]()
        self._replies = Counter[tuple[int, int]]()
        commands = TelnetCommands()
        commands.on_option, commands.on_subnegotiation = self._negotiate, self._told
        self.feed = commands.feed

    def ask(self) -> None:
        self._write(b"".join(bytes([IAC, *request]) for request in _WANTED))

    def _negotiate(self, verb: int, option: int) -> None:
        yes, no = _REPLIES[verb]
        ours, is_offered = (yes, option), verb in (DO, WILL)
        is_answer, was_on = ours in self._asked, ours in self._agreed
        is_on = is_offered and ours in _WANTED
        self._asked.discard(ours)
        (self._agreed.add if is_on else self._agreed.discard)(ours)
        if not is_answer and is_offered != was_on and self._replies[ours] < _MOST_REPLIES:
            self._replies[ours] += 1
            self._write(bytes([IAC, yes if is_on else no, option]))
        if verb == WONT:
            self.awaited.discard(option)
        elif (verb, option) == (WILL, TERMINAL_TYPE) and not was_on:
            self._write(bytes([IAC, SB, TERMINAL_TYPE, _SEND, IAC, SE]))

    def _told(self, option: int, data: bytes) -> None:
        self.awaited.discard(option)
        if size := window_size(option, data):
            self._resize(size)
        elif option == TERMINAL_TYPE and data.startswith(_IS):
            self.term = data[1:65].decode("ascii", "replace")
