"""The real server on a loopback port: in the test's own process, or as `carddoor serve`."""

import asyncio
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, asynccontextmanager
from functools import cache
from pathlib import Path

import asyncssh

from carddoor.config.limits import Limits
from carddoor.domain.accounts import accounts, keys, passwords
from carddoor.domain.play import records
from carddoor.domain.presence import roster
from carddoor.runtime.listening import LISTENERS, METRICS, listen
from carddoor.runtime.server import serving
from carddoor.transports.ssh.host_keys import KINDS
from tests.support.terminals import Client, Program, eventually

CARDDOOR = Path(sys.executable).with_name("carddoor")
CARDSYSOP = Path(sys.executable).with_name("cardsysop")


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


@cache
def _host_key(name):
    algorithm, options = KINDS[name]
    return asyncssh.generate_private_key(algorithm, **options).export_private_key()


def lend_host_keys(data_dir):
    """Making an RSA key for each test would be most of the suite's time."""
    for name in KINDS:
        (data_dir / name).touch(0o600)
        (data_dir / name).write_bytes(_host_key(name))


class Server:
    """Ways to call a server. Whatever is opened through it is closed by `close`."""

    def __init__(self, board, port):
        self.board, self.port = board, port
        self.keys = {}
        self._connections, self._programs = [], []

    def register(self, handle, password=None):
        """An account with a key of its own, which is returned."""
        player = self.board.player(handle)
        if handle not in self.keys:
            self.keys[handle] = new_key()
            self.board.write(keys.add, player.id, keys.Key.of(self.keys[handle]))
        if password:
            self.board.write(accounts.set_password, player.id, passwords.hashed(password))
        return self.keys[handle]

    async def connect(self, login, key=None, *, source="127.0.0.1", **options):
        """`source` may be any loopback address, to stand for another caller's."""
        defaults = {"client_keys": [key] if key else None, "agent_path": None, "config": None}
        connection = await asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=login,
            known_hosts=None,
            local_addr=(source, 0),
            **defaults | options,
        )
        self._connections.append(connection)
        return connection

    async def call(self, handle, command=None, **terminal):
        """As a guest, or as a player who is registered first if need be."""
        key = None if handle == "guest" else self.register(handle)
        return await Client.open(await self.connect(handle, key), command, **terminal)

    async def at_menu(self, handle, **terminal):
        client = await self.call(handle, **terminal)
        await client.press(" ", "Q goodbye")
        return client

    def ssh_command(self, login, *command, key=None, options=()):
        """For the real OpenSSH client, with none of this machine's own settings or keys."""
        settings = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=error"]
        settings = [*options, *settings, f"IdentityFile={self.key_file(key) if key else 'none'}"]
        flags = [part for setting in settings for part in ("-o", setting)]
        return [
            "ssh",
            "-F",
            "none",
            *flags,
            "-p",
            str(self.port),
            "-l",
            login,
            "127.0.0.1",
            *command,
        ]

    def key_file(self, key):
        path = self.board.places.data_dir.parent / f"key-{abs(hash(key.public_data))}"
        path.touch(0o600)
        key.write_private_key(path)
        return path

    def ssh(self, login, *command, key=None, options=(), **terminal):
        argv = self.ssh_command(login, *command, key=key, options=("RequestTTY=yes", *options))
        return self.run(argv, **terminal)

    def run(self, argv, **terminal):
        assert shutil.which(argv[0]), f"{argv[0]} is not installed: see .ci/run"
        self._programs.append(Program(argv, **terminal))
        return self._programs[-1]

    def shorten(self, **limits):
        """Changes `Limits` from now on, so that the callers before need not have beaten a clock."""
        for name, value in limits.items():
            object.__setattr__(self.host.services.limits, name, value)

    def hold_back_the_bus(self):
        """Nothing that it publishes from now on reaches another process."""
        self.board.site.database.bus.link.send = lambda messages: None

    def games(self, **wanted):
        """As stored at this moment, oldest first."""
        return self.board.read(lambda tx: list(records.search(tx, **wanted)))

    async def saved(self, moves, index=-1):
        """Wait until a game, by default the latest, is stored with exactly these moves."""

        def stored():
            return [game.moves.split() for game in self.games()]

        await eventually(lambda: stored() and stored()[index] == list(moves), stored)

    async def doing(self, what, node=1):
        """Wait until a node has reported this, which it does a moment after it is so."""

        def reported():
            return {each.node: each.doing for each in self.board.read(roster.who)}

        await eventually(lambda: reported().get(node) == what, reported)

    async def close(self):
        for program in self._programs:
            program.close()
        for connection in self._connections:
            connection.abort()
            await connection.wait_closed()


@asynccontextmanager
async def in_process(board, **limits):
    """On the board's own clock and shuffle."""
    lend_host_keys(board.places.data_dir)
    settings = board.site.settings
    sections = {name: getattr(settings, name) for name in (*LISTENERS, METRICS)}
    names = [name for name, section in sections.items() if getattr(section, "enabled", True)]
    with ExitStack() as stack:
        sockets = {name: stack.enter_context(listen("127.0.0.1", 0)) for name in names}
        async with serving(board.site, sockets, Limits(**limits)) as host:
            server = Server(board, sockets["ssh"].getsockname()[1])
            server.ports = {name: each.getsockname()[1] for name, each in sockets.items()}
            server.host, server.dispatcher = host, host.dispatcher
            try:
                yield server
            finally:
                await server.close()


@asynccontextmanager
async def as_process(board, *arguments, prefix=()):
    """On the real clock: give the board one too. Has `process`, and `log()` for its output."""
    lend_host_keys(board.places.data_dir)
    log = (
        board.places.data_dir.parent
        / f"server-{len(list(board.places.data_dir.parent.glob('server-*')))}.log"
    )
    argv = [
        *prefix,
        CARDDOOR,
        "serve",
        "--port",
        "0",
        "--data-dir",
        board.places.data_dir,
        *arguments,
    ]
    with log.open("w") as output:
        process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    server = Server(board, None)
    server.process, server.log = process, log.read_text
    try:
        opened = await eventually(
            lambda: re.search(r"is open on \S+ port (\d+)", server.log()), server.log
        )
        server.port = int(opened[1])
        yield server
    finally:
        await server.close()
        process.terminate()
        try:
            await asyncio.to_thread(process.wait, 30)
        finally:
            process.kill()
