"""A short way through asyncssh for a key and its answer, which only saves time and memory.

It uses many of asyncssh's private names. When a new version breaks it, delete this module and its
tests, and have `server.py` use `BoundedConnection`. `make test-long-way` shows that this works.
"""

import dis
import os
import struct
from typing import AnyStr

from asyncssh.channel import SSHChannel
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_IGNORE
from asyncssh.encryption import Encryption

from carddoor.transports.ssh.connection import LARGEST_PACKET, BoundedConnection

_DATA = struct.Struct(">BII")  # how a packet of data begins: its type, channel and length
_NOTHING = bytes([MSG_IGNORE, 0, 0, 0, 0])  # which some clients send before every packet


def _unlogged(*packet: object) -> None:
    """Replaces asyncssh's packet logging, which builds its line even when nobody listens."""


class _Decrypted(Encryption):
    """Stands in for a cipher for one packet, which cannot be decrypted a second time."""

    def __init__(
        self, owner: "ShortWayConnection", cipher: Encryption, plain: bytes | None
    ) -> None:
        self._owner, self._cipher, self._plain = owner, cipher, plain

    def decrypt_header(self, seq: int, first_block: bytes, header_len: int) -> tuple[bytes, bytes]:
        return self._cipher.decrypt_header(seq, first_block, header_len)

    def decrypt_packet(self, *packet: object) -> bytes | None:
        self._owner._recv_encryption = self._cipher
        return self._plain


def _attributes_of(kind: type) -> set[str]:
    """Returns the names that the constructors of a class and of its bases assign to."""
    constructors = (vars(each).get("__init__") for each in kind.__mro__[:-1])
    steps = (step for each in filter(None, constructors) for step in dis.get_instructions(each))
    return {step.argval for step in steps if step.opname == "STORE_ATTR"} - set(dir(kind))


class ShortWayConnection(BoundedConnection):
    # A connection has some 200 attributes, which take 6 KB in a dictionary and a quarter in slots.
    __slots__ = tuple(_attributes_of(BoundedConnection))

    log_sent_packet = log_received_packet = staticmethod(_unlogged)  # type: ignore[assignment]

    def add_channel(self, chan: SSHChannel[AnyStr]) -> int:
        vars(chan).update(log_sent_packet=_unlogged, log_received_packet=_unlogged)
        return super().add_channel(chan)

    def write(self, channel: SSHChannel[bytes], data: bytes, stream: int | None) -> None:
        """Send one packet past the channel's queue, if that is empty and the data fits."""
        fits = stream is None and 0 < len(data) <= min(channel._send_window, channel._send_pktsize)
        if not (fits and channel._send_state == "open" and channel._conn) or channel._send_buf:
            return super().write(channel, data, stream)
        channel._send_window -= len(data)
        return self._send_data(_DATA.pack(MSG_CHANNEL_DATA, channel._send_chan, len(data)) + data)

    def _recv_pkthdr(self) -> bool:
        """Passes a packet of keys straight to its channel, and leaves all others to asyncssh."""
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
        """Returns the channel for a well-formed data packet, if it is open and has room."""
        if len(payload) < _DATA.size:
            return None
        kind, number, size = _DATA.unpack_from(payload)
        if kind != MSG_CHANNEL_DATA or not (channel := self._channels.get(number)):
            return None
        fits = size == len(payload) - _DATA.size <= channel._recv_window
        return channel if fits and channel._recv_state == "open" else None

    def _send_data(self, payload: bytes) -> None:
        """Does the work of `send_packet` for channel data, without the cases that cannot arise."""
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
