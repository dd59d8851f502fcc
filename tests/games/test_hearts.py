from random import Random

import pytest

from carddoor.games.cards import shuffled
from carddoor.games.hearts import players
from carddoor.games.hearts.rules import Hearts, Trick, fanned
from carddoor.games.hearts.spec import HEARTS
from carddoor.sdk import IllegalMove, cards_of, stacked
from carddoor.sdk.conformance import check_table_game

NO_PASS = ((0,) * 4,) * 3  # three hands have been played
ACTION = {r + s: 4 * i + j for i, r in enumerate("23456789TJQKA") for j, s in enumerate("CDHS")}


@pytest.mark.slow
def test_it_is_a_game_that_the_board_can_run():
    check_table_game(HEARTS, deals=1)


@pytest.mark.parametrize("hands", [100, pytest.param(5000, marks=pytest.mark.slow)])
def test_legal_moves_and_scores_agree_with_open_spiel(hands):
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this Python")
    moons = 0
    for seed in range(hands):
        random, jack = Random(seed), seed % 5 == 0
        deal, options = shuffled(random), {"four_hands": False, "jack": jack}
        ours = Hearts.start(deal, ((0,) * 4,) * (seed % 4), options)
        game = pyspiel.load_game("hearts", {"qs_breaks_hearts": False, "jd_bonus": jack})
        theirs = game.new_initial_state()
        for action in (ours.direction, *map(ACTION.get, deal)):
            theirs.apply_action(action)
        while ours.to_act:
            seat = theirs.current_player()
            moves = ours.legal_moves(seat)
            assert ours.to_act[0] == seat
            assert sorted({ACTION[c] for m in moves for c in cards_of(m)}) == theirs.legal_actions()
            move = random.choice(moves)
            ours = ours.after(seat, move)
            for card in cards_of(move):
                theirs.apply_action(ACTION[card])
        assert theirs.is_terminal()
        assert list(ours.points) == [26 - each for each in theirs.returns()]
        moons += ours.shooter is not None
    assert moons or hands < 1000


def holding(*hands, trick=(), **state):
    """A hand in its middle, with seat 0 to move."""
    cards = tuple(fanned(tuple(hand.split())) for hand in hands)
    state = {"tricks": (Trick(0, ("2C", "3C", "4C", "5C")),), **state}
    return Hearts(NO_PASS, False, False, cards, trick=Trick(-len(trick) % 4, trick), **state)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (holding("2C 3D", "", "", "", tricks=()), "3D", "The Two of clubs leads"),
        (holding("3D 4S", "", "", "", trick=("9D",)), "4S", "follow suit: diamonds"),
        (holding("3D QS", "", "", "", trick=("2C",), tricks=()), "QS", "first trick"),
        (holding("3D 4H", "", "", ""), "4H", "A heart cannot be led"),
        (holding("3D 4H", "", "", ""), "AS", "do not hold the Ace of spades"),
        (holding("3D 4D", "", "", ""), "3D4D", "Choose 1 card"),
        (Hearts.start(stacked("2C"), (), HEARTS.defaults), "2C2C2C", "Choose 3 cards"),
    ],
)
def test_a_card_that_may_not_be_played_says_why(position, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        position.after(0, move)


@pytest.mark.parametrize(
    ("sheet", "four_hands", "places"),
    [
        ([(60, 9, 9, 0)], False, None),
        ([(100, 9, 9, 0)], False, (4, 2, 2, 1)),
        ([(100, 9, 9, 0)], True, None),
        ([(1, 2, 3, 4)] * 3, True, (1, 2, 3, 4)),
    ],
)
def test_the_game_ends_at_100_or_after_four_hands(sheet, four_hands, places):
    end = Hearts(tuple(sheet), four_hands, False, ((),) * 4, tricks=(Trick(0),) * 13)
    assert end.places == places


def test_passed_cards_are_seen_only_by_their_receiver_and_only_once_all_have_chosen():
    position = Hearts.start(shuffled(Random(1)), (), HEARTS.defaults)
    for seat in (3, 1, 0, 2):
        assert "??" in position.seen_by(0).passed[3] or not position.passed[3]
        position = position.after(seat, position.legal_moves(seat)[0])
    assert position.seen_by(0).passed[3] == position.passed[3]
    assert set(position.passed[3]) <= set(position.hands[0])
    assert position.seen_by(0).passed[1] == position.seen_by(None).passed[3] == ("??",) * 3


@pytest.mark.parametrize(
    ("hand", "trick", "card"),
    [
        ("3D 9D KD", ("TD", "2D"), "9D"),  # It ducks as high as it can.
        ("3D 9D KD", ("TD", "2D", "4D"), "KD"),  # It is last to a harmless trick.
        ("QS AH 3C", ("TD",), "QS"),
        ("QS 2S", ("KS",), "QS"),
        ("QS 3S", ("2S", "4S", "5S"), "3S"),
        ("JS 2S 3D", (), "JS"),  # It drives out the Queen.
    ],
)
def test_the_steady_house_follows_the_usual_advice(hand, trick, card):
    assert players.steady(holding(hand, "", "", "", trick=trick), 0, Random(0)) == card


def test_the_steady_house_takes_a_heart_to_stop_a_moon():
    taken = ("2H", "3H", "4H", "5H", "6H", "QS")
    calm = holding("7H AH", "", "", "", trick=("KH",), won=((), ("8H",), (), taken))
    alarming = holding("7H AH", "", "", "", trick=("KH",), won=((), (), (), taken))
    assert [players.steady(each, 0, Random(0)) for each in (calm, alarming)] == ["7H", "AH"]


def test_the_sharp_house_shoots_the_moon_with_a_hand_for_it():
    own = ["AH", "KH", "QH", "JH", "TH", "9H", "AS", "KS", "QS", "AD", "KD", "AC", "KC"]
    position = Hearts.start(stacked(" .. .. .. ".join(own)), NO_PASS, HEARTS.defaults)
    while position.to_act:
        player = players.steady if (seat := position.to_act[0]) else players.sharp
        position = position.after(seat, player(position.seen_by(seat), seat, Random(0)))
    assert position.points == (0, 26, 26, 26)
