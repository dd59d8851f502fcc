import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.keys import Keys

from carddoor.terminal.keys import CLICK, KeyDecoder


def decode(*packets, encoding="utf-8"):
    decoder = KeyDecoder(encoding)
    keys = [key for packet in packets for key in decoder.feed(packet)] + decoder.give_up()
    return [key.data if key.key is CLICK else key.key for key in keys]


def bytewise(data):
    return [data[at : at + 1] for at in range(len(data))]


@pytest.mark.parametrize("enter", [b"\r", b"\n", b"\r\n", b"\r\0"])
def test_each_kind_of_enter_is_one_enter_even_across_packets(enter):
    assert (
        decode(enter * 2 + b"a") == decode(*bytewise(enter * 2 + b"a")) == [Keys.Enter] * 2 + ["a"]
    )


def test_both_backspaces_work():
    assert decode(b"\x08\x7f") == [Keys.Backspace] * 2


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        (b"\x1b[A", Keys.Up),
        (b"\x1bOD", Keys.Left),
        (b"\x1b[K", Keys.End),
        (b"\x1b[V", Keys.PageUp),
        (b"\x1b[U", Keys.PageDown),
        (b"\x1b[<0;12;5M", "11 4"),
        (b"\x1b[M ,%", "11 4"),
    ],
)
def test_a_known_sequence_is_one_key_however_it_is_cut(sequence, key):
    assert decode(sequence) == decode(*bytewise(sequence)) == [key]


@pytest.mark.parametrize(
    "sequence",
    [
        b"\x1b[@",
        b"\x1bOM",
        b"\x1bOk",
        b"\x1b[11~",
        b"\x1b[[A",
        b"\x1b[24;80R",
        b"\x1b[?1;2c",
        b"\x1b[200~",
        b"\x1b[<0;12;5m",
        b"\x1b[<64;12;5M",
        b"\x1b]11;rgb:0000/0000/0000\x07",
        b"\x1bP>|xterm\x1b\\",
        b"\x1bk",
        b"\x1b(B",
        b"\x1b[" + b"9" * 20_000 + b"K",
    ],
)
def test_an_unknown_sequence_is_dropped_whole(sequence):
    assert decode(sequence + b"q") == decode(*bytewise(sequence), b"q") == ["q"]


def test_escape_is_itself_when_nothing_follows_or_a_control_does():
    assert decode(b"\x1b") == [Keys.Escape]
    assert decode(b"\x1b\r") == [Keys.Escape, Keys.Enter]
    assert decode(b"\x1b\x1b[A") == [Keys.Escape, Keys.Up]


@pytest.mark.parametrize("opening", [b"\x1b[1;2", b"\x1b]never closed", b"\x1b[200~pasted\x1b["])
def test_no_unfinished_sequence_swallows_ctrl_c(opening):
    assert decode(opening, b"\x03")[-1] == Keys.ControlC


def test_text_is_read_in_the_callers_character_set():
    assert decode(*bytewise("é山".encode())) == ["é", "山"]
    assert decode(b"\x82", encoding="cp437") == ["é"]
    assert decode(b"\xff\xc3a\xc2\x9b") == ["a"]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.lists(
        st.binary(max_size=40)
        | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b]", b"\x1bO", b"1;" * 30])
    )
)
def test_any_bytes_give_only_harmless_keys_and_leave_little_behind(packets):
    decoder = KeyDecoder()
    for packet in packets:
        for key in decoder.feed(packet):
            assert isinstance(key.key, Keys) or key.data.isprintable()
        assert len(decoder._unfinished) <= 32
    decoder.give_up()
    assert [key.key for key in decoder.feed(b"ok")] == ["o", "k"]
