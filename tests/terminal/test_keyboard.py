import pytest
from prompt_toolkit.key_binding import KeyPress

from carddoor.terminal.input.keyboard import Keyboard


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("фОйлеЧрі", "ajqktxhs"),
        ("αξκτχη", "ajktxh"),
        ("'-é\"'(-è_çà&", "'-2345678901"),
        ("Ｋ２", "K2"),
        ("aQ5ñ山²", "aQ5ñ山²"),
    ],
)
def test_a_key_counts_as_the_one_in_its_place_where_that_is_certain(typed, meant):
    keyboard = Keyboard()
    assert "".join(keyboard.as_command(KeyPress(each)).data for each in typed) == meant
