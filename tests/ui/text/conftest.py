"""Calls in text mode, through a real dispatcher and database, heard a reply at a time."""

import asyncio

import pytest

from carddoor.app.call_end import FAULT
from carddoor.app.caller import Caller
from carddoor.app.services import Services
from carddoor.config.limits import Limits
from carddoor.domain.presence.nodes import Origin
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import Profile

PATIENCE = 30  # seconds


class Phone:
    def __init__(self, dispatcher, caller, terminal):
        self.heard, self._prompts, self._taken = "", 0, 0
        self._changed = asyncio.Event()
        profile = Profile.of_term(terminal) if terminal else Profile("utf8")
        self.line = Connection(self._write, profile, is_terminal=bool(terminal))
        self.call, self._task = dispatcher.connect(self.line, caller)
        self._task.add_done_callback(lambda _: self._changed.set())

    def _write(self, data):
        self.session = self.call.session  # which the call lets go of when it ends
        self.heard += data.decode()
        self._prompts += data.endswith(b": ") and b"\n" not in data
        self._changed.set()

    @property
    def is_over(self):
        return self._task.done()

    @property
    def _is_asking(self):
        """A prompt that is put again, after something has cut it short, has read no line."""
        return not self.line.keys and self.heard.endswith(": ")

    async def _until(self, condition):
        """All that has been said since the last time."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition() and not self.is_over:
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            pytest.fail(f"Still waiting, after:\n{self.heard[self._taken :]}")
        fresh, self._taken = self.heard[self._taken :], len(self.heard)
        return fresh

    async def greeted(self):
        self.greeting = await self._until(lambda: self._prompts)
        return self

    async def type(self, *lines):
        """The answer to the last of these lines, with the next prompt."""
        for text in lines:
            asked = self._prompts
            self.line.receive(text.encode() + (b"\r" if self.line.is_terminal else b"\n"))
            answer = await self._until(
                lambda asked=asked: self._prompts > asked and self._is_asking
            )
        return answer.lstrip("\n")

    async def hears(self, text):
        said = await self._until(lambda: text in self.heard[self._taken :])
        assert text in said
        return said

    async def pipe(self, data):
        """Send it all at once and end the input, as a script does. Returns the rest of the call."""
        self.line.receive(data)
        self.line.end_of_input()
        return await self._until(lambda: False)


@pytest.fixture
def settings():
    """TOML for the board. Parametrize a test by this name to change it."""
    return ""


@pytest.fixture
def board(make_board, settings):
    return make_board(settings)


@pytest.fixture
async def dial(board):
    """Call as a player, who is made if need be; or with no handle, as a guest."""
    phones = []
    async with Dispatcher(Services(board.site, Limits(poll=0.05)), "ssh") as dispatcher:

        async def dial(handle=None, *, terminal=None, **details):
            who = {"account_id": board.player(handle).id} if handle else {"is_guest": True}
            details = who | {"text_mode": True, "server": ("cards.example", 2222)} | details
            caller = Caller(Origin("ssh", "127.0.0.1"), **details)
            phones.append(Phone(dispatcher, caller, terminal))
            return await phones[-1].greeted()

        yield dial
    for phone in phones:
        assert FAULT.words not in phone.heard
        if phone.session.text_mode:
            assert "\x1b" not in phone.heard
