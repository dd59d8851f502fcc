import datetime
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from carddoor.errors import Refusal
from carddoor.terminal.artwork import sauce
from carddoor.terminal.artwork.art import BLANK, MAX_BYTES, MAX_ROWS, Cell, read_art
from carddoor.terminal.cp437 import GLYPHS

REPO = Path(__file__).parents[2]
SHIPPED = sorted((REPO / "ansi/carddoor_ansi").glob("*.ANS"))
PUBLIC = sorted((REPO.parent / "shared/data/art").glob("*/*.[Aa][Nn][Ss]"))


def signed(art, *, columns=80, ice=False, file_type=1):
    date = datetime.date(1996, 1, 1)
    tail = bytearray(
        sauce.record(title="", author="", group="", date=date, size=0, columns=columns, rows=0)
    )
    tail[1 + 95], tail[1 + 105] = file_type, ice
    return art + bytes(tail)


def lines(data):
    return ["".join(cell.glyph for cell in row).rstrip() for row in read_art(data)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"a\r\nb\r\n\r\n  \r\n", ["a", "b"]),
        (b"a\n\nb", ["a", "", "b"]),
        (b"abc\rX", ["Xbc"]),
        (b"a\rb\rc", ["a", "b", "c"]),
        (b"\xc9\xbb", ["╔╗"]),
        (b"Caf\x82", ["Café"]),
        (b"a\tb", ["a       b"]),
        (b"a\x1ab", ["a"]),
        (b"\x03\x00\x07\xff\x0c", ["♥ • ♀"]),
        (b"x" * 81, ["x" * 80, "x"]),
        (b"x" * 80 + b"\r\ny", ["x" * 80, "", "y"]),
        (signed(b"abcde", columns=3), ["abc", "de"]),
        (signed(b"abcde", columns=0), ["abcde"]),
        (b"a\x1b[2Cb\x1b[Bc\x1b[3Dd\x1b[9Ae", ["a  e", "  d c"]),
        (b"\x1b[2;3Ha\x1b[Hb\x1b[;2fc\x1b[3Hd", ["bc", "  a", "d"]),
        (b"ab\x1b[Ec\x1b[Fd\x1b[4Ge", ["db e", "c"]),
        (b"a\x1b[s\r\nb\x1b[uc", ["ac", "b"]),
        (b"a\x1b[255Db", ["b"]),
        (b"a\x1b[9999999999B\x1b[6n\x1b[Hb", ["b"]),
        (b"old\nold\x1b[2Jn", ["n"]),
        (b"abc\ndef\nghi\x1b[2;2H\x1b[J", ["abc", "d"]),
        (b"abc\ndef\nghi\x1b[2;2H\x1b[1J", ["", "  f", "ghi"]),
        (b"abc\x1b[2D\x1b[K", ["a"]),
        (b"abc\x1b[2D\x1b[1K", ["  c"]),
        (b"abc\x1b[2Kd", ["   d"]),
        (b"\x1b[?7h\x1b[=255h\x1b[0;40 D\x1b(Ua\x1b", ["a"]),
        (b"a\x1b[1;0 Db\x1b[1 Dc", ["abc"]),
    ],
)
def test_where_glyphs_land(data, expected):
    assert lines(data) == expected


@pytest.mark.parametrize(
    ("codes", "ink", "paper"),
    [
        ("", 7, 0),
        ("1;31;44", 9, 4),
        ("31;1;1", 9, 0),
        ("1;31;44;0", 7, 0),
        ("1;31;44;22;39;49", 7, 0),
        ("5;44", 7, 4),
        ("1;31;44;7", 12, 1),
        ("31;7;27", 1, 0),
        ("93;104", 11, 12),
        ("38;5;1;48;5;7", 1, 7),
    ],
)
def test_colours(codes, ink, paper):
    assert read_art(f"\x1b[{codes}mx".encode())[0][0] == Cell("x", ink, paper)


@pytest.mark.parametrize("data", [signed(b"\x1b[5;44mx", ice=True), b"\x1b[?33h\x1b[44;5mx"])
def test_ice_turns_blink_into_bright_paper(data):
    assert read_art(data)[0][0] == Cell("x", 7, 12)


def test_erasing_a_line_paints_it():
    assert read_art(b"\x1b[44m\x1b[K") == ((Cell(" ", 7, 4),) * 80,)


