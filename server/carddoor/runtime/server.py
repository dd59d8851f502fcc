"""One process taking calls, on sockets that are already listening."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any

from prometheus_client import Metric

from carddoor.app.call_end import FAULT
from carddoor.app.caller import Caller
from carddoor.app.commands import Download, Job, NotOffered, Printout
from carddoor.app.meter import Meter
from carddoor.app.services import Services
from carddoor.config.limits import Limits
from carddoor.config.settings import Settings
from carddoor.domain import maintenance
from carddoor.domain.accounts import bans, boards
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.runtime import commands, solver_processes
from carddoor.runtime.admission import Admission
from carddoor.runtime.call import DROPPED
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.runtime.listening import BACKLOG, LISTENERS, METRICS, notice_dead_lines
from carddoor.runtime.metrics.recording import Recorder
from carddoor.runtime.metrics.serving import exposing
from carddoor.terminal.connection import Connection, HangUp
from carddoor.transports.host import CallHandle, Reply

log = logging.getLogger(__name__)

ACCEPTED_AT_ONCE = 16  # connections, before keys and other workers get their turn
LAST_WORDS = 1.0  # seconds that clients get to read their goodbye when the server stops


class Server:
    """The `Host` of every listener."""

    def __init__(self, dispatcher: Dispatcher, admission: Admission) -> None:
        self.dispatcher, self.services, self.admission = dispatcher, dispatcher.services, admission

    def readings(self) -> list[Metric]:
        meter = self.services.meter
        return meter.readings() if isinstance(meter, Recorder) else []

    async def gather(self) -> list[Metric]:
        return self.readings()

    async def read_bans(self) -> None:
        self.admission.enforce(await self.services.db.read(bans.in_force))

    def connect(self, connection: Connection, caller: Caller, command: str = "") -> CallHandle:
        settings = self.services.site.settings
        try:
            asked = commands.parse(command, settings)
        except Refusal as refusal:
            return _without_a_node(connection, _refuse(refusal, settings))
        if isinstance(asked, Printout | Download | Job):
            return _without_a_node(connection, self._answer(asked, caller, connection))
        if command:
            caller = replace(
                caller, game=asked.game, errand=asked.errand, text_mode=asked.text_mode
            )
        if asked.check:
            return self._checked_call(asked.check, connection, caller)
        return self._call(connection, caller)

    def _call(self, connection: Connection, caller: Caller) -> CallHandle:
        call, finished = self.dispatcher.connect(connection, caller)
        return CallHandle(asyncio.create_task(_after(finished)), lambda: call.end(DROPPED))

    def _checked_call(
        self,
        check: Callable[[Transaction, Caller], object],
        connection: Connection,
        caller: Caller,
    ) -> CallHandle:
        drop: Callable[[], None] = connection.close

        def refusals(tx: Transaction, account_id: int | None) -> list[str]:
            check(tx, caller)
            return []

        async def attend() -> Reply:
            nonlocal drop
            if (reply := await self._answer(Printout(refusals), caller, connection)).status:
                return reply
            finished, drop = self._call(connection, caller)
            return await finished

        return CallHandle(asyncio.create_task(attend()), lambda: drop())

    async def _answer(
        self, query: Printout | Download | Job, caller: Caller, connection: Connection
    ) -> Reply:
        try:
            if isinstance(query, Download):
                terminal = connection.profile if connection.is_terminal else None
                return Reply(file=await self.services.db.read(query.file, terminal))
            await self.services.db.read(boards.check_not_shut_out, caller.account_id)
            if isinstance(query, Job):
                return Reply(await query.run(self.services, caller, connection))
            if query.writes:
                await self.services.db.read(maintenance.check_open, caller.account_id)
            run = self.services.db.write if query.writes else self.services.db.read
            return Reply(await run(query.lines, caller.account_id))
        except HangUp:
            return Reply(status=1)
        except NotOffered as refusal:
            return await _refuse(refusal, self.services.site.settings)
        except Refusal as refusal:
            return Reply([str(refusal)], 1)
        except Exception:
            log.exception("Fault in a command")
            return Reply([FAULT.words], 1)


def _without_a_node(connection: Connection, answer: Coroutine[Any, Any, Reply]) -> CallHandle:
    return CallHandle(asyncio.create_task(answer), connection.close)


async def _refuse(refusal: Refusal, settings: Settings) -> Reply:
    return Reply([str(refusal), *commands.help_lines(settings)], 2)


async def _after(call: asyncio.Task[None]) -> Reply:
    await call
    return Reply()


@asynccontextmanager
async def serving(
    site: Site, sockets: Mapping[str, socket.socket], limits: Limits
) -> AsyncIterator[Server]:
    """Take calls until the block ends; then tell the players and save. Raises Refusal.

    The sockets go by the names in `LISTENERS`. A server that is its only worker has `METRICS` too.
    """
    meter = Recorder() if site.settings.metrics.enabled else Meter()
    services = Services(
        site, limits, solver_processes.start_pool, solver_processes.PROCESSES, meter
    )
    services.ssh_port = sockets["ssh"].getsockname()[1]
    if "web" in sockets:
        services.web_listening = sockets["web"].getsockname()[:2]
    admission = Admission(site, limits, meter)
    try:
        async with Dispatcher(services, "ssh") as dispatcher:
            server = Server(dispatcher, admission)
            dispatcher.notices.on_bans = server.read_bans
            await server.read_bans()
            if isinstance(meter, Recorder):
                meter.attend(dispatcher)
            async with AsyncExitStack() as accepting:
                await accepting.enter_async_context(
                    exposing(sockets.get(METRICS), server.gather, limits)
                )
                for name in sockets.keys() & LISTENERS.keys():
                    listening = sockets[name]
                    notice_dead_lines(listening, limits)
                    acceptor = await asyncio.get_running_loop().create_server(
                        LISTENERS[name](server), sock=listening, backlog=ACCEPTED_AT_ONCE
                    )
                    accepting.callback(acceptor.close)
                    listening.listen(BACKLOG)  # asyncio set the kernel's queue to its number too
                yield server
    finally:
        await _see_off(admission)


async def _see_off(admission: Admission) -> None:
    """Gives clients time to read their exit status, without which `ssh` would return 255."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + LAST_WORDS
    while admission.connected:
        if loop.time() > deadline:
            for admitted in list(admission.connected):
                admitted.cut_off("the server is stopping")
        await asyncio.sleep(0.01)
