"""Callers' terminals, read with pyte: real programs on a pty, an SSH client, or bare bytes."""

import asyncio
import codecs
import fcntl
import os
import struct
import subprocess
import termios
from contextlib import suppress

import pyte

from carddoor.terminal import cp437

PATIENCE = 30  # seconds; reached only by a test that is failing

ENTER, ESCAPE, TAB, CTRL_C = "\r", "\x1b", "\t", "\x03"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
CONTROLS = b"\x08\n\r\x1b"


async def eventually(condition, explain=lambda: ""):
    """The condition's first true value."""
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while not (value := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"Gave up waiting.\n{explain()}"
        await asyncio.sleep(0.01)
    return value


class Terminal:
    """A subclass passes what arrives to `receive`, and provides `write`."""

    def __init__(self, size=(80, 24), charset="utf8"):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream, self._charset = pyte.Stream(self.screen), charset
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._drawn = 0

    def receive(self, data):
        self.output += data

    @property
    def lines(self):
        fresh, self._drawn = self.output[self._drawn :], len(self.output)
        if self._charset == "cp437":
            self._stream.feed("".join(chr(b) if b in CONTROLS else cp437.GLYPHS[b] for b in fresh))
        else:
            self._stream.feed(self._utf8.decode(fresh))
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        """The screen, with each run of spaces and line ends as one space."""
        return " ".join(" ".join(self.lines).split())

    def send(self, keys):
        self.write(keys.encode() if isinstance(keys, str) else keys)

    async def see(self, *phrases):
        await eventually(
            lambda: all(each in self.text for each in phrases), lambda: self._for(phrases)
        )

    async def see_rows(self, top, rows):
        """A frame can arrive in pieces, so one phrase of it does not vouch for the rest."""
        await eventually(
            lambda: self.lines[top : top + len(rows)] == rows, lambda: self._for("\n".join(rows))
        )

    async def stop_seeing(self, phrase):
        await eventually(lambda: phrase not in self.text, lambda: self._for(f"no {phrase}"))

    async def press(self, keys, *then_see):
        self.send(keys)
        await self.see(*then_see)

    def find(self, phrase):
        """Its column and row."""
        return next((line.index(phrase), y) for y, line in enumerate(self.lines) if phrase in line)

    def click(self, phrase):
        x, y = self.find(phrase)
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def _for(self, wanted):
        return "\n".join([f"Wanted {wanted}, but saw:", *self.lines])


class Program(Terminal):
    """A real program, on a pty that starts cooked and echoing."""

    def __init__(self, argv, term="xterm-256color", size=(80, 24), charset="utf8", env=None):
        super().__init__(size, charset)
        self.pty, theirs = os.openpty()
        self._set_size(*size)
        self.modes_at_start = termios.tcgetattr(theirs)
        ours = {name: value for name, value in os.environ.items() if name != "SSH_AUTH_SOCK"}
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, argv)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=ours | {"TERM": term} | (env or {}),
        )
        os.close(theirs)
        self._ended = False
        asyncio.get_running_loop().add_reader(self.pty, self._read)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.pty, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def _read(self):
        try:
            self.receive(os.read(self.pty, 65536))
        except OSError:
            self._ended = True
            asyncio.get_running_loop().remove_reader(self.pty)

    def write(self, data):
        os.write(self.pty, data)

    def resize(self, columns, rows):
        assert self.lines
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    async def exit_status(self):
        await eventually(
            lambda: self._ended and self.process.poll() is not None, lambda: self._for("exit")
        )
        return self.process.returncode

    def hang_up(self):
        if self.pty is not None:
            asyncio.get_running_loop().remove_reader(self.pty)
            os.close(self.pty)
            self.pty, self._ended = None, True

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()


class Client(Terminal):
    """A session on an asyncssh connection: quicker than a real client, and it can misbehave."""

    @classmethod
    async def open(
        cls, connection, command=None, term="xterm-256color", size=None, env=(), **options
    ):
        # Text mode's menu is long, and would scroll away whatever was said before it.
        size = size or (80, 60 if command == "text" else 24)
        self = cls(size if all(0 < each < 500 for each in size) else (80, 24), **options)
        self.connection = connection
        pty = {"term_type": term, "term_size": size} if term is not None else {}
        self.process = await connection.create_process(command or (), encoding=None, env=env, **pty)
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        with suppress(Exception):  # a dropped line ends the output like any other end
            while data := await self.process.stdout.read(65536):
                self.receive(data)

    def write(self, data):
        self.process.stdin.write(data)

    def resize(self, columns, rows):
        assert self.lines
        self.screen.resize(rows, columns)
        self.process.change_terminal_size(columns, rows)

    async def exit_status(self):
        await eventually(self._reading.done, lambda: self._for("exit"))
        await self.process.wait_closed()
        return self.process.exit_status

    def hang_up(self):
        self.connection.abort()
