from random import Random

import pytest

from carddoor.games.cards import parse_deal
from carddoor.games.catalog import TRIPEAKS
from carddoor.games.review import Review, Slip, review
from carddoor.games.rules import IllegalMove
from carddoor.games.solver import is_winnable
from tests.support.deals import LOSING, LOSING_BEST_SCORE, WINNABLE, WINNING_MOVES, play_out


def winnable_after(moves):
    return is_winnable(TRIPEAKS.play(WINNABLE, moves).position)


def lost_games(count):
    """Games that follow the winning line for a while and then stray from it."""
    randomness = Random(7)
    while count:
        opening = WINNING_MOVES[: randomness.randrange(len(WINNING_MOVES))]
        play = play_out(TRIPEAKS.play(WINNABLE, opening), randomness)
        if play.position.cards_left:
            count -= 1
            yield play.moves


@pytest.mark.parametrize("length", [0, 1, 20, len(WINNING_MOVES)])
def test_a_game_won_or_left_while_winnable_has_no_slip(length):
    assert review(WINNABLE, WINNING_MOVES[:length]) == Review(2000, True, None)


def test_a_deal_that_could_not_be_won_has_a_best_score_and_no_slip():
    moves = play_out(TRIPEAKS.play(LOSING), Random(1)).moves
    assert review(LOSING, moves) == Review(LOSING_BEST_SCORE, False, None)


def test_the_slip_is_the_move_that_lost_the_win_and_the_better_one_keeps_it():
    for moves in lost_games(15):
        best_score, winnable, slip = review(WINNABLE, moves)
        assert (best_score, winnable) == (2000, True)
        before = moves[: slip.index]
        assert not winnable_after([*before, moves[slip.index]])
        assert winnable_after([*before, slip.better])


def test_a_game_left_straight_after_its_slip_has_the_same_one():
    for moves in lost_games(5):
        slip = review(WINNABLE, moves).slip
        assert review(WINNABLE, moves[: slip.index + 1]).slip == slip
        assert review(WINNABLE, moves[: slip.index]).slip is None


def test_the_first_move_can_be_the_slip():
    deal = parse_deal(
        "8S 8D 6D 9D 2D AS KC JH 4S AC 6S 2C 9H TD KS 7H QD 6C 2H AD 7C 4D 2S 5H 9C KH"
        " AH 3H QH 3S 5S 3D 4C JC 5D TS 5C TH KD 6H JS TC 9S 7S 7D 4H 8C 8H JD 3C QS QC"
    )
    assert review(deal, ["d", "d"]).slip == Slip(0, "25")


def test_an_illegal_game_is_refused():
    with pytest.raises(IllegalMove, match="still covered"):
        review(WINNABLE, ["0"])
