"""One SSH server process, on a socket that is already listening."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import asyncssh

from carddoor.call.switchboard import Switchboard
from carddoor.club import bans
from carddoor.club.books import Club
from carddoor.ssh import algorithms, solver_pool
from carddoor.ssh.admission import Admission
from carddoor.ssh.connection import Connection
from carddoor.ssh.gate import Gate
from carddoor.ssh.host_keys import load_host_keys
from carddoor.ssh.listening import BACKLOG
from carddoor.ssh.session import Session
from carddoor.ssh.signin import SignIn
from carddoor.visit.house import House

LOGIN_TIME = 60  # seconds
MOST_TRIES = 20  # each key that an agent offers is one
MOST_CHANNELS = 3  # for one connection
WINDOW = 64 * 1024  # bytes in flight; a flood's goodbye is not answered until they are read
ACCEPTED_AT_ONCE = 16  # connections, before keys and other workers get their turn
KEEPALIVE, KEEPALIVE_MISSES = 180, 1  # seconds between probes, and probes unanswered
LAST_WORDS = 1.0  # seconds that clients get to read their goodbye when the server stops


@asynccontextmanager
async def serving(club: Club, listener: socket.socket) -> AsyncIterator[Switchboard]:
    """Take calls until the block ends; then tell the players and save. Raises Refusal."""
    host_keys = load_host_keys(club.places.data_dir)
    house, admission = House(club, solver_pool.start_pool), Admission(club)

    async def read_bans() -> None:
        admission.enforce(await house.desk.read(bans.in_force))

    try:
        async with Switchboard(house, "ssh") as switchboard:
            switchboard.on_bans = read_bans
            await read_bans()
            options = asyncssh.SSHServerConnectionOptions(
                server_factory=lambda: SignIn(house, admission, partial(Session, switchboard)),
                server_host_keys=asyncssh.load_keypairs(host_keys),
                server_version="CardDoor",
                login_timeout=LOGIN_TIME,
                max_auth_tries=MOST_TRIES + 5,  # and a few passwords after all those keys
                max_sessions=MOST_CHANNELS,
                window=WINDOW,
                keepalive_interval=KEEPALIVE,
                keepalive_count_max=KEEPALIVE_MISSES,
                encoding=None,
                line_editor=False,
                accept_env=None,
                agent_forwarding=False,
                gss_host=None,
                x509_trusted_certs=None,
                **algorithms.offered(club.settings.ssh.legacy_clients),
            )
            # Not `asyncssh.listen`: we must own the socket, to refuse it or to stop reading it.
            acceptor = await asyncio.get_running_loop().create_server(
                partial(Gate, admission, partial(Connection, options)),
                sock=listener,
                backlog=ACCEPTED_AT_ONCE,
            )
            listener.listen(BACKLOG)  # asyncio has used its one number for the kernel's queue too
            try:
                yield switchboard
            finally:
                acceptor.close()
    finally:
        await _see_off(admission)


async def _see_off(admission: Admission) -> None:
    """A client that is cut off before it has read its exit status makes `ssh` return 255."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + LAST_WORDS
    while admission.connected:
        if loop.time() > deadline:
            for admitted in list(admission.connected):
                admitted.cut_off("the server is stopping")
        await asyncio.sleep(0.01)
