"""Telnet's commands (RFC 854), taken out of what a caller types, however the packets are cut."""

import struct
from collections.abc import Callable

from carddoor.terminal.profile import Size

SE, SB, WILL, WONT, DO, DONT, IAC = 240, *range(250, 256)
WINDOW_SIZE = 31  # RFC 1073

LONGEST_SUBNEGOTIATION = 1024  # bytes; the rest of a longer one is dropped

_FIRST_COMMAND = 236


class TelnetCommands:
    """Separates commands from keys. It sends no replies: set its callbacks to negotiate."""

    def __init__(self) -> None:
        self.on_option: Callable[[int, int], None] = lambda verb, option: None
        self.on_subnegotiation: Callable[[int, bytes], None] = lambda option, data: None
        self._command = 0  # IAC, or the verb after it, while the next byte belongs to it
        self._subnegotiation: bytearray | None = None

    def feed(self, data: bytes) -> bytes:
        """Passes any commands in the data to the callbacks, and returns the keys that remain."""
        if not self._command and self._subnegotiation is None and IAC not in data:
            return data
        typed = bytearray()
        for byte in data:
            command, self._command = self._command, 0
            if command in (WILL, WONT, DO, DONT):
                self.on_option(command, byte)
            elif command and _FIRST_COMMAND <= byte < IAC:
                self._obey(byte)
            elif byte == IAC and not command:
                self._command = IAC
            elif self._subnegotiation is None:
                typed.append(byte)
            elif len(self._subnegotiation) < LONGEST_SUBNEGOTIATION:
                self._subnegotiation.append(byte)
        return bytes(typed)

    def _obey(self, command: int) -> None:
        ended, self._subnegotiation = self._subnegotiation, bytearray() if command == SB else None
        if command == SE and ended:
            self.on_subnegotiation(ended[0], bytes(ended[1:]))
        elif command >= WILL:
            self._command = command


def window_size(option: int, data: bytes) -> Size | None:
    """Returns the window's size if this subnegotiation reports it."""
    if option != WINDOW_SIZE or len(data) != 4:
        return None
    return Size.believable(*struct.unpack("!HH", data))
