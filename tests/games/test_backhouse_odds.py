"""Back-house against figures known from elsewhere, over many seeded deals."""

from math import sqrt
from random import Random

import pytest

from carddoor.games.backhouse.rules import Backhouse
from carddoor.games.cards import shuffled


def clears(deal, turning):
    """Take every play at once and never split, as in the folk game."""
    position = Backhouse.start(deal)
    while not position.ending:
        if position.row_for("4") is not None:
            position = position.after("4")
        elif position.row_for("2") is not None:
            position = position.after("2")
        elif position.deck or turning:
            position = position.after("d")
        else:
            break
    return position.played == 52


@pytest.mark.parametrize(
    ("turning", "chance", "deals"),
    [
        (False, 1 / 140, 10_000),
        pytest.param(False, 1 / 140, 100_000, marks=pytest.mark.soak),
        pytest.param(True, 0.014, 50_000, marks=pytest.mark.soak),
    ],
)
@pytest.mark.slow
def test_one_handed_solitaire_comes_out_as_often_as_it_should(turning, chance, deals):
    randomness = Random(140)
    wins = sum(clears(shuffled(randomness), turning) for _ in range(deals))
    # 3.3 standard deviations: right rules pass for 999 seeds in 1,000.
    assert wins == pytest.approx(deals * chance, abs=3.3 * sqrt(deals * chance * (1 - chance)))
