"""asyncssh's connection, with bounds on the packets that cost far more to answer than to send.

Everything that leans on asyncssh's inner workings is here.
"""

import asyncio
import unicodedata
from collections.abc import Awaitable

import asyncssh
from asyncssh.constants import MSG_IGNORE, MSG_KEXINIT, MSG_NEWKEYS, MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket, SSHPacketLogger

from carddoor.transports.ssh.flow_control import FlowControl

LARGEST_PACKET = 35_000  # bytes, which is all that RFC 4253 asks of a server
LONGEST_WORD = 512  # bytes of a login name or a password
MOST_REQUESTS = 100  # to sign in. A key that would do, but never signs, is not a failed try
EXCHANGE_TIME = 30  # seconds, during which asyncssh holds all output in memory
EXCHANGE_COST = 16 * 1024  # bytes of the caller's allowance, for each after the first


class BoundedConnection(asyncssh.SSHServerConnection):
    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, flow_control: FlowControl
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._max_recv_pktlen = LARGEST_PACKET
        self._flow_control = flow_control
        self._requests = self._exchanges = 0
        self._exchange_timer: asyncio.TimerHandle | None = None

    async def reload_config(self) -> None:
        """asyncssh would rebuild its options, on a thread, for each login name. Ours never vary."""

    def _reset_keepalive_timer(self) -> None:
        """Probing on a fixed beat is cheaper than setting a new timer at each packet."""
        self._keepalive_count = 0

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            self._requests += 1
            if self._requests > MOST_REQUESTS:
                raise asyncssh.ProtocolError("Too many requests to sign in")
            _check_words(SSHPacket(packet.get_remaining_payload()))
        return super().process_packet(pkttype, pktid, packet)

    def send_packet(
        self, pkttype: int, *args: bytes, handler: SSHPacketLogger | None = None
    ) -> None:
        if pkttype == MSG_IGNORE and not self.get_extra_info("send_cipher", "").endswith("-cbc"):
            return  # asyncssh puts one before each packet, which only CBC needs
        if self._flow_control.transport.is_closing():
            return  # asyncio would log a warning for each write
        if pkttype == MSG_KEXINIT:
            self._begin_exchange()
        elif pkttype == MSG_NEWKEYS:
            self._end_exchange()
        super().send_packet(pkttype, *args, handler=handler)

    def connection_lost(self, exc: Exception | None = None) -> None:
        self._end_exchange()
        super().connection_lost(exc)

    def _begin_exchange(self) -> None:
        if self._exchanges:
            self._flow_control.charge(EXCHANGE_COST)
        self._exchanges += 1
        self._exchange_timer = asyncio.get_running_loop().call_later(
            EXCHANGE_TIME, self._flow_control.cut_off, "it did not finish exchanging keys"
        )

    def _end_exchange(self) -> None:
        if self._exchange_timer:
            self._exchange_timer.cancel()
            self._exchange_timer = None


def _check_words(request: SSHPacket) -> None:
    """asyncssh looks up each character of a name or password in a dozen tables, on the loop."""
    words = [request.get_string()]
    _service, method = request.get_string(), request.get_string()
    if method == b"password":
        is_change = request.get_boolean()
        words += [request.get_string() for _ in range(2 if is_change else 1)]
    for word in words:
        # It normalises them first, which can make eighteen characters of one.
        if len(word) > LONGEST_WORD or len(_normal(word)) > LONGEST_WORD:
            raise asyncssh.ProtocolError("That login name or password is too long")


def _normal(word: bytes) -> str:
    return unicodedata.normalize("NFKC", word.decode(errors="replace"))
