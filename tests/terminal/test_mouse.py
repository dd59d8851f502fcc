import pytest

from carddoor.terminal.cells import Click, target
from carddoor.terminal.input.keys import CLICK, RELEASE, MouseReport
from carddoor.terminal.input.mouse import Mouse, RepeatingClick

CARD, STOCK = target("card"), RepeatingClick(CLICK, "d")


def click(mouse, on, at, x=5, held=0.05):
    """The data of the keys that a screen gets from a press and its release."""
    press, release = MouseReport(CLICK, x, 5), MouseReport(RELEASE, x, 5)
    press.at, release.at = at, at + held
    keys = (mouse.key_for(report, on, takes_drags=False) for report in (press, release))
    return [key.data for key in keys if key]


@pytest.mark.parametrize(
    ("first", "second", "later", "x", "keys"),
    [
        (CARD, CARD, 0.2, 5, []),
        (CARD, target("beneath"), 0.2, 6, []),
        (CARD, STOCK, 0.2, 5, []),
        (CARD, CARD, 0.6, 5, ["card"]),
        (CARD, target("other"), 0.2, 9, ["other"]),
        (STOCK, STOCK, 0.2, 5, ["d"]),
        (Click("U"), Click("U"), 0.2, 5, ["U"]),
        (Click("N"), Click("N"), 0.2, 5, []),
    ],
)
def test_a_second_click_counts_if_it_is_later_elsewhere_or_a_draw(first, second, later, x, keys):
    mouse = Mouse()
    assert click(mouse, first, 0)
    assert click(mouse, second, later, x) == keys


@pytest.mark.parametrize("first", [Click("T"), Click("c-m"), STOCK, None])
@pytest.mark.parametrize("second", [CARD, Click("c-m"), STOCK])
def test_the_rest_of_a_double_click_never_reaches_the_next_screen(first, second):
    mouse = Mouse()
    click(mouse, first, 0)
    mouse.change_screen()
    assert click(mouse, second, 0.2) == []


def test_a_card_held_for_long_was_put_back_even_if_no_motion_was_reported():
    assert click(Mouse(), CARD, 0, held=1.5) == []
