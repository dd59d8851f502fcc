"""Signing in. Nobody is refused for being new, and only proof makes a caller somebody.

asyncssh asks about a key before it checks the signature, perhaps for several keys, and never says
which one signed. So every callback overwrites one candidate, and that is believed only in
`auth_completed`: the attempt that succeeded is always the last that was asked about.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import asyncssh
from asyncssh.packet import SSHPacket

from carddoor.app.accounts.joining import WRONG_PASSWORD
from carddoor.domain.accounts import accounts, boards, handles, keys, measures, pending_keys
from carddoor.domain.accounts.boards import Board
from carddoor.domain.accounts.keys import Key
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.transports.flow_control import FlowControl
from carddoor.transports.host import Host
from carddoor.transports.ssh.tunnel import TunnelChannel
from carddoor.transports.ssh.words import unwrap

PASSWORD_PROMPT = "Password (Enter if new): "
BOARD_LOGIN, SECRET_PROMPT = "board:", "Secret: "
TUNNEL_WINDOW = 16 * 1024  # bytes in flight, for each call
REPEAT_COST = 16 * 1024  # bytes of allowance, for a further session or a password too soon
RSA_BITS, RSA_EXPONENT_BITS = 16_384, 33  # the most; no key generator in use makes more

Challenge = bool | tuple[str, str, str, Sequence[tuple[str, bool]]]


class Candidate(NamedTuple):
    account_id: int | None = None
    new_key: Key | None = None
    is_guest: bool = False
    by_key: bool = False
    pending_key: Key | None = None  # to bind, now that it has signed
    called_as: str | None = None  # the login name's account, where the key is another's
    board: Board | None = None  # a member, which may open tunnels and do nothing else


NEWCOMER = Candidate()


class SignIn(asyncssh.SSHServer):
    """Authenticates one connection. asyncssh refuses whatever this does not override."""

    def __init__(
        self,
        host: Host,
        open_session: "Callable[[SignIn], asyncssh.SSHServerSession[bytes]]",
    ) -> None:
        self._host, self._services, self._admission = host, host.services, host.admission
        self._open_session = open_session
        self._candidate = self.identity = NEWCOMER
        self._attempts = 0
        self.login = ""
        self.refused_key: Key | None = None  # the first, which the client will offer first again
        self._remark = ""  # goes above the next password prompt
        self._sessions = 0  # running now
        self._has_asked_for_session = False
        self._unused: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.flow_control: FlowControl = conn.get_extra_info("flow_control")

    @property
    def _address(self) -> str:
        """The caller's address, which a balancer may reveal as late as with their first bytes."""
        return self.flow_control.admitted.address

    def connection_lost(self, exc: Exception | None) -> None:
        if self._unused:
            self._unused.cancel()
        if isinstance(exc, asyncssh.KeyExchangeFailed):
            legacy = self._services.site.settings.ssh.legacy_clients
            self._admission.note(
                'Handshake with %s ("%s") failed: %s%s',
                self._address,
                printable(self.connection.get_extra_info("client_version", ""), 80),
                printable(exc.reason, 600),
                "" if legacy else ". An old BBS terminal may need [ssh] legacy_clients = true",
            )
        elif exc and not isinstance(exc, asyncssh.ConnectionLost | OSError):
            # A fault of ours ends up here too, and asyncssh would say nothing of it.
            reason = f"{type(exc).__name__}: {printable(str(exc), 200)}"
            self._admission.note("Cut off %s: %s", self._address, reason)

    def begin_auth(self, username: str) -> bool:
        self._attempts += 1
        self._candidate = Candidate(is_guest=handles.key(unwrap(username)) == handles.GUEST)
        return not self._candidate.is_guest

    async def _attempt(self, check: Awaitable[Candidate | None]) -> bool:
        self._attempts += 1
        attempt, self._candidate = self._attempts, NEWCOMER
        identity = await check
        if identity is None or attempt != self._attempts:  # overtaken while it was checked
            return False
        self._candidate = identity
        return True

    def auth_completed(self) -> Awaitable[None] | None:
        self.identity = identity = self._candidate
        self.login = unwrap(self.connection.get_extra_info("username"))
        self._admission.signed_in(self.flow_control.admitted)
        self._expect_a_session()
        if identity.board and not self.flow_control.belongs_to(identity.board):
            self.flow_control.cut_off("its board has too many connections")
        if identity.account_id and identity.pending_key:
            return self._bind(identity.account_id, identity.pending_key)
        return None

    async def _bind(self, account_id: int, key: Key) -> None:
        with suppress(Refusal):  # it stays pending
            await self._services.db.write(pending_keys.bind, account_id, key)

    def public_key_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        if _is_dear_to_check(key):
            return False
        offered = Key.of(key)
        accepted = await self._attempt(self._services.db.read(_by_key, unwrap(username), offered))
        if not accepted:
            self.refused_key = self.refused_key or offered
        return accepted

    async def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        is_free = await self._attempt(self._services.db.read(_by_free_name, unwrap(username)))
        return is_free or _asking(username, self._remark)

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> Challenge:
        self._remark = WRONG_PASSWORD  # there is another prompt only if this fails
        try:
            return await self._attempt(
                self._by_password(username, responses[0] if responses else "")
            )
        except Refusal as refusal:
            self.flow_control.charge(REPEAT_COST)
            return _asking(username, str(refusal))

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            return await self._attempt(self._by_password(username, password))
        except Refusal as refusal:
            self.connection.send_auth_banner(f"{refusal}\r\n")
            return False

    async def _by_password(self, username: str, password: str) -> Candidate | None:
        if (tag := _tag_in(unwrap(username))) is not None:
            return await self._by_secret(tag, unwrap(password))
        player = await self._services.db.read(accounts.by_login, unwrap(username))
        if not (player and password):
            return NEWCOMER
        checker = self._services.password_checker
        account_id = await checker.verify(self._address, player.handle, unwrap(password))
        return Candidate(account_id) if account_id else None

    async def _by_secret(self, tag: str, secret: str) -> Candidate | None:
        board = await self._services.db.read(boards.by_secret, secret)
        fault = None
        if board is None or board.tag.lower() != tag.lower():
            fault = await self._services.db.read(boards.why_refused, tag, secret)
        self._services.password_checker.judge_secret(self._address, fault)
        return None if fault else Candidate(board=board)

    def session_requested(self) -> asyncssh.SSHServerSession[bytes] | bool:
        self._charge_for_channel()
        return not self.identity.board and self._open_session(self)

    def connection_requested(
        self, dest_host: str, dest_port: int, orig_host: str, orig_port: int
    ) -> tuple[asyncssh.SSHTCPChannel[bytes], TunnelChannel] | bool:
        self._charge_for_channel()
        if not (board := self.identity.board):
            self._admission.note(
                "Refused a tunnel to %s: its login is not board:TAG", self._address
            )
            return False
        if self._sessions >= board.nodes + self._services.limits.spare_for_board:
            self._admission.note("Refused a tunnel to %s: it has too many calls", board)
            return False
        self.session_started()
        channel = self.connection.create_tcp_channel(window=TUNNEL_WINDOW)
        return channel, TunnelChannel(self._host, self.flow_control, board, self.session_ended)

    def _charge_for_channel(self) -> None:
        if self._has_asked_for_session:
            self.flow_control.charge(REPEAT_COST)
        self._has_asked_for_session = True

    def session_started(self) -> None:
        self._count_sessions(+1)
        if self._unused:
            self._unused.cancel()

    def session_ended(self) -> None:
        self._count_sessions(-1)
        if not self._sessions and not self.connection.is_closed():
            self._expect_a_session()

    def _count_sessions(self, change: int) -> None:
        self._sessions += change
        if self.identity.board:
            self.flow_control.callers = max(1, self._sessions)

    def _expect_a_session(self) -> None:
        loop, wait = asyncio.get_running_loop(), self._services.limits.session_wait
        self._unused = loop.call_later(wait, self.flow_control.cut_off, "it has no session")


