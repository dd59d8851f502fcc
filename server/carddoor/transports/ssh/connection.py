"""asyncssh's connection, with a short way in and out for a key and its answer, and with bounds on
the packets that cost far more to answer than to send.

Everything that leans on asyncssh's inner workings is here.
"""

import asyncio
import os
import struct
from collections.abc import Awaitable
from typing import AnyStr, cast

import asyncssh
from asyncssh.channel import SSHChannel
from asyncssh.constants import (
    MSG_CHANNEL_DATA,
    MSG_IGNORE,
    MSG_KEXINIT,
    MSG_NEWKEYS,
    MSG_USERAUTH_REQUEST,
)
from asyncssh.encryption import Encryption
from asyncssh.packet import SSHPacket, SSHPacketLogger

from carddoor.transports.flow_control import FlowControl
from carddoor.transports.ssh import words

LARGEST_PACKET = 35_000  # bytes, which is all that RFC 4253 asks of a server
MOST_REQUESTS = 100  # to sign in. A key that would do, but never signs, is not a failed try
EXCHANGE_COST = 16 * 1024  # bytes of the caller's allowance, for each after the first

_DATA = struct.Struct(">BII")  # how a packet of data begins: its type, channel and length
_NOTHING = bytes([MSG_IGNORE, 0, 0, 0, 0])  # which some clients send before every packet


def _unlogged(*packet: object) -> None:
    """asyncssh words a line about every packet before it finds that nobody is listening."""


def write_at_once(channel: SSHChannel[bytes], data: bytes) -> bool:
    """As one packet, past the channel's queue. False unless that is empty and the data fits."""
    fits = 0 < len(data) <= min(channel._send_window, channel._send_pktsize)
    if not (fits and channel._send_state == "open" and channel._conn) or channel._send_buf:
        return False
    channel._send_window -= len(data)
    payload = _DATA.pack(MSG_CHANNEL_DATA, channel._send_chan, len(data)) + data
    cast(BoundedConnection, channel._conn).send_data(payload)
    return True


class _Decrypted(Encryption):
    """Stands in for a cipher for one packet, which cannot be decrypted a second time."""

    def __init__(self, owner: "BoundedConnection", cipher: Encryption, plain: bytes | None) -> None:
        self._owner, self._cipher, self._plain = owner, cipher, plain

    def decrypt_header(self, seq: int, first_block: bytes, header_len: int) -> tuple[bytes, bytes]:
        return self._cipher.decrypt_header(seq, first_block, header_len)

    def decrypt_packet(self, *packet: object) -> bytes | None:
        self._owner._recv_encryption = self._cipher
        return self._plain


class BoundedConnection(asyncssh.SSHServerConnection):
    log_sent_packet = log_received_packet = staticmethod(_unlogged)  # type: ignore[assignment]

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, flow_control: FlowControl
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._max_recv_pktlen = LARGEST_PACKET
        self._flow_control = flow_control
        self.set_extra_info(flow_control=flow_control)
        self._requests = self._exchanges = 0
        self._sends_cbc = False
        self._exchange_timer: asyncio.TimerHandle | None = None

    def add_channel(self, chan: SSHChannel[AnyStr]) -> int:
        vars(chan).update(log_sent_packet=_unlogged, log_received_packet=_unlogged)
        return super().add_channel(chan)

    def _send_version(self) -> None:
        """SSH allows a line of text first. A health check sees it without signing in."""
        if trouble := self._flow_control.out_of_service:
            self._send(f"Card Door is out of service: {trouble}\r\n".encode())
        super()._send_version()

    async def reload_config(self) -> None:
        """asyncssh would rebuild its options, on a thread, for each login name. Ours never vary."""

    def _reset_keepalive_timer(self) -> None:
        """Probing on a fixed beat is cheaper than setting a new timer at each packet."""
        self._keepalive_count = 0

    def _recv_pkthdr(self) -> bool:
        """Keys go straight to their channel. All else, and all that is amiss, is asyncssh's."""
        received, cipher = self._inpbuf, self._recv_encryption
        length = int.from_bytes(received[:4])  # GCM and the ETM MACs leave it unencrypted
        end = 4 + length + self._recv_macsize
        if not (
            self._auth_final
            and self._kex_complete
            and not self._kexinit_received
            and cipher
            and not cipher.length_unauthenticated
            and self._recv_blocksize <= length <= LARGEST_PACKET
            and end <= len(received)
        ):
            return super()._recv_pkthdr()
        packet = bytes(received[:end])
        parts = packet[:4], packet[4 : 4 + length], 4, packet[4 + length :]
        plain = cipher.decrypt_packet(self._recv_seq, *parts)
        payload = plain[1 : -plain[0]] if plain else b""
        channel = None
        if payload != _NOTHING and not (channel := self._channel_taking(payload)):
            self._recv_encryption = _Decrypted(self, cipher, plain)
            return super()._recv_pkthdr()
        del received[:end]
        self._recv_seq = self._recv_seq + 1 & 0xFFFFFFFF
        self._rekey_bytes_recv += length
        self._rekey_packets_recv += 1
        if channel:
            channel._accept_data(payload[_DATA.size :])
        return True

    def _channel_taking(self, payload: bytes) -> SSHChannel[bytes] | None:
        """Only if this is data, well formed, for a channel that is open and has room."""
        if len(payload) < _DATA.size:
            return None
        kind, number, size = _DATA.unpack_from(payload)
        if kind != MSG_CHANNEL_DATA or not (channel := self._channels.get(number)):
            return None
        fits = size == len(payload) - _DATA.size <= channel._recv_window
        return channel if fits and channel._recv_state == "open" else None

    def send_data(self, payload: bytes) -> None:
        """`send_packet` for a channel's data, without the cases that cannot arise."""
        self._check_rekey()
        cipher, transport = self._send_encryption, self._transport
        if self._sends_cbc or not (cipher and self._kex_complete):
            self.send_packet(MSG_CHANNEL_DATA, payload[1:])
        elif transport and not transport.is_closing():
            padding = 4 + -(self._send_enchdrlen + len(payload) + 4) % self._send_blocksize
            packet = b"%c%b%b" % (padding, payload, os.urandom(padding))
            sealed, mac = cipher.encrypt_packet(self._send_seq, len(packet).to_bytes(4), packet)
            self._send_seq = self._send_seq + 1 & 0xFFFFFFFF
            self._rekey_bytes_sent += len(packet)
            self._rekey_packets_sent += 1
            transport.write(sealed + mac)

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            self._requests += 1
            if self._requests > MOST_REQUESTS:
                raise asyncssh.ProtocolError("Too many requests to sign in")
            packet = words.wrap_request(packet)
        return super().process_packet(pkttype, pktid, packet)

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        """The answer to a prompt goes straight to the method that asked, not through here."""
        await super()._finish_userauth(begin_auth, method, packet)
        if self._auth and method == b"keyboard-interactive":
            process = self._auth.process_packet
            self._auth.process_packet = lambda pkttype, pktid, packet: process(  # type: ignore[method-assign]
                pkttype, pktid, words.wrap_answer(packet)
            )

    def get_key_option(self, option: str, default: object = None) -> object:
        """Whether a FIDO key wants a touch is for its owner to choose."""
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
