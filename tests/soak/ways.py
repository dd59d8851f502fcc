"""Calls to a real server by every way in, each as a terminal that can be hung up."""

import asyncio
import re
import struct
import time
from contextlib import asynccontextmanager
from functools import cached_property

from carddoor.domain.accounts import boards, browsers, identities
from tests.support.dropfiles import write_dropfile
from tests.support.plain_callers import Plain, hello
from tests.support.server import CARDDOOR, as_process
from tests.support.terminals import ENTER, Client, Program
from tests.support.web import Visitor

WAYS = ("ssh", "text", "web", "rlogin", "telnet", "door")
LISTENING = "".join(f"[{name}]\nenabled = true\nport = 0\n" for name in ("web", "rlogin", "telnet"))
PASSWORD = "open sesame"


def telnet_window(columns, rows):
    return b"\xff\xfa\x1f" + struct.pack("!HH", columns, rows) + b"\xff\xf0"


# It agrees to each request, and gives its size and its name.
TELNET_OPTIONS = (
    b"\xff\xfd\x01\xff\xfd\x03\xff\xfd\x00\xff\xfb\x03\xff\xfb\x00\xff\xfb\x18\xff\xfb\x1f"
    + telnet_window(80, 24)
    + b"\xff\xfa\x18\x00syncterm\xff\xf0"
)


async def within(seconds, condition):
    """Gives the condition's first true value, or None. It asks seldom, since many ask at once."""
    deadline = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    return value or None


@asynccontextmanager
async def serving(board, *arguments, **options):
    """`carddoor serve`, with the ports of all its listeners, and nothing wrong in its log."""
    async with as_process(board, *arguments, **options) as server:
        found = re.findall(r"\[(\w+)\] is on \S+ port (\d+)", server.log())
        server.ports = {name: int(port) for name, port in found}
        yield server
    assert "Traceback" not in server.log(), server.log()


def member_board(board):
    """Returns the board that the callers by RLogin come from, and its secret."""
    return board.write(boards.add, "The Bunker", "TB", nodes=100)


class Line:
    """One player's way in, with the terminal of their latest call."""

    def __init__(self, server, way, number, member):
        self.way, self.is_text, self.terminal = way, way == "text", None
        self._number, self._alias, self._board = number, f"{way}{number}", server.board
        self._member, self._secret = member
        if way == "rlogin":
            self.player = self._board.write(identities.enter_from, self._member, self._alias)
        elif way == "door":
            self.player = self._board.write(identities.enter, "bbs", f"user:{number}", self._alias)
        else:
            self._key = server.register(self._alias, PASSWORD if way == "telnet" else None)
            self.player = self._board.player(self._alias)

    @cached_property
    def _cookie(self):
        return self._board.write(browsers.sign_in, self.player.id, "A browser")

    async def dial(self, server):
        await self.hang_up()
        if self.way == "web":
            self._visitor = Visitor(server.ports["web"])
            self._visitor.cookie = self._cookie
            try:
                self.terminal = await self._visitor.call()
            except BaseException:
                await self._visitor.close()
                raise
        elif self.way == "rlogin":
            sent = hello("x", f"[{self._secret}]{self._alias}", "ansi/38400")
            self.terminal = await Plain.dial(server, "rlogin", sent)
        elif self.way == "telnet":
            sent = TELNET_OPTIONS + f"{self._alias}\r{PASSWORD}\r".encode()
            self.terminal = await Plain.dial(server, "telnet", sent, answers=None)
        elif self.way == "door":
            data_dir = self._board.places.data_dir
            (folder := data_dir.with_name(self._alias)).mkdir(exist_ok=True)
            dropfile = write_dropfile(folder, alias=self._alias, number=self._number)
            argv = [CARDDOOR, "door", dropfile, "--data-dir", data_dir]
            self.terminal = Program(argv, term="pc3", charset="cp437")
        else:
            connection = await server.connect(self._alias, self._key)
            self.terminal = await Client.open(connection, "text" if self.is_text else None)
        self._heard, self._read = 0, (0, "")

    async def hang_up(self):
        terminal, self.terminal = self.terminal, None
        if terminal and self.way == "web":
            await self._visitor.close()
        elif terminal and self.way in ("rlogin", "telnet"):
            terminal.abort()
        elif terminal:
            terminal.hang_up()
        if terminal and self.way == "door":
            await asyncio.to_thread(terminal.process.wait, 60)

    @property
    def shown(self):
        """The screen; or in text mode, all that has been said since the last keys."""
        output = self.terminal.output
        if self.is_text:
            return " ".join(output[self._heard :].decode(errors="replace").split())
        if self._read[0] != len(output):
            self._read = len(output), self.terminal.text
        return self._read[1]

    def press(self, keys):
        """They are keys on the screen, and one line in text mode."""
        self._heard = len(self.terminal.output)
        self.terminal.send(keys.removesuffix(ENTER) + ENTER if self.is_text else keys)

    @property
    def is_at_menu(self):
        return self.shown.endswith("Menu:") if self.is_text else "Q goodbye" in self.shown

    async def reach_the_menu(self):
        def is_waiting():
            return self.is_at_menu or re.search("Any key|to go on|show ANSI", self.shown)

        while not self.is_at_menu:
            assert await within(120, is_waiting), f"{self._alias} saw:\n{self.shown}"
            if not self.is_at_menu:
                before = self.shown
                # A busy machine may have been late with the terminal's answers.
                self.press("y" if "show ANSI" in before else " ")
                await within(30, lambda before=before: self.shown != before)