def test_the_tallest_piece_is_read_whole():
    assert lines(b"x\r\n" * MAX_ROWS) == ["x"] * MAX_ROWS


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "nothing"),
        (b"\x1b[0m \r\n", "nothing"),
        (b"x" * (MAX_BYTES + 1), "256 KB"),
        (b"x\n" * (MAX_ROWS + 1), "1,000 rows"),
        (b"\x1b[999999999999Bx", "1,000 rows"),
        (b"ab\x1b[1;3", "broken escape sequence at byte 2"),
        (b"\x1b[" + b"9" * 5000 + b"Cx", "broken escape"),
        (b"\x1b[38;2;1;2;3mx", "16 colours"),
        (signed(b"x", columns=132), "132 columns"),
        (signed(b"!|*", file_type=3), "not ANSI"),
        (b"\x89PNG\r\n\x1a\n", "not ANSI"),
        ("▄██▄".encode(), "UTF-8"),
        ("Hello".encode("utf-8-sig"), "UTF-8"),
        ("Müller".encode(), "UTF-8"),
        ("at\N{NO-BREAK SPACE}8, Москва".encode(), "UTF-8"),
        ("Hello".encode("utf-16"), "UTF-16"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_say_why(data, reason):
    with pytest.raises(Refusal, match=reason):
        read_art(data)


SEQUENCES = st.builds(
    lambda numbers, command: f"\x1b[{';'.join(map(str, numbers))}{command}".encode(),
    st.lists(st.integers(0, 110) | st.sampled_from(["", "?33", ":", 10**9]), max_size=4),
    st.sampled_from("ABCDEFGHJKfhlmsu"),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.binary(max_size=90) | SEQUENCES), st.none() | st.binary(min_size=121))
def test_any_bytes_give_a_picture_or_a_refusal(parts, tail):
    try:
        picture = read_art(b"".join(parts) + (b"SAUCE00" + tail[:121] if tail else b""))
    except Refusal:
        return
    assert 0 < len(picture) <= MAX_ROWS
    assert {len(row) for row in picture} == {80}
    assert set(picture[-1]) != {BLANK}
    for glyph, ink, paper in set().union(*picture):
        assert len(glyph) == 1
        assert glyph.isprintable()
        assert {ink, paper} <= set(range(16))


needs_ansilove = pytest.mark.skipif(not shutil.which("ansilove"), reason="needs ansilove")


def ansilove(data, directory):
    """Rows of cells, each as the pixels that ansilove draws for it."""
    source, png = directory / "piece.ans", directory / "piece.png"
    source.write_bytes(data)
    record = sauce.split(data)[1]
    ice = ["-i"] if record and record.ice else []
    subprocess.run(["ansilove", "-q", *ice, "-o", png, source], check=True, capture_output=True)
    with Image.open(png) as file:
        image = file.convert("RGB")
    return [
        [image.crop((x, y, x + 8, y + 16)).tobytes() for x in range(0, image.width, 8)]
        for y in range(0, image.height, 16)
    ]


@pytest.fixture(scope="module")
def pixels(tmp_path_factory):
    """Draws a Cell with the font and palette that ansilove uses for a plain chart of them."""
    drawable = [byte for byte in range(256) if byte not in b"\t\n\r\x1a\x1b"]
    swatches = b"".join(b"\x1b[%d;%dm\xdb" % (n // 8, 30 + n % 8) for n in range(16))
    chart = ansilove(swatches + b"\x1b[0m\r\n" + bytes(drawable), tmp_path_factory.mktemp("font"))
    palette = [cell[:3] for cell in chart[0][:16]]
    shapes = [cell[::3] for row in chart[1:] for cell in row]
    font = {GLYPHS[byte]: shape for byte, shape in zip(drawable, shapes, strict=False)}
    return lambda cell: b"".join(palette[cell.ink if on else cell.paper] for on in font[cell.glyph])


def assert_same_as_ansilove(data, pixels, directory):
    theirs, ours = ansilove(data, directory), read_art(data)
    ours += ((BLANK,) * 80,) * (len(theirs) - len(ours))
    drawn = {cell: pixels(cell) for cell in set().union(*ours)}
    different = [
        (y, x, cell)
        for y, (our_row, their_row) in enumerate(zip(ours, theirs, strict=True))
        for x, (cell, expected) in enumerate(zip(our_row, their_row, strict=True))
        if drawn[cell] != expected
    ]
    assert different == []


@needs_ansilove
@pytest.mark.parametrize("path", SHIPPED + PUBLIC, ids=lambda path: path.name)
def test_files_match_ansilove(path, pixels, tmp_path):
    assert_same_as_ansilove(path.read_bytes(), pixels, tmp_path)


@needs_ansilove
@pytest.mark.parametrize("ice", [False, True])
def test_awkward_art_matches_ansilove(ice, pixels, tmp_path):
    art = (
        b"gone\x1b[2J\x1b[1;33;44m" + b"\xb1" * 80 + b"\r\nafter a full row\nbare\x1b[s"
        b"\x1b[0;5;41m ice \x1b[0;1;32;45;7m reversed \x1b[0m\x1b[40;70H\x03\x04 wraps around"
        b"\x1b[uback\x1b[2Aup\x1b[5Bdown\x1b[99Cover\x1b[99Dleft"
    )
    assert_same_as_ansilove(signed(art, ice=ice), pixels, tmp_path)
