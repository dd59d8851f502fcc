import pytest

from carddoor.terminal.charsets import encode
from carddoor.terminal.profile import Profile, Size


@pytest.mark.parametrize(
    ("term", "charset", "colours", "modern", "ansi"),
    [
        ("xterm-256color", "utf8", 256, True, True),
        ("xterm-kitty", "utf8", 256, True, True),
        ("xterm", "utf8", 256, True, True),
        ("putty", "utf8", 256, True, True),
        ("iTerm2.app", "utf8", 256, True, True),
        ("screen.xterm-256color", "utf8", 256, True, True),
        ("xterm-16color", "utf8", 16, True, True),
        ("xterm-color", "utf8", 16, True, True),
        ("screen", "utf8", 16, True, True),
        ("magiterm", "cp437", 16, False, True),
        ("pc-ansi", "cp437", 16, False, True),
        ("barefoot", "ascii", 16, False, False),
        ("ansible", "ascii", 16, False, False),
        ("linux", "utf8", 16, True, True),
        ("syncterm", "cp437", 16, False, True),
        ("ANSI", "cp437", 16, False, True),
        ("ansi-256color", "cp437", 16, False, True),
        ("utf8ansi", "utf8", 16, False, True),
        ("vt100", "ascii", 16, False, False),
        ("dumb", "ascii", 16, False, False),
        ("", "ascii", 16, False, False),
    ],
)
def test_term_decides_what_is_sent(term, charset, colours, modern, ansi):
    found = Profile.of_term(term)
    assert (found.charset, found.colours, found.modern, found.ansi) == (
        charset,
        colours,
        modern,
        ansi,
    )


@pytest.mark.parametrize(
    ("term", "environment", "colours"),
    [
        ("xterm-256color", {"NO_COLOR": "1"}, 0),
        ("syncterm", {"NO_COLOR": "1"}, 0),
        ("xterm-256color", {"NO_COLOR": ""}, 256),
        ("screen", {"COLORTERM": "truecolor"}, 256),
    ],
)
def test_the_callers_environment_has_a_say_in_colour(term, environment, colours):
    assert Profile.of_term(term, environment).colours == colours


@pytest.mark.parametrize("claim", [(0, 0), (65535, 65535), (80, 48)])
def test_a_size_that_cannot_be_believed_is_80_by_24(claim):
    assert Size.believable(*claim) == (80, 24)


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        (Profile("utf8"), "♥┌█ Zoë Ẽ 山".encode()),
        (Profile("utf8", suit_letters=True), "H┌█ Zoë Ẽ 山".encode()),
        (Profile("cp437"), b"\x03\xda\xdb Zo\x89 E ??"),
        (Profile("ascii"), b"H+# Zoe E ??"),
    ],
)
def test_text_keeps_its_width_in_every_character_set(profile, expected):
    assert encode("♥┌█ Zoë Ẽ 山", profile) == expected
