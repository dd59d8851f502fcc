"""A pair of descriptors as a caller's connection: a pty, pipes, or a socket."""

import asyncio
import fcntl
import os
import select
import socket
import struct
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self

MOST_UNSENT = 256 * 1024  # bytes; more means that the other end has stopped reading
LAST_WORDS = 1.0  # seconds that a slow reader gets for the end of the output

# TIOCOUTQ answers for a socket only on Linux. Python has no names for what others use instead.
_SO_NWRITE = 0x1024  # macOS
_FIONWRITE = {"freebsd": 0x40046677, "netbsd": 0x40046679}
_SYSTEM = sys.platform.rstrip("0123456789")


def queued_in_kernel(descriptor: int) -> int:
    """Returns the bytes that a socket or serial line has yet to deliver, or 0 if unknown."""
    with suppress(OSError, ValueError):
        if _SYSTEM == "darwin" and not os.isatty(descriptor):
            with socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM) as copy:
                return copy.getsockopt(socket.SOL_SOCKET, _SO_NWRITE)
        request = _FIONWRITE.get(_SYSTEM, termios.TIOCOUTQ)
        return int(struct.unpack("i", fcntl.ioctl(descriptor, request, bytes(4)))[0])
    return 0


class Descriptors:
    """Reads and writes two descriptors. Leaving its `with` block restores their modes."""

    def __init__(self, reading: int, writing: int, *, raw: bool) -> None:
        self._reading, self._writing, self._raw = reading, writing, raw
        self._unsent = bytearray()
        self._broken = False
        self.on_data: Callable[[bytes], None] = lambda data: None
        self.on_end: Callable[[], None] = lambda: None  # nothing more will be typed
        self.on_break: Callable[[], None] = lambda: None  # nothing more can be shown

    def __enter__(self) -> Self:
        self._loop, self._undo = asyncio.get_running_loop(), ExitStack()
        if self._raw and os.isatty(self._reading):
            # BBSes hand over a cooked, echoing pty. TCSANOW keeps the keys typed ahead.
            self._undo.callback(_set_modes, self._reading, termios.tcgetattr(self._reading))
            tty.setraw(self._reading, termios.TCSANOW)
        self._undo.callback(os.set_blocking, self._writing, os.get_blocking(self._writing))
        os.set_blocking(self._writing, False)  # a stuck BBS must not stop us saving
        self._loop.add_reader(self._reading, self._read)
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.remove_reader(self._reading)
        while self._unsent and select.select([], [self._writing], [], LAST_WORDS)[1]:
            self._send()
        self._loop.remove_writer(self._writing)
        self._undo.close()

    def _read(self) -> None:
        try:
            data = os.read(self._reading, 2048)
        except BlockingIOError:
            return
        except OSError:  # a pty whose other side has closed
            data = b""
        if data:
            self.on_data(data)
        else:
            self._loop.remove_reader(self._reading)
            self.on_end()

    def write(self, data: bytes) -> None:
        if not self._broken:
            self._unsent += data
            self._send()

    def backlog(self) -> int:
        return len(self._unsent) + queued_in_kernel(self._writing)

    def _send(self) -> None:
        try:
            del self._unsent[: os.write(self._writing, self._unsent)]
        except BlockingIOError:
            self._broken = len(self._unsent) > MOST_UNSENT
        except OSError:
            self._broken = True
        if self._broken:
            self._unsent.clear()
            self.on_break()
        if self._unsent:
            self._loop.add_writer(self._writing, self._send)
        else:
            self._loop.remove_writer(self._writing)


def _set_modes(descriptor: int, modes: list[int | list[bytes | int]]) -> None:
    with suppress(termios.error):  # after a hang-up there is no terminal to restore
        termios.tcsetattr(descriptor, termios.TCSANOW, modes)
