"""The limits on connections and sign-ups, bans, and what reaches the log."""

import asyncio
from datetime import timedelta
from ipaddress import ip_network

import asyncssh
import pytest

from carddoor.config.limits import Limits
from carddoor.domain.accounts import bans
from carddoor.runtime.admission import Admission
from carddoor.transports.ssh.host_keys import load_host_keys
from tests.support import bad_callers
from tests.support.players import draw, seated, who
from tests.support.server import new_key
from tests.support.signing_in import CLOSED, FAILURE, Stepwise, knock
from tests.support.terminals import CTRL_C, ENTER, Client, eventually

ONE, ANOTHER = "127.0.0.2", "127.0.0.3"


async def test_connections_from_one_address(public, logged, transports):
    connections = [await public.connect("guest", source=ONE) for _ in range(20)]
    assert not await knock(public, ONE)
    await logged(f"Refused {ONE}: over [ssh] connections_per_address")
    assert await knock(public, ANOTHER)
    connections[0].abort()
    await eventually(transports[0].is_closing)
    assert await knock(public, ONE)


async def test_logins_pending_from_one_address(public, logged):
    assert all([await knock(public, ONE) for _ in range(10)])
    assert not await knock(public, ONE)
    await logged("over [ssh] logins_per_address")
    await seated(public, source=ANOTHER)


async def test_an_address_that_connects_too_often(public, logged, transports):
    count = 0
    while line := await knock(public, ONE):
        line.abort()
        await eventually(transports[-1].is_closing)
        assert (count := count + 1) < 200
    assert count >= 60
    await logged("connecting too often")


async def test_loopback_is_trusted_by_default(server):
    assert all([await knock(server) for _ in range(70)])


def test_ipv6_is_counted_by_its_64(make_board):
    door = Admission(make_board("[ssh]\nconnections_per_address = 1").site, Limits())
    assert door.admit("2001:db8:0:1::1", print)
    assert not door.admit("2001:db8:0:1:ffff::2", print)
    assert door.admit("2001:db8:0:2::1", print)


async def test_a_crowd_that_never_signs_in_gives_way_to_a_player(start):
    public = await start("[ssh]\ntrusted = []", signing_in=200)
    crowd = [await knock(public, f"127.0.1.{number // 10}") for number in range(300)]
    await draw(await seated(public))
    assert [await line.read() for line in crowd[:101]] == [b""] * 101


async def test_signed_in_connections_are_bounded_with_or_without_a_node(start, logged):
    server = await start("[ssh]\nmax_nodes = 1", spare_connections=2)
    for _ in range(3):
        await server.connect("guest")
    assert not await knock(server)
    await logged("too many connections")


async def test_a_caller_has_only_so_long_to_sign_in(start):
    assert await (await knock(await start(login_time=0.2))).read() == b""


async def test_keys_are_tried_only_so_often(server):
    server.register("ann")
    caller = await Stepwise.open(server)
    replies = [await caller.offer("ann", new_key()).reply() for _ in range(25)]
    assert replies == [FAILURE] * 24 + [CLOSED]


async def test_channels_on_one_connection(server):
    connection = await server.connect("guest")
    clients = [await Client.open(connection, "tripeaks") for _ in range(3)]
    with pytest.raises(asyncssh.ChannelOpenError):
        await Client.open(connection)
    await clients[0].see("23 left")
    await clients[0].press(ENTER, "22 left")


@pytest.mark.parametrize("session", ["none", "never started", "ended", "ended, and never read"])
async def test_a_connection_with_no_session_running_is_closed(start, logged, session):
    server = await start(session_wait=2)
    player = await seated(server)
    await player.connection.run("who")
    connection = await server.connect("guest")
    if session == "never started":
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
    elif session == "ended":
        await connection.run("who")
    elif session == "ended, and never read":
        await bad_callers.shut_window(connection, "who")
    await eventually(connection.is_closed)
    await logged("it has no session")
    await draw(player)


async def test_keepalive_finds_a_dead_line_and_spares_a_quiet_one(start):
    server = await start(keepalive=0.3, keepalive_misses=3)  # a busy machine may be that slow
    quiet, dead = await seated(server, "ann"), await seated(server, "bob")
    await draw(dead)
    bad_callers.stop_reading(dead)
    await eventually(lambda: who(server) == [(1, "ann")])
    await draw(quiet)
    await server.saved(["d"], 1)


async def test_all_nodes_busy(start):
    server = await start("[ssh]\nmax_nodes = 2")
    first, _ = await seated(server, "ann"), await seated(server, "bob")
    third = await server.call("cy")
    await third.see("all nodes busy")
    assert await third.exit_status() == 0
    assert "bob" in (await third.connection.run("who")).stdout
    first.send(CTRL_C)
    await first.exit_status()
    await seated(server, "cy")
    assert who(server) == [(1, "cy"), (2, "bob")]


