"""Telnet: the options, signing in, and the limits that bind every caller."""

import socket

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from carddoor.domain.admin import log_reader
from carddoor.domain.presence import nodes, roster
from carddoor.terminal.pacing import Pacing
from carddoor.transports.telnet.options import Options
from carddoor.transports.telnet_commands import DO, DONT, IAC, WILL, WONT
from tests.support.plain_callers import Plain
from tests.support.players import who
from tests.support.signing_in import identity
from tests.support.terminals import CTRL_C, eventually

# It agrees to each request, is 80x25, and gives its name.
SYNCTERM = (
    b"\xff\xfd\x01\xff\xfd\x03\xff\xfd\x00\xff\xfb\x03\xff\xfb\x00\xff\xfb\x18"
    b"\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x19\xff\xf0\xff\xfa\x18\x00syncterm\xff\xf0"
)


@pytest.fixture
async def telnet(start, limits):
    server = await start("[ssh]\ntrusted = []\n[telnet]\nenabled = true", **limits)

    async def dial(sent=SYNCTERM):
        caller = await Plain.dial(server, "telnet", sent, answers=None, size=(80, 25))
        await caller.see("travels in the clear", "Handle:")
        return caller

    server.dial = dial
    return server


async def test_the_real_telnet_signs_in_plays_and_resizes(telnet):
    telnet.register("Zoë", "sésame ouvre")
    caller = telnet.run(["telnet", "127.0.0.1", telnet.ports["telnet"]], size=(100, 30))
    await caller.see("Handle:")
    await caller.press("zoë\r", "Handle: zoë Password:")
    caller.send("sésame ouvre\r")
    await eventually(lambda: who(telnet) == [(1, "Zoë")], lambda: caller.text)
    assert b"ouvre" not in caller.output
    assert telnet.board.read(roster.who)[0].origin == nodes.Origin("telnet", "127.0.0.1")
    assert "from 127.0.0.1 by Telnet" in telnet.board.read(log_reader.latest, 1, ["call"])[0].text
    await caller.press(" ", "Q goodbye")
    await caller.press("t", "TriPeaks")
    await caller.press("n\r", "22 left")
    await telnet.saved(["d"])
    (call,) = telnet.dispatcher.calls
    connection = call.session.connection
    assert (connection.size, connection.profile.charset) == ((100, 30), "utf8")
    caller.resize(90, 26)
    await eventually(lambda: connection.size == (90, 26))
    await caller.press(CTRL_C, "Goodbye", "Connection closed")


async def test_a_bbs_terminal_joins_and_can_then_come_by_ssh(telnet):
    caller = await telnet.dial()
    await caller.press("owl\r\0", "Any key")
    await caller.press(" ", "Handle")
    await caller.press("\r\nopen sesame\r\0open sesame\r\0", "Q goodbye")
    assert await identity(await telnet.connect("owl", password="open sesame")) == "owl"


@pytest.mark.parametrize("limits", [{"terminal_answer": 0.05}])
async def test_a_terminal_that_negotiates_nothing_plays_as_a_guest_in_text(telnet):
    caller = await telnet.dial(b"")
    await caller.press("\r\n", "Can your terminal show ANSI")
    await caller.press("t", "Hello, guest.")


async def test_guesses_share_the_penalty_and_come_to_an_end(telnet):
    telnet.register("ann", "open sesame")
    caller = await telnet.dial()
    caller.send("ann\rguess\r" * 3 + "ann\ropen sesame\r" * 2)
    await caller.see("do not match", "Try again in 5 seconds", "too many tries")
    await caller.wait_closed()
    assert who(telnet) == []


async def test_dawdling_and_flooding_at_the_prompt_are_cut_off(telnet, logged):
    flooder = await telnet.dial()
    telnet.shorten(login_time=2)
    slow = await telnet.dial()
    slow.write(b"\xff\xfa\x18" + b"endless" * 300)
    flooder.write(b"z" * 50_000)
    for caller, why in ((flooder, "too much input"), (slow, "too long to sign in")):
        await caller.wait_closed()
        await logged(why)


@pytest.mark.parametrize("flood", [b"\xff\xf1", b"\xff\xfa\x18endless"], ids=["no-ops", "options"])
@pytest.mark.parametrize("start_with", [b"", SYNCTERM], ids=["at once", "at the prompt"])
async def test_bytes_that_are_no_keys_count_as_input(telnet, logged, start_with, flood):
    caller = await telnet.dial(start_with)
    if start_with:
        await caller.see("Handle:")
    caller.write(flood * (50_000 // len(flood)))
    await logged("too much input")
    await caller.wait_closed()


verbs = st.tuples(st.just(IAC), st.sampled_from([WILL, WONT, DO, DONT]), st.integers(0, 33))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(verbs.map(bytes), max_size=30), st.booleans())
@example([bytes([IAC, DO, 0]), bytes([IAC, DONT, 0])], True)
def test_a_client_that_answers_everything_gets_to_the_end_of_it(requests, is_agreeable):
    written = []
    options = Options(written.append, lambda size: None)
    options.ask()
    assert options.feed(b"".join(requests)) == b""
    answers = {WILL: DO if is_agreeable else DONT, DO: WILL if is_agreeable else WONT}
    answers |= {WONT: DONT, DONT: WONT}
    for _ in range(10):
        heard, written[:] = b"".join(each for each in written if each[1] in answers), []
        for at in range(0, len(heard), 3):
            options.feed(bytes([IAC, answers[heard[at + 1]], heard[at + 2]]))
    assert written == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(verbs.map(bytes) | st.binary(max_size=8) | st.just(SYNCTERM)).map(b"".join))
def test_noise_is_answered_in_proportion_and_leaves_a_usable_terminal(noise):
    written, sizes = [], []
    options = Options(written.append, sizes.append)
    options.feed(noise)
    assert len(b"".join(written)) <= 3 * len(noise)
    assert len(options.term) <= 64
    assert all(0 < side <= 1000 for size in sizes for side in size)


@pytest.mark.parametrize("limits", [{"unsent": 20_000, "pacing": Pacing(redraw_gap=0)}])
async def test_a_caller_who_stops_reading_is_cut_off(telnet, transports, logged):
    caller = await telnet.dial()
    await caller.press("\r", "Any key")
    await caller.press(" ", "Q goodbye")
    transports[-1].get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    caller.writer.transport.pause_reading()
    await eventually(lambda: transports[-1].is_closing() or caller.write(b"\x0c"))
    await logged("it stopped reading")
    await eventually(lambda: who(telnet) == [])