def _is_dear_to_check(key: asyncssh.SSHKey) -> bool:
    fields = SSHPacket(key.public_data)
    if fields.get_string() != b"ssh-rsa":
        return False
    exponent, modulus = fields.get_mpint(), fields.get_mpint()
    return exponent.bit_length() > RSA_EXPONENT_BITS or modulus.bit_length() > RSA_BITS


def _asking(username: str, instruction: str) -> Challenge:
    prompt = PASSWORD_PROMPT if _tag_in(unwrap(username)) is None else SECRET_PROMPT
    return "", instruction, "", [(prompt, False)]


def _tag_in(username: str) -> str | None:
    return username[len(BOARD_LOGIN) :] if username.lower().startswith(BOARD_LOGIN) else None


def _by_free_name(tx: Transaction, username: str) -> Candidate | None:
    return None if _tag_in(username) is not None or accounts.by_login(tx, username) else NEWCOMER


def _by_key(tx: Transaction, username: str, key: Key) -> Candidate | None:
    named, owner_id = accounts.by_login(tx, username), keys.owner(tx, key.fingerprint)
    if owner_id and named and named.id != owner_id:
        # A locked account's key must not shut out the others who share its machine.
        owner = accounts.row_of(tx, owner_id)
        is_locked = measures.holds(tx, owner, "locked") or boards.is_shut_out(tx, owner_id)
        return None if is_locked else Candidate(owner_id, by_key=True, called_as=named.handle)
    if owner_id:
        return Candidate(owner_id, by_key=True)
    if not named:
        return Candidate(new_key=key, by_key=True) if _tag_in(username) is None else None
    if pending_keys.opens(tx, named.id, key):
        return Candidate(named.id, by_key=True, pending_key=key)
    return None  # which makes the client go on to its next key
