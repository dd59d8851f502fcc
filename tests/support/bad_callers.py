"""What a broken or hostile client does, one act each, to a test's own server."""

import ctypes
import socket
import struct

from asyncssh import constants
from asyncssh.packet import String, UInt32

from tests.support.terminals import Client, eventually

SO_ATTACH_FILTER = 26

TOO_MUCH = {
    "a 10 MB paste": lambda: b"z" * 10_000_000,
    "an endless escape sequence": lambda: b"\x1b[" + b"1" * 1_000_000,
    "endless escape sequences": lambda: b"\x1b[99~\x1b]x" * 100_000,
    "an unterminated bracketed paste": lambda: b"\x1b[200~" + b"z" * 1_000_000,
    "a megabyte of invalid UTF-8": lambda: b"\xff\xc3\xe2\x80" * 250_000,
}


def channel_of(client):
    return client.process.channel


def tiny_packets(client, count, key=b"z"):
    for _ in range(count):
        client.write(key)


def resizes(client, count):
    for number in range(count):
        client.process.change_terminal_size(80 + number % 2, 24)


def probes(client, count):
    for _ in range(count):
        client.connection._send_global_request(b"keepalive@openssh.com")


def stop_reading(client):
    """With a window so wide that only the socket can hold the server back."""
    channel = channel_of(client)
    channel.send_packet(constants.MSG_CHANNEL_WINDOW_ADJUST, UInt32(2**31))
    client.connection._transport.pause_reading()


def pull_the_plug(connection):
    """The client's own socket drops every packet from now on, so nothing is acknowledged."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))  # BPF: return 0
    program = struct.pack("HP", 1, ctypes.addressof(drop_all))
    own = connection.get_extra_info("socket")
    own.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


async def shut_window(connection, command):
    """A session whose client has room for one byte, and never makes more."""
    pty = {"term_type": "xterm-256color", "term_size": (80, 24)}
    process = await connection.create_process(command, encoding=None, window=1, **pty)
    process.channel.pause_reading()
    return process


def open_window(process, room=2**20):
    channel = process.channel
    channel._init_recv_window = channel._recv_window = room
    channel.send_packet(constants.MSG_CHANNEL_WINDOW_ADJUST, UInt32(room))
    channel.resume_reading()


def begin_key_exchange(connection):
    connection._send_kexinit()
    connection._kexinit_sent = True


async def exchange_keys(connection, unless=lambda: False):
    begin_key_exchange(connection)
    await eventually(lambda: connection._kex_complete or connection.is_closed() or unless())


def padding(connection, size):
    connection.send_packet(constants.MSG_IGNORE, String(bytes(size)))


async def in_text_mode(connection):
    client = await Client.open(connection, "text")
    await client.see("in text mode")
    return client
