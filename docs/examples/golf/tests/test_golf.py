import pytest

from carddoor.sdk import RANKS, SUITS, Ending, IllegalMove, stacked
from carddoor.sdk.conformance import check_game
from carddoor_golf import GOLF

# A King ends the first column and a Two the second. The pile starts with an Ace.
CORNER = stacked(".. " * 28 + "KS 2D " + ".. " * 5 + "AH")


def test_it_is_a_game_that_the_board_can_run():
    check_game(GOLF)


def test_king_and_ace_join_only_by_the_option():
    assert GOLF.play(CORNER, ["2"]).position.score == 10
    with pytest.raises(IllegalMove, match="King of spades does not go on the Ace"):
        GOLF.play(CORNER, ["1"])
    assert GOLF.under(1, {"wrap": True}).play(CORNER, ["1"]).position.top == "KS"


def test_clearing_every_column_scores_500():
    ranks, suits = (RANKS + RANKS[-2:0:-1]) * 2, {rank: iter(SUITS) for rank in RANKS}
    pile, *run = (rank + next(suits[rank]) for rank in ranks[:36])
    rows = [run[at : at + 7] for at in range(28, -1, -7)]
    deal = stacked(" ".join([*(card for row in rows for card in row), pile]))
    play = GOLF.play(deal, "1234567" * 5)
    assert (play.ending, play.position.score) == (Ending.WON, 500)


def test_the_stock_lasts_one_pass():
    play = GOLF.play(CORNER, "d" * 16)
    while not play.ending:
        assert "d" not in play.position.legal_moves()
        play = play.after(GOLF.hint(play.position))
    assert play.ending is Ending.STUCK
