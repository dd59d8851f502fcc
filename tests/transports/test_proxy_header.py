"""Behind a balancer, bans and limits see the caller, and nobody else can claim an address."""

import asyncio
import select
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network

import asyncssh
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.domain.accounts import bans
from carddoor.domain.presence import roster
from carddoor.transports.proxy_header import split
from tests.support.plain_callers import Plain
from tests.support.signing_in import knock
from tests.support.terminals import Client, eventually

BEHIND_A_BALANCER = '[ssh]\nproxies = ["127.0.0.5"]'
SIGNATURE = b"\r\n\r\n\0\r\nQUIT\n"


def version_1(address):
    family, own = ("TCP6", "::1") if ":" in address else ("TCP4", "127.0.0.1")
    return f"PROXY {family} {address} {own} 50000 2222\r\n".encode()


def version_2(address, extras=b""):
    packed = ip_address(address).packed
    body = packed * 2 + bytes(4) + extras
    return (
        SIGNATURE
        + (b"\x21\x11" if len(packed) == 4 else b"\x21\x21")
        + len(body).to_bytes(2)
        + body
    )


HEADERS = {
    version_1("192.0.2.7"): "192.0.2.7",
    version_1("2001:db8::7"): "2001:db8::7",
    version_1("::ffff:192.0.2.7"): "192.0.2.7",
    version_2("192.0.2.7", extras=b"\xea\x00\x02ab"): "192.0.2.7",
    version_2("2001:db8::7"): "2001:db8::7",
    b"PROXY UNKNOWN\r\n": None,
    SIGNATURE + b"\x20\x00\x00\x00": None,  # the balancer's own health check
}


def test_a_header_is_found_when_it_is_whole_and_not_before():
    for header, address in HEADERS.items():
        assert not any(split(header[:length]) for length in range(len(header)))
        assert split(header + b"SSH-2.0-x\r\n") == (address, b"SSH-2.0-x\r\n")


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(HEADERS)), st.integers(0, 60), st.binary(max_size=120))
def test_a_mangled_header_is_read_or_refused_and_nothing_else(header, keep, noise):
    sent = header[:keep] + noise + bytes(4096)
    with suppress(ValueError):
        address, rest = split(sent)
        assert sent.endswith(rest)
        assert address is None or ip_address(address)


async def through(server, header, source="127.0.0.5", login="guest", late=False, **options):
    sock = socket.create_connection(("127.0.0.1", server.port), source_address=(source, 0))
    if late:  # after the server has given up waiting, and has sent its greeting
        await eventually(lambda: select.select([sock], [], [], 0)[0])
    sock.sendall(header)
    plain = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    connection = await asyncssh.connect(sock=sock, username=login, **plain, **options)
    server._connections.append(connection)
    return connection


async def address_seen(server, connection):
    await (await Client.open(connection, "text")).see("text mode")
    return max(server.board.read(roster.who), key=lambda each: each.call_id).origin.address


async def test_only_a_listed_address_is_believed(start):
    server = await start(BEHIND_A_BALANCER)
    for header in (version_1("192.0.2.7"), version_2("192.0.2.7")):
        assert await address_seen(server, await through(server, header)) == "192.0.2.7"
    assert await address_seen(server, await through(server, b"")) == "127.0.0.5"
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await through(server, version_1("192.0.2.7"), source="127.0.0.6")


async def test_bans_and_penalties_fall_on_the_caller_and_not_on_the_balancer(start):
    server = await start(BEHIND_A_BALANCER)
    server.register("ann", "open sesame")
    for guess in ("one", "two", "three", "open sesame"):
        with pytest.raises(asyncssh.PermissionDenied):
            await through(server, version_2("192.0.2.7"), login="ann", password=guess)
    banned = await through(server, version_2("192.0.2.8"), login="ann", password="open sesame")
    server.board.write(bans.add, ip_network("192.0.2.8"), "", None)
    await asyncio.wait_for(banned.wait_closed(), 30)
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await through(server, version_1("192.0.2.8"))


async def test_a_slow_or_garbled_header_is_closed_and_silence_is_a_direct_call(
    start, logged, caplog
):
    server = await start(BEHIND_A_BALANCER, proxy_header=0.2)
    assert await knock(server, "127.0.0.5")
    faults = {
        b"PROXY TCP4 19": "not finished",
        b"PROXY TCP4 x\r\n": "garbled",
        b"PROXY \n": "garbled",
    }
    for sent, fault in faults.items():
        caplog.clear()
        await (await Plain.dial(server, "ssh", sent, "127.0.0.5")).wait_closed()
        await logged(f"Refused 127.0.0.5: its PROXY header is {fault}")


@pytest.fixture
async def greeted(start):
    """A Telnet call from the balancer, which has been asked for a handle and has sent nothing."""
    settings = f"{BEHIND_A_BALANCER}\n[telnet]\nenabled = true"
    server = await start(settings, proxy_header=0.05, terminal_answer=0)
    caller = await Plain.dial(server, "telnet", source="127.0.0.5")
    await caller.see("Handle:")
    return server, caller


@pytest.mark.parametrize(
    ("sent", "address"),
    [
        (version_1("192.0.2.7") + b"guest\r\n", "192.0.2.7"),
        (version_2("192.0.2.7") + b"guest\r\n", "192.0.2.7"),
        (b"\r\n", "127.0.0.5"),  # a direct caller's Enter, which is also how version 2 begins
    ],
)
async def test_a_header_is_read_however_late_the_first_bytes_come(greeted, sent, address):
    server, caller = greeted
    caller.write(sent)
    [on] = await eventually(lambda: server.board.read(roster.who))
    assert (on.user, on.origin.address) == ("guest", address)


async def test_a_ban_holds_against_a_caller_who_is_named_late(start, logged):
    server = await start(BEHIND_A_BALANCER, proxy_header=0.05)
    named_early = await through(server, version_1("192.0.2.8"))
    server.board.write(bans.add, ip_network("192.0.2.8"), "", None)
    await asyncio.wait_for(named_early.wait_closed(), 30)
    caller = await Plain.dial(server, "ssh", source="127.0.0.5")
    await caller.see("SSH-2.0")
    caller.write(version_1("192.0.2.8"))
    await caller.wait_closed()
    await logged("Refused 192.0.2.8: banned")


async def test_wrong_passwords_count_against_a_caller_who_is_named_late(start):
    server = await start(BEHIND_A_BALANCER, proxy_header=0.05)
    server.register("ann", "open sesame")
    for guess in ("one", "two", "three"):
        with pytest.raises(asyncssh.PermissionDenied):
            await through(server, version_2("192.0.2.7"), login="ann", password=guess, late=True)
    with pytest.raises(asyncssh.PermissionDenied):
        await through(server, version_2("192.0.2.7"), login="ann", password="open sesame")
    await through(server, version_2("192.0.2.8"), login="ann", password="open sesame", late=True)
