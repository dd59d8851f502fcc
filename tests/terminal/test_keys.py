import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.keys import Keys

from carddoor.plaintext import is_text
from carddoor.terminal.input.keys import CLICK, LONGEST_PASTE, PASTE, RELEASE, KeyDecoder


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
        (b"\x1b\x1b[D", Keys.Left),
        (b"\x1b\x1bOA", Keys.Up),
        (b"\x1bOM", Keys.Enter),
        (b"\x1b\r\n", Keys.Ignore),
        (b"\x1b\x7f", Keys.Ignore),
        (b"\x1b[K", Keys.End),
        (b"\x1b[V", Keys.PageUp),
        (b"\x1b[U", Keys.PageDown),
        (b"\x1b[<0;12;5M", "11 4"),
        (b"\x1b[M ,%", "11 4"),
        (b"\x1b[<0;12;5m", RELEASE),
        (b"\x1b[M#,%", RELEASE),
    ],
)
def test_a_known_sequence_is_one_key_however_it_is_cut(sequence, key):
    assert decode(sequence) == decode(*bytewise(sequence)) == [key]


@pytest.mark.parametrize(
    "sequence",
    [
        b"\x1b[@",
        b"\x1bOP",
        b"\x1b[1;3D",
        b"\x1b[3$",
        b"\x1b ",
        b"\x1b.",
        b"\x1b\x01",
        b"\x1b[11~",
        b"\x1b[[A",
        b"\x1b[24;80R",
        b"\x1b[?1;2c",
        b"\x1b[<2;12;5m",
        b"\x1b[<66;12;5M",
        b"\x1b]11;rgb:0000/0000/0000\x07",
        b"\x1bP>|xterm\x1b\\",
        b"\x1bk",
        b"\x1b(B",
        b"\x1b[" + b"9" * 20_000 + b"K",
    ],
)
def test_an_unknown_sequence_is_dropped_whole(sequence):
    assert decode(sequence + b"q") == decode(*bytewise(sequence), b"q") == ["q"]


def test_the_whole_keypad_works_but_a_bbs_terminals_f5_is_no_4():
    keypad = b"".join(b"\x1bO%c" % letter for letter in b"pqrstuvwxyjklmnoX")
    assert "".join(decode(keypad)) == "0123456789*+,-./="
    decoder = KeyDecoder()
    decoder.from_bbs_terminal = True
    assert decoder.feed(b"\x1bOt") == []


def test_a_paste_is_one_key_however_it_is_cut_and_keys_around_it_count():
    data = "a\x1b[200~fixé\r\n\x07\x04d\x1b[201~b".encode()
    for packets in ([data], bytewise(data)):
        decoder = KeyDecoder()
        keys = [(key.key, key.data) for packet in packets for key in decoder.feed(packet)]
        assert keys == [("a", "a"), (PASTE, "fixé\nd"), ("b", "b")]


def test_a_paste_without_end_is_bounded_and_given_up():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b[200~") + decoder.feed(b"x" * 10 * LONGEST_PASTE) == []
    [paste] = decoder.give_up()
    assert LONGEST_PASTE <= len(paste.data) < LONGEST_PASTE + 6


def test_escape_is_itself_only_when_no_key_follows_at_once():
    assert decode(b"\x1b") == [Keys.Escape]
    assert decode(b"\x1b\x1b") == decode(b"\x1b", b"\x1b") == [Keys.Escape] * 2
    assert decode("\x1béq".encode()) == ["q"]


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
            assert isinstance(key.key, Keys) or is_text(key.data)
        assert len(decoder._unfinished) <= 32
    decoder.give_up()
    assert [key.key for key in decoder.feed(b"ok")] == ["o", "k"]


@pytest.mark.parametrize(
    ("begun", "rest", "keys"),
    [
        (b"\x1b", b"[<0;12;5M", []),
        (b"\x1b", b"[M ,%", []),
        (b"\x1b", b"[A", []),
        (b"\x1b", b"OA", []),
        (b"\x1b[", b"<0;12;5m", []),
        (b"\x1b[<0;1", b"2;5M", []),
        (b"\x1b", b"O", ["O"]),
        (b"\x1b[", b"a", ["a"]),
    ],
)
def test_the_rest_of_a_sequence_that_was_given_up_on_is_dropped(begun, rest, keys):
    decoder = KeyDecoder()
    decoder.feed(begun)
    decoder.give_up()
    assert [key.key for key in decoder.feed(rest) + decoder.feed(b"q")] == [*keys, "q"]
