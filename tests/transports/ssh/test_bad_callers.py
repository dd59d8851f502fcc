"""Each is bounded or cut off, and a bystander plays on. tests/soak measures what they cost."""

import asyncio
import socket
import struct

import asyncssh
import pytest
from asyncssh.packet import Boolean, MPInt, String

from carddoor.terminal.pacing import Pacing
from tests.support import bad_callers
from tests.support.players import draw, seated, who
from tests.support.server import new_key
from tests.support.signing_in import CLOSED, FAILURE, GO_ON, Stepwise, knock
from tests.support.terminals import eventually


@pytest.fixture(autouse=True)
async def bystander(public, caplog):
    player = await seated(public, "bystander", "127.0.0.9")
    yield
    await draw(player)
    assert [each for each in caplog.get_records("call") if each.levelname != "INFO"] == []


@pytest.fixture
async def caller(public, transports):
    client = await seated(public)
    client.is_slowed = lambda: not transports[-1].is_reading()
    return client


@pytest.mark.parametrize("flood", bad_callers.TOO_MUCH)
async def test_too_much_input_ends_the_call_and_keeps_the_game(public, caller, flood):
    await draw(caller)
    caller.write(bad_callers.TOO_MUCH[flood]())
    await caller.see("too much input")
    assert await caller.exit_status() == 0
    await public.saved(["d"])


async def test_a_little_invalid_utf8_is_dropped(caller):
    caller.write(b"\xff\xfe\xc3\xe2\x80\xed\xa0\x80")
    await draw(caller)


@pytest.mark.parametrize("flood", [bad_callers.tiny_packets, bad_callers.resizes])
async def test_a_flood_of_packets_waits_in_the_kernel(caller, flood):
    flood(caller, 2500)
    await eventually(caller.is_slowed)


async def test_an_addresses_connections_share_one_allowance(public, transports):
    for _ in range(3):
        connection = await public.connect("guest")
        for _ in range(3):
            bad_callers.padding(connection, 32_000)  # within what one connection may send
    await eventually(lambda: not transports[-1].is_reading())


@pytest.mark.parametrize("size", [(65535, 65535), (2**32 - 1, 2**32 - 1), (0, 0)])
async def test_a_window_of_any_size_gets_one_table(public, size):
    client = await seated(public, size=size)
    client.process.change_terminal_size(*size)
    await draw(client)
    assert len(client.output) < 30_000


@pytest.mark.parametrize("limits", [{"pacing": Pacing(redraw_gap=0)}])
async def test_asking_for_whole_screens_is_paid_for(caller):
    caller.receive = lambda data: None
    for _ in range(1200):  # packets that come to less than the allowance by themselves
        caller.write(b"\x0c")
        await asyncio.sleep(0.001)
        if caller.is_slowed():
            break
    assert caller.is_slowed()


@pytest.mark.parametrize("limits", [{"unsent": 20_000, "pacing": Pacing(redraw_gap=0)}])
async def test_a_client_that_stops_reading_its_socket_is_cut_off(public, transports, logged):
    caller = await seated(public)
    transports[-1].get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    bad_callers.stop_reading(caller)
    async with asyncio.timeout(30):
        while not transports[-1].is_closing():
            caller.write(b"\x0c")
            await asyncio.sleep(0.002)
    await logged("it stopped reading")
    await eventually(lambda: who(public) == [(1, "bystander")])


@pytest.mark.parametrize("limits", [{"unsent": 20_000, "pacing": Pacing(redraw_gap=0)}])
async def test_a_client_that_keeps_its_window_shut_is_cut_off(public, logged):
    connection = await public.connect("guest")
    process = await bad_callers.shut_window(connection, "tripeaks")
    async with asyncio.timeout(30):
        while not process.channel.is_closing():
            process.stdin.write(b"\x0c")
            await asyncio.sleep(0.002)
    await logged("it stopped reading")


async def test_output_that_waited_for_the_window_arrives_whole_and_in_order(public):
    process = await bad_callers.shut_window(await public.connect("guest"), "text")
    process.stdin.write(b"abcdefghij" * 10 + b"\x03")
    await eventually(lambda: len(public.dispatcher.calls) == 1)
    bad_callers.open_window(process)
    result = await process.wait()
    assert result.exit_status == 0
    assert result.stdout.startswith(b"This is Card Door")
    assert b"abcdefghij" * 10 + b"\r\nGoodbye." in result.stdout


