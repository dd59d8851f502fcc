import pytest

from carddoor.errors import Refusal
from carddoor.terminal.input.field import HISTORY, Field
from carddoor.terminal.input.keys import KeyDecoder

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")


def typed(field, keys):
    """The text, with a bar for the cursor."""
    for key in KeyDecoder().feed(keys.encode()):
        assert field.press(key)
    return f"{field.text[: field.cursor]}|{field.text[field.cursor :]}"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (f"{LEFT * 2}é{RIGHT}", "ace of cluéb|s"),
        ("\x02\x02\x06\x7f", "ace of clu|s"),
        (f"{HOME}\x7f{LEFT}\x1b[3~", "|ce of clubs"),
        (f"\x01x{END}y\x01\x05", "xace of clubsy|"),
        ("\x1b[1;5D\x0b", "ace of |"),
        ("\x1bb\x1bb\x15", "|of clubs"),
        ("\x01\x1bf\x1b[1;5C", "ace of| clubs"),
        ("\x17\x01\x19", "clubs|ace of "),
    ],
)
def test_editing_keys_do_what_they_do_in_a_shell(keys, expected):
    assert typed(Field("ace of clubs"), keys) == expected


@pytest.mark.parametrize("keys", ["\r", "\t", UP, "\x1b[5~"])
def test_other_keys_are_left_for_the_screen(keys):
    [key] = KeyDecoder().feed(keys.encode())
    assert not Field("a").press(key)


def test_nothing_makes_the_text_longer_than_its_limit():
    field = Field(longest=4, words=lambda: ["abcde"])
    assert typed(field, "abc\t") == "abc|"
    assert typed(field, "\x15\x19\x19def") == "abcd|"
    with pytest.raises(Refusal, match="2 characters; there is room for 1"):
        typed(field, "\x7f" + pasted("xy"))
    assert field.text == "abc"


def test_history_is_shared_bounded_and_keeps_what_was_being_typed():
    history = [str(number) for number in range(HISTORY)]
    field = Field(history=history)
    for line in ("hello", "hello", " "):
        typed(field, line)
        assert (field.submit(), field.text) == (line, "")
    assert (len(history), history[-2:]) == (HISTORY, ["49", "hello"])
    field = Field("dra", history=history)
    assert [typed(field, keys) for keys in ("ft" + UP, UP, DOWN * 3)] == ["hello|", "49|", "draft|"]


def test_tab_goes_round_the_words_that_fit():
    field = Field("hi o", words=lambda: ["Owl", "hawk", "osprey"])
    seen = [typed(field, keys) for keys in ("\t", "\t", "\t", "\x1b[Z", " z\t")]
    assert seen == ["hi Owl|", "hi osprey|", "hi o|", "hi osprey|", "hi osprey z|"]


def test_a_pasted_block_keeps_its_lines_and_is_edited_as_one():
    field = Field()
    assert typed(field, pasted("BEGIN\r\nAAAA\rEND\r\n")) == "BEGIN\nAAAA\nEND|"
    assert typed(field, "\x15") == "|"
