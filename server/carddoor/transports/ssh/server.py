"""One SSH server process, on a socket that is already listening."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import asyncssh

from carddoor.app.services import Services
from carddoor.domain.accounts import bans
from carddoor.domain.site import Site
from carddoor.runtime import solver_processes
from carddoor.runtime.admission import Admission
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.runtime.listening import BACKLOG
from carddoor.transports.ssh import algorithms
from carddoor.transports.ssh.channel import SessionChannel
from carddoor.transports.ssh.connection import BoundedConnection
from carddoor.transports.ssh.flow_control import FlowControl
from carddoor.transports.ssh.host_keys import load_host_keys
from carddoor.transports.ssh.signin import SignIn

LOGIN_TIME = 60  # seconds
MOST_TRIES = 20  # each key that an agent offers is one
MOST_CHANNELS = 3  # for one connection
WINDOW = 64 * 1024  # bytes in flight; a flood's goodbye is not answered until they are read
ACCEPTED_AT_ONCE = 16  # connections, before keys and other workers get their turn
KEEPALIVE, KEEPALIVE_MISSES = 180, 1  # seconds between probes, and probes unanswered
LAST_WORDS = 1.0  # seconds that clients get to read their goodbye when the server stops


@asynccontextmanager
async def serving(site: Site, listener: socket.socket) -> AsyncIterator[Dispatcher]:
    """Take calls until the block ends; then tell the players and save. Raises Refusal."""
    host_keys = load_host_keys(site.places.data_dir)
    services, admission = Services(site, solver_processes.start_pool), Admission(site)

    async def read_bans() -> None:
        admission.enforce(await services.db.read(bans.in_force))

    try:
        async with Dispatcher(services, "ssh") as dispatcher:
            dispatcher.on_bans = read_bans
            await read_bans()
            options = asyncssh.SSHServerConnectionOptions(
                server_factory=lambda: SignIn(
                    services, admission, partial(SessionChannel, dispatcher)
                ),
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
                **algorithms.offered(site.settings.ssh.legacy_clients),
            )
            # Not `asyncssh.listen`: we must own the socket, to refuse it or to stop reading it.
            acceptor = await asyncio.get_running_loop().create_server(
                partial(FlowControl, admission, partial(BoundedConnection, options)),
                sock=listener,
                backlog=ACCEPTED_AT_ONCE,
            )
            listener.listen(BACKLOG)  # asyncio has used its one number for the kernel's queue too
            try:
                yield dispatcher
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