async def test_thousands_of_echoes_are_not_thousands_of_packets(public, transports, monkeypatch):
    client = await bad_callers.in_text_mode(await public.connect("guest"))
    sent, write = [], transports[-1].write
    monkeypatch.setattr(transports[-1], "write", lambda data: (sent.append(data), write(data)))
    client.write(b"a\b" * 4000 + b"done")
    await eventually(lambda: client.output.endswith(b"a\b \b" * 4000 + b"done"))
    assert len(sent) < 800


async def test_a_tiny_maximum_packet_is_refused(public, logged):
    connection = await public.connect("guest")
    with pytest.raises(asyncssh.Error):
        await connection.create_process("tripeaks", max_pktsize=1)
    await logged("Invalid maximum packet size")


async def test_a_packet_larger_than_ssh_requires_is_refused(public, logged):
    connection = await public.connect("guest")
    bad_callers.padding(connection, 34_000)
    assert (await connection.run("who")).exit_status == 0
    bad_callers.padding(connection, 36_000)
    await logged("Max packet size exceeded")


async def test_exchanging_keys_again_and_again_is_slowed(caller):
    await bad_callers.exchange_keys(caller.connection)
    await draw(caller)
    for _ in range(10):
        if not caller.is_slowed():
            await bad_callers.exchange_keys(caller.connection, unless=caller.is_slowed)
    assert caller.is_slowed()


async def test_a_key_exchange_must_be_finished(public, caller, logged):
    public.shorten(key_exchange=0.1)
    bad_callers.stop_reading(caller)
    bad_callers.begin_key_exchange(caller.connection)
    await logged("did not finish exchanging keys")


async def test_opening_sessions_again_and_again_is_slowed(public, transports):
    connection = await public.connect("guest")
    for _ in range(8):
        await connection.run("who")
    ninth = asyncio.ensure_future(connection.run("who"))
    await eventually(lambda: not transports[-1].is_reading())
    assert (await ninth).exit_status == 0


async def test_requests_that_never_fail_are_still_counted(public, logged):
    caller, key = await Stepwise.open(public), new_key()
    replies = [await caller.offer(f"name{number}", key).reply() for number in range(101)]
    assert replies == [GO_ON] * 100 + [CLOSED]
    await logged("Too many requests to sign in")


@pytest.mark.parametrize("word", ["x" * 513, "\ufdfa" * 100], ids=["long", "long when normalised"])
@pytest.mark.parametrize("part", ["name", "password"])
async def test_a_huge_name_or_password_is_not_looked_at(public, logged, part, word):
    caller = await Stepwise.open(public)
    caller.password(*((word, "") if part == "name" else ("free", word)))
    assert await caller.reply() == CLOSED
    await logged("too long")


@pytest.mark.parametrize(
    ("bits", "exponent", "reply"),
    [(3072, 65537, GO_ON), (3072, 2**3000 + 1, FAILURE), (100_000, 65537, FAILURE)],
    ids=["ordinary", "huge exponent", "huge modulus"],
)
async def test_an_rsa_key_that_is_dear_to_check_is_refused(public, bits, exponent, reply):
    key = String("ssh-rsa") + MPInt(exponent) + MPInt(2**bits - 1)
    caller = await Stepwise.open(public)
    caller.request("free", "publickey", Boolean(False), String("rsa-sha2-256"), String(key))
    assert await caller.reply() == reply


@pytest.mark.parametrize(
    "noise",
    [b"GET / HTTP/1.1\r\n", b"x" * 9000, b"SSH-2.0-\xff\n", b"SSH-2.0-x\n" + b"\xff" * 99],
    ids=["HTTP", "no line end", "not ASCII", "not a packet"],
)
async def test_what_is_not_ssh_is_closed(public, logged, noise):
    line = await knock(public)
    line.write(noise)
    await line.wait_closed()
    await logged("Cut off 127.0.0.1")


async def test_a_line_that_is_reset_in_the_middle_of_output_logs_no_warning(public, transports):
    client = await bad_callers.in_text_mode(await public.connect("guest"))
    sock = client.connection.get_extra_info("socket")
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    transports[-1].pause_reading()
    client.write(b"abcdefghij")
    client.hang_up()
    await client.connection.wait_closed()
    transports[-1].resume_reading()
    await eventually(lambda: who(public) == [(1, "bystander")])


@pytest.mark.parametrize("limits", [{"ssh_request_burst": 100}])
@pytest.mark.parametrize("flood", [bad_callers.resizes, bad_callers.probes])
async def test_requests_without_end_are_too_much_input(public, caller, logged, flood):
    flood(caller, 50)
    await draw(caller)
    flood(caller, 1000)
    await logged("too much input")
    await public.saved(["d"])