async def newcomer(server, login, source=ONE):
    return await Client.open(await server.connect(login, new_key(), source=source), "tripeaks")


async def test_closed_sign_up_still_lets_players_and_guests_in(start):
    server = await start("[ssh]\nsignup = false")
    caller = await newcomer(server, "nightowl")
    await caller.see("not taking new players")
    await caller.press("nightowl\r\x1b", "Practice", "23 left")
    await seated(server)
    assert sorted(user for _, user in who(server)) == ["ann", "guest"]


async def test_sign_ups_from_one_address(start):
    server = await start("[ssh]\ntrusted = []\nsignups_per_address = 1")
    first, second = await newcomer(server, "one"), await newcomer(server, "two")
    await second.see("two_")
    await first.press(ENTER, "23 left")
    await second.press(ENTER, "Too many new accounts")
    await (await newcomer(server, "three", ANOTHER)).press(ENTER, "23 left")


async def test_a_newcomer_has_five_minutes_to_sign_up(server):
    player, caller = await seated(server), await newcomer(server, "nightowl")
    await caller.see("nightowl_")
    server.board.clock.advance(minutes=5)
    await caller.see("Signing up took too long")
    assert await caller.exit_status() == 0
    await draw(player)


async def test_a_ban_cuts_off_a_range_and_closes_it_on_accept_until_it_expires(server, logged):
    banned, spared = await seated(server, "bob", "127.0.5.9"), await seated(server)
    await draw(banned)
    expiry = server.board.clock.now() + timedelta(seconds=5)
    server.board.write(bans.add, ip_network("127.0.5.0/24"), "", expiry)
    await eventually(banned.connection.is_closed)
    await server.saved(["d"], 0)
    assert not await knock(server, "127.0.5.200")
    await logged("Refused 127.0.5.200: banned")
    await draw(spared)
    server.board.clock.advance(seconds=5)
    assert await knock(server, "127.0.5.200")


async def test_a_ban_holds_from_the_start_until_it_is_lifted(board, start):
    board.write(bans.add, ip_network(ONE), "", None)
    server = await start()
    assert not await knock(server, ONE)
    board.write(bans.remove, ip_network(ONE))
    async with asyncio.timeout(30):
        while not await knock(server, ONE):
            await asyncio.sleep(0.05)


async def test_strangers_cannot_fill_the_log(board, start, logged, caplog):
    board.write(bans.add, ip_network(ONE), "", None)
    server = await start()
    for _ in range(200):
        await knock(server, ONE)
    assert 20 <= len(caplog.messages) < 50


async def test_a_callers_text_stays_text(server, logged, caplog):
    trick = "\x1b]0;x\x07\r\nforged"
    server.register("ann", "open sesame")
    connection = await server.connect("guest")
    assert trick not in (await connection.run(trick)).stderr
    client = await Client.open(connection, "text", term=trick)
    await client.see("in text mode")
    client.send(CTRL_C)
    await client.exit_status()

    assert b"forged" not in client.output
    connection.disconnect(asyncssh.DISC_PROTOCOL_ERROR, trick)
    await logged("ProtocolError: ?]0;x???forged")
    line = await knock(server)
    line.write(b"SSH-2.0-\x1b[2J\rforged\r\n" + _asking_for(b"\x1b[2J\nforged"))
    assert "received ?[2J?forged" in await logged('("SSH-2.0-?[2J?forged")')
    await (newcomer := await Stepwise.open(server)).password(trick, "x").reply()
    await (client := await Client.open(newcomer, "tripeaks")).see("cannot hold")
    assert await server.dispatcher.services.password_checker.verify(ONE, trick, "a guess") is None
    await logged('Wrong password for "?]0;x???forged"')

    assert b"\x1b]0" not in client.output
    assert all(message.isprintable() for message in caplog.messages)


def _asking_for(algorithm):
    """The first packet of a handshake."""
    names = len(algorithm).to_bytes(4) + algorithm
    payload = bytes([20]) + bytes(16) + names * 10 + bytes(5)
    padding = 8 + -(len(payload) + 5) % 8
    return (len(payload) + padding + 1).to_bytes(4) + bytes([padding]) + payload + bytes(padding)


def test_the_database_and_host_keys_are_private(board):
    load_host_keys(board.places.data_dir)
    board.player("ann")
    files = [*board.places.data_dir.glob("carddoor.db*"), *board.places.data_dir.glob("ssh_*")]
    assert len(files) == 5
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
