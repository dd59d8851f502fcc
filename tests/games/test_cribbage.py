from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from carddoor.games.cribbage import counting, players
from carddoor.games.cribbage.rules import Cribbage
from carddoor.games.cribbage.spec import CRIBBAGE
from carddoor.sdk import PACK, RANKS, SUITS, IllegalMove, Party, stacked
from carddoor.sdk.conformance import check_table_game


def points(found):
    return sum(each.points for each in found)


@pytest.mark.slow
def test_it_is_a_game_that_the_board_can_run():
    check_table_game(CRIBBAGE, deals=2)


@pytest.mark.slow
def test_the_count_of_every_hand_with_every_starter_gives_the_known_figures():
    by_ranks = {
        ranks: points(counting.of_ranks(tuple(rank + "C" for rank in ranks)))
        for ranks in combinations_with_replacement(sorted(RANKS), 5)
        if len(set(ranks)) > 1
    }
    scores = Counter()
    for hand in combinations(PACK, 4):
        ranks = [card[0] for card in hand]
        by_suit = {suit: points(counting.of_suits(hand, "A" + suit, False)) for suit in SUITS}
        by_rank = {rank: by_ranks.get(tuple(sorted([*ranks, rank]))) for rank in RANKS}
        scores.update(
            by_rank[rank] + by_suit[suit]
            for rank, suit in product(RANKS, SUITS)
            if rank + suit not in hand
        )
    assert scores.total() == 12_994_800
    assert round(sum(score * n for score, n in scores.items()) / scores.total(), 4) == 4.7692
    assert (scores[0], scores[28], scores[29]) == (1_009_008, 76, 4)
    assert set(range(30)) - set(scores) == {19, 25, 26, 27}


@pytest.mark.parametrize(
    ("cards", "in_hand", "in_crib"),
    [
        ("5C 5D 5H JS 5S", 29, 29),
        ("4C 4D 5H 6S 6C", 24, 24),
        ("2C 4C 6C 8C QD", 4, 0),
        ("2C 4C 6C 8C QC", 5, 5),
        ("QC KD AH 2S 8C", 0, 0),
        ("2C 4D 6H 8S JS", 0, 0),
    ],
)
def test_a_hand_and_a_crib_are_counted(cards, in_hand, in_crib):
    *hand, starter = cards.split()
    counts = [points(counting.in_show(tuple(hand), starter, crib)) for crib in (False, True)]
    assert counts == [in_hand, in_crib]


@pytest.mark.parametrize(
    ("pile", "pegs"),
    [
        ("7C 8D", 2),
        ("5C 5D 5H", 8),
        ("2C 2D 2H 2S", 12),
        ("4C 6D 5H", 5),
        ("3C 4D 4H 5S", 0),
        ("QC KD AH", 0),
        ("6C 2D 4H 3S 5C", 5),
        ("KC QD TH AS", 2),
    ],
)
def test_what_a_card_pegs(pile, pegs):
    assert points(counting.in_play(tuple(pile.split()))) == pegs


def after(moves, sheet=(), starter="4S"):
    position = Cribbage.start(stacked(f"4D 5H 9S 5C KC 6D 7H JS 8C 2C QH 9D {starter}"), sheet, {})
    for seat, move in (each.split(":") for each in moves.split()):
        position = position.after(int(seat), move)
    return position


LAID = "1:4DQH 0:2C9D"
WHOLE_HAND = f"{LAID} 1:KC 0:5C 1:9S 0:6D 1:8C 0:JS 1:7H 0:5H"


def test_a_go_passes_the_turn_and_pegs_one():
    position = after(f"{LAID} 1:KC 0:JS 1:9S")
    assert (position.points, position.pile, position.to_act) == ((0, 1), (), (0,))
    going_on = after("1:4DQH 0:6D9D 1:KC 0:5C 1:9S 0:5H")
    assert (going_on.to_act, going_on.legal_moves(0)) == ((0,), ["2C"])
    assert going_on.after(0, "2C").points == (4, 0)  # Thirty-one pegs 2, and nothing for the go.
    with pytest.raises(IllegalMove, match="would make 39"):
        going_on.after(0, "JS")


def test_a_jack_as_starter_pegs_two_for_the_dealer_once_it_is_turned():
    assert after("1:4DQH", starter="JD").seen_by(0).starter == "??"
    assert after(LAID, starter="JD").points == (2, 0)


def test_the_game_ends_the_moment_that_someone_reaches_121():
    assert after(WHOLE_HAND).points == (4 + 17 + 6, 5)
    end = after(WHOLE_HAND, ((110, 118), (0, 0)))
    assert (end.scores, end.places, end.to_act) == ((114, 121), (2, 1), ())
    pegged_out = after(f"{LAID} 1:KC 0:5C", ((119, 0), (0, 0)))
    assert (pegged_out.places, pegged_out.to_act) == ((1, 2), ())


def test_each_count_is_spelt_out_with_its_cards():
    before, party = after(WHOLE_HAND[:-5]), Party(("Al", "Bo"), 0)
    beats = CRIBBAGE.narrator.deed(before.seen_by(0), 0, before.after(0, "5H").seen_by(0), party)
    assert [(beat.words, beat.focus.lit) for beat in beats[2:6]] == [
        ("Bo's hand: Seven of hearts, Eight of clubs, Nine of spades and King of clubs.", ()),
        ("Fifteen 2.", ("7H", "8C")),
        ("A run of 3 is 5.", ("7H", "8C", "9S")),
        ("Bo's hand scores 5.", ()),
    ]


def test_the_sharp_house_lays_away_for_whoever_has_the_crib():
    hands = (("2D", "5C", "5D", "8H", "9S", "TC"), ("??",) * 6)
    own, other = (Cribbage(sheet, hands, "??") for sheet in ((), ((0, 0),)))
    assert [players.sharp(each, 0, Random(0)) for each in (own, other)] == ["5C5D", "2D8H"]
