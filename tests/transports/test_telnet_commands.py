import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.transports.telnet_commands import DO, LONGEST_SUBNEGOTIATION, TelnetCommands

# DO SUPPRESS-GO-AHEAD, a window 255 wide, a terminal's name, a no-op, and a byte 255.
STREAM = (
    b"a\xff\xfd\x03b\xff\xfa\x1f\0\xff\xff\0\x18\xff\xf0"
    b"\xff\xfa\x18\0xterm\xff\xf0c\xff\xf1d\xff\xffe"
)


def heard(*packets):
    telnet, commands = TelnetCommands(), []
    telnet.on_option = telnet.on_subnegotiation = lambda *what: commands.append(what)
    return b"".join(map(telnet.feed, packets)), commands


@pytest.mark.parametrize("size", [1, 2, 3, 100])
def test_commands_are_taken_out_however_the_packets_are_cut(size):
    assert heard(*(STREAM[at : at + size] for at in range(0, len(STREAM), size))) == (
        b"abcd\xffe",
        [(DO, 3), (31, b"\0\xff\0\x18"), (24, b"\0xterm")],
    )


def test_a_long_subnegotiation_is_cut_and_none_of_it_is_typed():
    typed, [(_, data)] = heard(b"\xff\xfa\x18" + b"x" * 50_000, b"\xff\xf0q")
    assert (typed, len(data) + 1) == (b"q", LONGEST_SUBNEGOTIATION)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.binary(max_size=4) | st.sampled_from([b"\xff", b"\xff\xfa", b"\xff\xf0"])))
def test_any_bytes_mean_the_same_cut_or_whole(packets):
    assert heard(*packets) == heard(b"".join(packets))
