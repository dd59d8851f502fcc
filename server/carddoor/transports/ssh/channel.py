"""The channel adapter: an SSH session becomes a connection and a caller."""

import asyncio
from collections.abc import Mapping

import asyncssh

from carddoor.app.caller import Caller
from carddoor.domain.accounts import addresses
from carddoor.domain.presence.nodes import Origin
from carddoor.plaintext import harmless, printable
from carddoor.terminal import charsets
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.transports.host import CallHandle, Host, Reply
from carddoor.transports.ssh.channel_writer import ChannelWriter
from carddoor.transports.ssh.signin import SignIn

_SCRIPT = Profile("utf8")  # with no terminal there is no TERM to go by


class SessionChannel(asyncssh.SSHServerSession[bytes]):
    """One SSH session. Its base class refuses subsystems such as SFTP."""

    def __init__(self, host: Host, sign_in: SignIn) -> None:
        self._host, self._sign_in = host, sign_in
        self._term: str | None = None
        self._size = FULL
        self._connection: Connection | None = None
        self._call: CallHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        flow_control = self._sign_in.flow_control
        self._writer = ChannelWriter(chan, flow_control, flow_control.pause_writing)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term, self._size = term_type[:64], Size.believable(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._size = Size.believable(width, height)
        if self._connection:
            self._connection.resize(self._size)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._connection = Connection(
            self._writer.write,
            self._profile,
            self._size,
            is_terminal=self._term is not None,
            pacing=self._host.services.limits.pacing,
            backlog=self._writer.backlog,
        )
        command = self._channel.get_command() or ""
        self._call = self._host.connect(self._connection, self._caller(command), command)
        self._sign_in.session_started()
        # Not when the channel closes, which a client can put off for ever.
        self._call.finished.add_done_callback(self._finish)

    def _caller(self, command: str) -> Caller:
        identity = self._sign_in.identity
        return Caller(
            Origin("ssh", self._sign_in.flow_control.admitted.address),
            identity.account_id,
            is_guest=identity.is_guest,
            login=printable(self._sign_in.login, 64),
            new_key=identity.new_key,
            unproven_key=None if identity.by_key else self._sign_in.refused_key,
            # A script is not stopped with a question.
            called_as=identity.called_as if self._term is not None else None,
            server=self._public_address(),
            dials=self._profile.ansi and not self._profile.modern,
        )

    @property
    def _profile(self) -> Profile:
        if self._term is None:
            return _SCRIPT
        return Profile.of_term(self._term, self._channel.get_environment())

    def _public_address(self) -> tuple[str, int]:
        settings = self._host.services.site.settings.ssh
        host, port = self._channel.get_extra_info("sockname")[:2]
        reached = addresses.parse(host)
        name = "localhost" if str(reached) in ("127.0.0.1", "::1") else str(reached)
        return settings.public_host or name, settings.public_port or port

    def _finish(self, finished: asyncio.Task[Reply]) -> None:
        lines, status, file = finished.result()
        newline = "\n" if self._term is None else "\r\n"
        if text := "".join(harmless(line) + newline for line in lines):
            # BBS terminals discard standard error, so at a terminal everything goes to one stream.
            stream = asyncssh.EXTENDED_DATA_STDERR if status and self._term is None else None
            self._writer.send(charsets.encode(text, self._profile), stream)
        if file:
            self._writer.send(file)
        self._writer.flush()
        self._channel.exit(status)
        self._sign_in.session_ended()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._connection:
            self._connection.receive(data)

    def eof_received(self) -> bool:
        if self._connection:
            self._connection.end_of_input()
        return True  # there is more to write

    def pause_writing(self) -> None:
        self._writer.stop()

    def resume_writing(self) -> None:
        self._writer.go_on()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._call:
            self._call.drop()
