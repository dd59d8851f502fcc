import datetime

import pytest

from carddoor.terminal.artwork import sauce


def record(title="Top ten"):
    date = datetime.date(1996, 3, 9)
    return sauce.record(
        title=title, author="nightowl", group="Owls", date=date, size=258, columns=80, rows=12
    )


def claiming(comment_lines):
    tail = bytearray(record()[1:])
    tail[104] = comment_lines
    return bytes(tail)


def test_fields_lie_where_the_format_puts_them():
    mark, tail = record()[:1], record()[1:]
    assert (mark, len(tail)) == (b"\x1a", 128)
    assert tail[:42] == b"SAUCE00" + b"Top ten".ljust(35)
    assert tail[42:90] == b"nightowl".ljust(20) + b"Owls".ljust(20) + b"19960309"
    assert tail[90:106] == bytes([2, 1, 0, 0, 1, 1, 80, 0, 12, 0, 0, 0, 0, 0, 0, 0])
    assert tail[106:] == b"IBM VGA".ljust(22, b"\0")


def test_a_record_reads_back():
    expected = sauce.Sauce("Top ten", "nightowl", "Owls", True, 80, 12, False)
    assert sauce.split(b"art" + record()) == (b"art", expected)


def test_a_long_title_is_cut():
    assert sauce.split(record("é" * 99))[1].title == "é" * 35


def test_without_a_record_the_art_ends_at_the_first_end_of_file_mark():
    assert sauce.split(b"art\x1arest\x1a") == (b"art", None)
    assert sauce.split(b"SAUCE00 is a word") == (b"SAUCE00 is a word", None)


@pytest.mark.parametrize("mark", [b"\x1a", b""])
def test_comments_are_not_art(mark):
    data = b"art" + mark + b"COMNT" + b"one".ljust(64) + b"two".ljust(64, b"\0") + claiming(2)
    art, found = sauce.split(data)
    assert (art, found.is_ansi) == (b"art", True)


@pytest.mark.parametrize("lines", [1, 255])
def test_a_false_comment_count_costs_no_art(lines):
    art, found = sauce.split(b"x" * 200 + claiming(lines))
    assert (art, found.is_ansi) == (b"x" * 200, True)
