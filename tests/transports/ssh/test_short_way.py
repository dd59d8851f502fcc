"""Keys and their answers skip most of asyncssh. Nothing that it would refuse may get by."""

import asyncio

import pytest
from asyncssh import constants
from asyncssh.connection import SSHConnection
from asyncssh.packet import String, UInt32

from carddoor.transports.ssh.short_way import ShortWayConnection
from tests.support import bad_callers
from tests.support.players import draw
from tests.support.terminals import Client, eventually

GCM = {"encryption_algs": ["aes128-gcm@openssh.com"]}
ETM = {"encryption_algs": ["aes256-ctr"], "mac_algs": ["hmac-sha2-256-etm@openssh.com"]}
LENGTH_ENCRYPTED = {"encryption_algs": ["aes256-ctr"], "mac_algs": ["hmac-sha2-256"]}

short = pytest.mark.parametrize("cipher", [GCM, ETM], ids=["gcm", "etm"])
every = pytest.mark.parametrize("cipher", [GCM, ETM, LENGTH_ENCRYPTED], ids=["gcm", "etm", "plain"])


@pytest.fixture
async def player(server, cipher):
    client = await Client.open(await server.connect("guest", **cipher), "tripeaks")
    await client.see("23 left")
    client.left = 23
    return client


@pytest.fixture
def long_way(monkeypatch):
    """The server's connection, once for each packet that asyncssh itself reads."""
    seen = []

    def noted(connection):
        seen.append(connection)
        return SSHConnection._recv_packet(connection)

    monkeypatch.setattr(ShortWayConnection, "_recv_packet", noted)
    return seen


@every
async def test_keys_take_it_where_the_cipher_allows_and_all_else_goes_on(player, cipher, long_way):
    await draw(player)
    assert bool(long_way) == (cipher is LENGTH_ENCRYPTED)
    bad_callers.padding(player.connection, 10)
    await bad_callers.exchange_keys(player.connection)
    await draw(player)
    assert long_way


@short
async def test_keys_are_renewed_when_enough_has_gone_this_way(player, long_way):
    bad_callers.padding(player.connection, 1)
    await eventually(lambda: long_way)
    ours = long_way[0]
    ours._rekey_bytes, exchanges = ours._rekey_bytes_sent + 2000, ours._exchanges
    for _ in range(15):
        await draw(player)
    assert ours._exchanges > exchanges


@short
async def test_a_packet_that_comes_in_pieces(player):
    connection, pieces = player.connection, []
    send, connection._send = connection._send, pieces.append
    player.write(b"\r")
    connection._send = send
    for byte in b"".join(pieces):
        send(bytes([byte]))
        await asyncio.sleep(0)
    await player.see("22 left")


@short
async def test_a_key_that_was_tampered_with_is_not_played(server, player, logged):
    connection, packets = player.connection, []
    send, connection._send = connection._send, packets.append
    player.write(b"\r")
    *before, key = packets
    send(b"".join(before) + key[:-1] + bytes([key[-1] ^ 1]))
    await logged("MAC verification failed")
    await server.saved([])


FAULTS = {
    "Invalid channel number": lambda own: (UInt32(own + 7), String(b"\r")),
    "Incomplete packet": lambda own: (UInt32(own), UInt32(2), b"\r"),
    "Unexpected data at end": lambda own: (UInt32(own), String(b"\r"), b"\r"),
    "Incomplete channel request": lambda own: (b"\0",),
}


@short
@pytest.mark.parametrize("fault", FAULTS)
async def test_data_that_is_not_well_formed_ends_the_call(player, logged, fault):
    parts = FAULTS[fault](bad_callers.channel_of(player)._send_chan)
    player.connection.send_packet(constants.MSG_CHANNEL_DATA, *parts)
    await logged(fault)


@short
async def test_data_after_the_end_of_input_is_refused(player, logged):
    channel = bad_callers.channel_of(player)
    channel.send_packet(constants.MSG_CHANNEL_EOF)
    channel.send_packet(constants.MSG_CHANNEL_DATA, String(b"\r"))
    await logged("Channel not open for sending")
