"""asyncssh's connection, with bounds on the packets that cost far more to answer than to send.

What leans on asyncssh's inner workings is here and in `words.py`, or in `short_way.py` if it only
saves time.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import asyncssh
from asyncssh.channel import SSHChannel
from asyncssh.constants import (
    MSG_CHANNEL_OPEN,
    MSG_CHANNEL_REQUEST,
    MSG_GLOBAL_REQUEST,
    MSG_IGNORE,
    MSG_KEXINIT,
    MSG_NEWKEYS,
    MSG_USERAUTH_REQUEST,
)
from asyncssh.packet import SSHPacket, SSHPacketLogger

from carddoor.terminal.bucket import Bucket
from carddoor.transports.flow_control import FlowControl
from carddoor.transports.ssh import words

LARGEST_PACKET = 35_000  # bytes, which is all that RFC 4253 asks of a server
MOST_REQUESTS = 100  # to sign in. A key that would do, but never signs, is not a failed try
EXCHANGE_COST = 16 * 1024  # bytes of the caller's allowance, for each after the first

_REQUESTS = (MSG_GLOBAL_REQUEST, MSG_CHANNEL_OPEN, MSG_CHANNEL_REQUEST)


class BoundedConnection(asyncssh.SSHServerConnection):
    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, flow_control: FlowControl
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._max_recv_pktlen = LARGEST_PACKET
        self._flow_control = flow_control
        self.set_extra_info(flow_control=flow_control)
        self._requests = self._exchanges = 0
        limits = flow_control.limits
        self._request_allowance = Bucket(limits.ssh_request_rate, limits.ssh_request_burst)
        self._sends_cbc = False
        self._exchange_timer: asyncio.TimerHandle | None = None

    def write(self, channel: SSHChannel[bytes], data: bytes, stream: int | None) -> None:
        with suppress(BrokenPipeError):  # the caller has gone, and the session hears of that
            channel.write(data, stream)

    def _send_version(self) -> None:
        """Sends any trouble as a line before the version, where a health check can read it."""
        if trouble := self._flow_control.out_of_service:
            self._send(f"Card Door is out of service: {trouble}\r\n".encode())
        super()._send_version()

    async def reload_config(self) -> None:
        """Does nothing, where asyncssh would rebuild its options for each login name."""

    def _reset_keepalive_timer(self) -> None:
        """Leaves the timer running, which is cheaper than a new one at each packet."""
        self._keepalive_count = 0

    async def _make_keepalive_request(self) -> None:
        """Ask on an open channel if there is one, as OpenSSH's server does.

        cryptlib clients, such as SyncTERM up to 1.9, hang up on the global form of the request.
        """
        channel = next((each for each in self._channels.values() if not each.is_closing()), None)
        if channel is None:
            return await super()._make_keepalive_request()
        with suppress(asyncssh.Error, OSError):  # the connection ended before the answer came
            await channel._make_request(b"keepalive@openssh.com")
        return None

    def _finish_recv_packet(self, pkttype: int, *args: Any, **options: Any) -> None:
        super()._finish_recv_packet(pkttype, *args, **options)
        if pkttype in _REQUESTS and self._request_allowance.spend(1 / self._flow_control.callers):
            self._flow_control.cut_off("too much input")

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            self._requests += 1
            if self._requests > MOST_REQUESTS:
                raise asyncssh.ProtocolError("Too many requests to sign in")
            packet = words.wrap_request(packet)
        return super().process_packet(pkttype, pktid, packet)

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        """Also wraps the answer to a password prompt, which bypasses `process_packet`."""
        await super()._finish_userauth(begin_auth, method, packet)
        if self._auth and method == b"keyboard-interactive":
            process = self._auth.process_packet
            self._auth.process_packet = lambda pkttype, pktid, packet: process(  # type: ignore[method-assign]
                pkttype, pktid, words.wrap_answer(packet)
            )

    def get_key_option(self, option: str, default: object = None) -> object:
        """Accepts a FIDO key without a touch, since that is for its owner to choose."""
        return option == "no-touch-required" or super().get_key_option(option, default)

    def send_packet(
        self, pkttype: int, *args: bytes, handler: SSHPacketLogger | None = None
    ) -> None:
        if pkttype == MSG_IGNORE and not self._sends_cbc:
            return  # asyncssh puts one before each packet, which only CBC needs
        if self._flow_control.transport.is_closing():
            return  # asyncio would log a warning for each write
        if pkttype == MSG_KEXINIT:
            self._begin_exchange()
        elif pkttype == MSG_NEWKEYS:
            self._end_exchange()
            self._sends_cbc = self._enc_alg_sc.endswith(b"-cbc")
            self._client_kexinit = self._server_kexinit = b""  # 2 KB, and the next has its own
        super().send_packet(pkttype, *args, handler=handler)

    def connection_lost(self, exc: Exception | None = None) -> None:
        self._end_exchange()
        super().connection_lost(exc)

    def _cleanup(self, exc: Exception | None) -> None:
        super()._cleanup(exc)
        self._recv_handler = lambda: False  # it was a cycle, which would wait for the collector

    def _begin_exchange(self) -> None:
        if self._exchanges:
            self._flow_control.charge(EXCHANGE_COST)
        self._exchanges += 1
        self._exchange_timer = asyncio.get_running_loop().call_later(
            self._flow_control.limits.key_exchange,
            self._flow_control.cut_off,
            "it did not finish exchanging keys",
        )

    def _end_exchange(self) -> None:
        if self._exchange_timer:
            self._exchange_timer.cancel()
            self._exchange_timer = None
