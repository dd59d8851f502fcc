from dataclasses import dataclass, replace

import pytest

from carddoor.sdk import Lesson, Step, label, stacked
from carddoor.sdk.conformance import check_table_game
from tests.support.high_card import HIGH_CARD, HighCard


def test_a_sound_game_passes():
    check_table_game(HIGH_CARD)


@dataclass(frozen=True)
class OpenHanded(HighCard):
    def seen_by(self, seat):
        return self


@dataclass(frozen=True)
class WithStock(HighCard):
    stock: tuple = ()  # It is never shown, and `seen_by` forgets to hide it.


@dataclass(frozen=True)
class Boastful(HighCard):
    best: str = ""

    def seen_by(self, seat):
        return replace(super().seen_by(seat), best=max(self.hands[1])[0])


@dataclass(frozen=True)
class Lax(HighCard):
    def after(self, seat, move):
        return super().after(self.to_act[0], move)


def dealing(kind, **more):
    return lambda deal, *_: kind(
        (deal[:3], deal[3:6]), **{key: deal[at] for key, at in more.items()}
    )


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"start": dealing(OpenHanded)}, "In hidden cards.*from another's hand"),
        ({"start": dealing(WithStock, stock=slice(6, None))}, "In hidden cards.*depends on where"),
        ({"start": dealing(Boastful)}, "In hidden cards.*depends on where"),
        ({"start": dealing(Lax)}, "In the rules.*seat 1 was allowed"),
        ({"draw": lambda look, scene: [label(0, 0, "x", look.felt.text)]}, "lie outside"),
        ({"lesson": Lesson(stacked("2C 3C 4C"), (Step("AS", "Why not?"),))}, "In the lesson"),
        ({"house": {}}, "a steady house"),
    ],
)
def test_a_fault_is_found_and_named(changes, fault):
    with pytest.raises(AssertionError, match=fault):
        check_table_game(replace(HIGH_CARD, **changes))
