"""A caller that is cheap enough to run by the thousand: it matches bytes and draws no screen."""

import asyncio
import re
from time import perf_counter
from typing import NamedTuple

import asyncssh

from carddoor.terminal.dialect import CLEAR
from carddoor.terminal.profile import FULL

ANYTHING = re.compile(b".", re.DOTALL)
WHOLE_SCREEN = re.compile(re.escape(CLEAR))

AT_ONCE = 16  # callers signing in
PATIENCE = 60  # seconds; reached only by a run that has gone wrong


class Cipher(NamedTuple):
    name: str
    mac: str = ""  # GCM needs none

    def __str__(self):
        return " with ".join(filter(None, self))


GCM = Cipher("aes128-gcm@openssh.com")


class Caller(asyncssh.SSHClientSession):
    """As it stands it suits the baselines, which write only in answer to a key."""

    command = None
    size = FULL

    def __init__(self, handle, key, first_screen=ANYTHING):
        self.handle, self._key, self._first_screen = handle, key, first_screen
        self._answer = None

    async def connect(self, port, cipher):
        """Returns once the first screen has come."""
        async with asyncio.timeout(PATIENCE):
            self.connection = await asyncssh.connect(
                "127.0.0.1",
                port,
                username=self.handle,
                client_keys=[self._key],
                kex_algs=["curve25519-sha256"],
                server_host_key_algs=["ssh-ed25519"],
                encryption_algs=[cipher.name],
                mac_algs=cipher.mac or (),
                known_hosts=None,
                agent_path=None,
                config=None,
                gss_host=None,
                x509_trusted_certs=None,
            )
            first_screen = self.expect(self._first_screen)
            self.channel, _ = await self.connection.create_session(
                lambda: self,
                self.command or (),
                term_type="xterm-256color",
                term_size=tuple(self.size),
                encoding=None,
            )
            await first_screen

    async def hang_up(self):
        self.connection.close()
        await self.connection.wait_closed()

    async def press(self):
        """Press the next key. Returns when its answer came."""
        arrived, _ = await self.send("x", ANYTHING)
        return arrived

    def send(self, key, answer):
        """A future: the time and size of the first write that matches `answer`."""
        self.channel.write(key.encode())
        return self.expect(answer)

    def expect(self, pattern):
        self._pattern, self._answer = pattern, asyncio.get_running_loop().create_future()
        return self._answer

    @property
    def _is_waiting(self):
        return self._answer is not None and not self._answer.done()

    def data_received(self, data, datatype):
        if self._is_waiting and self._pattern.search(data):
            self._answer.set_result((perf_counter(), len(data)))
        else:
            self.unprompted(data)

    def unprompted(self, data):
        """A write that answers no key."""

    def connection_lost(self, exc):
        if self._is_waiting:
            self._answer.set_exception(ConnectionError(f"{self.handle} was cut off: {exc}"))


async def in_turn(work, callers):
    """Do some work for every caller, `AT_ONCE` at a time."""
    waiting = iter(callers)

    async def take_turns():
        for caller in waiting:
            await work(caller)

    await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))
