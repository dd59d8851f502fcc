from itertools import product

import pytest

from carddoor.games.cards import PACK
from carddoor.games.rules import Ending, IllegalMove
from carddoor.games.tripeaks.rules import TriPeaks
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support.deals import WINNABLE, WINNING_MOVES

START = TriPeaks.start(WINNABLE)

# Read off the picture of the peaks, so that it checks the table that the rules use.
PICTURE = """\
       0           1           2
     3   4       5   6       7   8
   9  10  11  12  13  14  15  16  17
18  19  20  21  22  23  24  25  26  27"""
ROWS = [
    {int(row[end - 2 : end]): end for end in range(2, len(row) + 1, 2) if row[end - 1] != " "}
    for row in PICTURE.splitlines()
]
LYING_ON = {
    place: [other for other, under in below.items() if abs(under - column) == 2]
    for row, below in zip(ROWS, [*ROWS[1:], {}], strict=True)
    for place, column in row.items()
}


def table(cards, top, stock_left=0):
    """A position with only these cards, by place, left in the peaks."""
    others = (card for card in PACK if card not in cards.values())
    deal = tuple(cards.get(place) or next(others) for place in range(52))
    return TriPeaks(deal, sum(1 << place for place in cards), top, 52 - stock_left)


def test_a_deal_is_28_in_the_peaks_one_on_the_pile_and_23_in_stock():
    assert (START.cards_left, START.top, START.stock_left) == (28, WINNABLE[28], 23)
    assert START.free == tuple(range(18, 28))
    assert (START.score, START.free_games, START.ending) == (0, 0, None)


@pytest.mark.parametrize("place", range(18))
def test_a_card_is_covered_by_the_two_below_it_and_no_others(place):
    assert len(LYING_ON[place]) == 2
    for other in set(range(28)) - {place}:
        position = table({place: "5C", other: "KD"}, top="4H")
        assert (place in position.free) == (other not in LYING_ON[place])


def test_a_card_plays_one_rank_up_or_down_in_any_suit_with_ace_between_king_and_two():
    for card, top in product(PACK, PACK):
        fits = card[0] + top[0] in "A23456789TJQKA" or top[0] + card[0] in "A23456789TJQKA"
        assert table({0: card}, top).legal_moves() == (["0"] if fits else [])


def test_a_played_card_tops_the_pile_and_leaves_the_stock_alone():
    position = START.after("27")
    assert (position.top, position.stock_left, position.cards_left) == (WINNABLE[27], 23, 27)
    assert not position.holds(27)


def test_the_stock_is_drawn_in_order_and_once():
    position = START
    for card in WINNABLE[29:]:
        position = position.after("d")
        assert (position.top, position.score) == (card, 0)
    with pytest.raises(IllegalMove, match="The stock is empty"):
        position.after("d")


def test_drawing_is_allowed_when_a_play_exists():
    assert START.legal_moves() == ["18", "27", "d"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("19", "That card is gone."),
        ("9", "That card is still covered."),
        ("18", "The Ace takes only King or Two."),
        *[(bad, f"{bad!r} is not a move in TriPeaks.") for bad in ("28", "-1", "07", "D", "s", "")],
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    with pytest.raises(IllegalMove) as refusal:
        table({9: "2C", 18: "7D"}, top="AH", stock_left=1).after(move)
    assert str(refusal.value) == reason


def test_a_refusal_tells_nothing_of_a_covered_card():
    for hidden in PACK[:13]:
        with pytest.raises(IllegalMove, match=r"^That card is still covered\.$"):
            table({9: hidden, 18: "7D"}, top="AH").after("9")


def test_a_card_is_10_a_peak_500_and_all_three_220_more():
    position, tips_left = START, 3
    for move in WINNING_MOVES:
        is_tip = move in ("0", "1", "2")
        tips_left -= is_tip
        gain = 10 * (move != "d") + 500 * is_tip + 220 * (not tips_left)
        before, position = position, position.after(move)
        assert position.score - before.score == gain
        assert position.peaks_cleared == 3 - tips_left
        assert position.free_games == (0 if tips_left else 1)
    assert (position.score, position.ending) == (2000, Ending.WON)


def test_a_win_ends_the_game_with_stock_to_spare():
    won = table({0: "5C"}, top="4H", stock_left=9).after("0")
    assert (won.ending, won.score, won.legal_moves()) == (Ending.WON, 2000, [])
    with pytest.raises(IllegalMove, match="The peaks are cleared"):
        won.after("d")


def test_the_game_is_stuck_only_with_no_stock_and_no_play():
    assert table({0: "5C"}, top="9H", stock_left=1).ending is None
    assert table({0: "5C"}, top="4H").ending is None
    assert table({0: "5C"}, top="9H").ending is Ending.STUCK
    assert table({0: "5C", 3: "KD"}, top="4H").ending is Ending.STUCK


def test_the_last_stock_card_can_win():
    position = table({0: "QC"}, top="4H", stock_left=1).after("d")
    assert position.top == "KS"
    assert position.after("0").ending is Ending.WON


def test_a_finished_game_takes_no_move():
    with pytest.raises(IllegalMove, match="This game is over"):
        TRIPEAKS.play(WINNABLE, [*WINNING_MOVES, "d"])
