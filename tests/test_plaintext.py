import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.plaintext import fit, is_text, plural, printable, width


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Zoë 山田", "Zoë 山田"),
        ("\x1b[2Jhi", "?[2Jhi"),
        ("\x9b31m\x7f", "?31m?"),
        ("one\r\ntwo\u2028", "one??two?"),
        ("abc\u202edef", "abc?def"),
        ("no\u00a0break", "no break"),
        ("half \udc80", "half ?"),
    ],
)
def test_printable_leaves_one_harmless_line(text, shown):
    assert printable(text) == shown


def test_printable_cuts_to_a_limit():
    assert printable("ab\ncdef", 4) == "ab?c"


@pytest.mark.parametrize(("text", "columns"), [("", 0), ("abc", 3), ("山田", 4), ("e\u0301", 1)])
def test_width_is_in_columns(text, columns):
    assert width(text) == columns


@pytest.mark.parametrize(
    ("text", "columns", "align", "fitted"),
    [
        ("ab", 5, "left", "ab   "),
        ("ab", 5, "centre", " ab  "),
        ("ab", 5, "right", "   ab"),
        ("abcdef", 3, "right", "abc"),
        ("山田", 3, "left", "山 "),
        ("e\u0301e\u0301", 1, "left", "e\u0301"),
        ("ab", 0, "left", ""),
        ("ab", -3, "left", ""),
    ],
)
def test_fit_cuts_and_pads(text, columns, align, fitted):
    assert fit(text, columns, align) == fitted


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(), st.integers(0, 30))
def test_anything_fits_exactly(text, columns):
    fitted = fit(text, columns)
    assert all(map(is_text, fitted))
    assert width(fitted) == columns


def test_plural():
    assert [plural(n, "game") for n in (0, 1, 2000)] == ["0 games", "1 game", "2,000 games"]
