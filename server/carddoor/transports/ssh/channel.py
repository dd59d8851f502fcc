"""The channel adapter: an SSH session becomes a line and a caller, or answers a command."""

import asyncio
import logging
from collections.abc import Mapping

import asyncssh

from carddoor.app.caller import Caller
from carddoor.domain.accounts import addresses
from carddoor.domain.presence.nodes import Origin
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.runtime import commands
from carddoor.runtime.call import DROPPED, FAULT, Call
from carddoor.runtime.commands import Command
from carddoor.runtime.dispatcher import Dispatcher
from carddoor.terminal import charsets
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.transports.ssh.channel_writer import ChannelWriter
from carddoor.transports.ssh.signin import SignIn

log = logging.getLogger(__name__)

_SCRIPT = Profile("utf8")  # with no terminal there is no TERM to go by


class SessionChannel(asyncssh.SSHServerSession[bytes]):
    """Subsystems, SFTP among them, are refused by the base class, and the call goes on."""

    def __init__(self, dispatcher: Dispatcher, connection: SignIn) -> None:
        self._dispatcher, self._connection = dispatcher, connection
        self._term: str | None = None
        self._size = FULL
        self._line: Connection | None = None
        self._call: Call | None = None
        self._task: asyncio.Task[None] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._writer = ChannelWriter(chan, self._connection.flow_control)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term, self._size = term_type[:64], Size.believable(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._size = Size.believable(width, height)
        if self._line:
            self._line.resize(self._size)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        try:
            command = commands.parse(self._channel.get_command() or "")
        except Refusal as refusal:
            self._task = asyncio.create_task(self._refuse(refusal))
        else:
            printing = command.printing
            self._task = (
                asyncio.create_task(self._answer(command))
                if printing
                else self._start_call(command)
            )
        self._connection.session_started()
        # Not when the channel closes, which a client can put off for ever.
        self._task.add_done_callback(lambda _: self._connection.session_ended())

    def _start_call(self, command: Command) -> asyncio.Task[None]:
        identity = self._connection.identity
        caller = Caller(
            Origin("ssh", self._connection.flow_control.admitted.address),
            identity.account_id,
            is_guest=identity.is_guest,
            login=printable(self._channel.get_extra_info("username"), 64),
            new_key=identity.new_key,
            has_unproven_key=self._connection.has_refused_a_key and not identity.by_key,
            game=command.game,
            text_mode=command.text_mode,
            server=self._public_address(),
        )
        self._line = Connection(
            self._writer.write, self._profile, self._size, is_terminal=self._term is not None
        )
        self._call, task = self._dispatcher.connect(self._line, caller)
        task.add_done_callback(lambda _: self._writer.exit(0))
        return task

    @property
    def _profile(self) -> Profile:
        return _SCRIPT if self._term is None else Profile.of_term(self._term)

    def _public_address(self) -> tuple[str, int]:
        settings = self._dispatcher.services.site.settings.ssh
        host, port = self._channel.get_extra_info("sockname")[:2]
        reached = addresses.parse(host)
        name = "localhost" if str(reached) in ("127.0.0.1", "::1") else str(reached)
        return settings.public_host or name, settings.public_port or port

    async def _answer(self, command: Command) -> None:
        db, account_id = self._dispatcher.services.db, self._connection.identity.account_id
        try:
            self._print(await db.read(commands.answer, command, account_id), 0)
        except Refusal as refusal:
            self._print([str(refusal)], 1)
        except Exception:
            log.exception("Fault in the command %s", command.printing)
            self._print([FAULT.words], 1)

    async def _refuse(self, refusal: Refusal) -> None:
        self._print([str(refusal), *commands.HELP], 2)

    def _print(self, lines: list[str], status: int) -> None:
        newline = "\n" if self._term is None else "\r\n"
        text = charsets.encode("".join(printable(line) + newline for line in lines), self._profile)
        # BBS terminals discard standard error, so at a terminal everything goes to one stream.
        is_error = status and self._term is None
        self._writer.send(text, asyncssh.EXTENDED_DATA_STDERR if is_error else None)
        self._writer.exit(status)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._line:
            self._line.receive(data)

    def eof_received(self) -> bool:
        if self._line:
            self._line.end_of_input()
        return True  # there is more to write

    def pause_writing(self) -> None:
        self._writer.stop()

    def resume_writing(self) -> None:
        self._writer.go_on()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._call:
            self._call.end(DROPPED)
