"""Whatever comes, and however it is cut, is read the same or refused."""

import struct
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.terminal.profile import LARGEST_WINDOW
from carddoor.transports.rlogin import hello, window

quick = settings(derandomize=True, deadline=None, database=None)
words = st.binary(max_size=40).map(lambda word: word.replace(b"\0", b""))


@quick
@given(words, words, words, st.binary(max_size=20))
def test_a_hello_is_found_when_it_is_whole_and_not_before(first, second, terminal, rest):
    sent = b"\0".join([b"", first, b"[s3cret]" + second, terminal, b""])
    assert not any(hello.split(sent[:length]) for length in range(len(sent)))
    said, after = hello.split(sent + rest)
    assert (said.bracket, after) == ("s3cret", rest)
    assert "s3cret" not in repr(said)


@quick
@given(st.binary(max_size=30), st.binary(min_size=1, max_size=3))
def test_no_hello_is_waited_for_past_its_limit(start, filler):
    with suppress(ValueError):
        assert hello.split(b"\0" + start + filler * hello.LONGEST)


@quick
@given(st.lists(words | st.tuples(st.integers(1, 47), st.integers(1, 255))), st.integers(1, 13))
def test_window_messages_are_never_keys(parts, packet):
    parts = [part.replace(b"\xff", b"") if isinstance(part, bytes) else part for part in parts]
    sent = b"".join(
        part if isinstance(part, bytes) else b"\xff\xffss" + struct.pack("!4H", *part, 65535, 0)
        for part in parts
    )
    sizes = []
    messages = window.WindowMessages(sizes.append)
    keys = b"".join(messages.feed(sent[at : at + packet]) for at in range(0, len(sent), packet))
    assert keys == b"".join(part for part in parts if isinstance(part, bytes))
    assert sizes == [part[::-1] for part in parts if isinstance(part, tuple)]


@quick
@given(st.text(max_size=10), st.lists(st.tuples(*[st.integers(0, 99_999)] * 2), max_size=3))
def test_any_answers_give_a_window_to_play_in(term, answers):
    profile, size = window.understood(term, b"".join(b"\x1b[%d;%dR" % each for each in answers))
    assert profile.via_bbs
    assert profile.charset in ("cp437", "utf8")
    assert size is None or (20 <= size.columns <= LARGEST_WINDOW >= size.rows >= 8)
