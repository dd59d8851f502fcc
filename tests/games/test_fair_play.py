"""Hints, reviews and the house go by what a player can see."""

import pickle
from functools import partial
from random import Random

import pytest

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import shuffled
from carddoor.games.tripeaks.rules import PLACES
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import Dilemma, worst_mistake
from tests.support.deals import (
    LOSING,
    WINNABLE,
    WINNING_MOVES,
)

FACE_DOWN = TRIPEAKS.under(1, {"face_down": True})


def with_shuffled(position, places, randomness):
    deal, cards = list(position.deal), [position.deal[at] for at in places]
    for at, card in zip(places, randomness.sample(cards, len(cards)), strict=True):
        deal[at] = card
    return position._replace(deal=tuple(deal))


def other_stock(position, randomness):
    return with_shuffled(position, range(position.next_stock, 52), randomness)


def other_stock_and_peaks(position, randomness):
    hidden = [at for at in PLACES if position.holds(at) and at not in position.free]
    return with_shuffled(position, [*hidden, *range(position.next_stock, 52)], randomness)


def other_deck_and_hand(position, randomness):
    cards = [*position.deck, *(card for row in position.rows for card in row[:-4])]
    randomness.shuffle(cards)
    rows = tuple((*(cards.pop() for _ in row[:-4]), *row[-4:]) for row in position.rows)
    other = position._replace(deck=tuple(cards), rows=rows)
    return position if other.ending else other


def played_by(game, level, deal):
    play, randomness = game.play(deal), Random(0)
    while not play.ending:
        play = play.after(game.house[level](play.position, game.chosen, randomness))
    return play


def reviewed(play):
    return play.game.review(play.deal, play.moves, play.game.chosen)


@pytest.mark.parametrize(
    ("game", "disguise", "every"),
    [
        (TRIPEAKS, other_stock, 3),
        (FACE_DOWN, other_stock_and_peaks, 5),
        (BACKHOUSE, other_deck_and_hand, 1),
    ],
)
def test_changing_the_hidden_cards_changes_no_move(game, disguise, every):
    play, changed = played_by(game, "steady", shuffled(Random(3))), 0
    players = [pickle.loads(pickle.dumps(player)) for player in game.house.values()]
    for count in range(0, len(play.moves), every):
        position = play.rewound(count).position
        other = disguise(position, Random(count))
        changed += other != position
        assert game.fair_hint(position, game.chosen) == game.fair_hint(other, game.chosen)
        for player in players:
            move = player(position, game.chosen, Random(count))
            assert move == player(other, game.chosen, Random(count))
            assert move in position.legal_moves()
    assert changed > 5


@pytest.mark.parametrize("game", [TRIPEAKS, BACKHOUSE])
def test_the_steady_house_outscores_the_novice(game):
    def total(level):
        return sum(played_by(game, level, shuffled(Random(n))).position.score for n in range(60))

    assert total("steady") > 1.05 * total("novice")


def test_a_win_lost_to_the_order_of_the_stock_is_not_called_a_mistake():
    games = (played_by(TRIPEAKS, "sharp", shuffled(Random(seed))) for seed in range(30))
    lost = next(
        play
        for play in games
        if play.ending != "won" and TRIPEAKS.winnable(play.rewound(0).position)
    )
    found = reviewed(lost)
    assert found.at is None
    assert found.summary == (
        "This deal could be won, for 2,000, by knowing every card."
        " On what you could see, no move was a clear mistake."
    )


def test_drawing_past_the_last_card_is_a_mistake():
    found = reviewed(TRIPEAKS.play(WINNABLE, [*WINNING_MOVES[:-1], *"dddddd"]))
    assert found.better == "2"
    assert found.remark.startswith(f"You had a better move {found.at + 1}: on what you could see,")
    assert found.remark.endswith("points more than drawing.")


def test_a_deal_that_could_not_be_won_may_still_hold_a_mistake():
    found = reviewed(TRIPEAKS.play(LOSING, ["d"] * 12))
    assert found.summary == "This deal could not be won. The best it allowed was 1,270."
    assert found.better in TRIPEAKS.play(LOSING, ["d"] * found.at).position.legal_moves()


def test_a_win_has_nothing_to_answer_for():
    found = reviewed(TRIPEAKS.play(WINNABLE, WINNING_MOVES))
    assert found == ("2,000 is the best that any deal allows.", None, None, "")


def test_back_house_is_compared_with_the_hints_and_passing_over_plays_is_found():
    deal = shuffled(Random(3))
    hinted = played_by(BACKHOUSE, "sharp", deal)
    early = BACKHOUSE.play(deal, hinted.moves[:20])
    assert reviewed(early).summary.endswith("no move was a clear mistake.")
    careless = reviewed(BACKHOUSE.play(deal, ["d"] * 48))
    assert careless.summary.startswith("Following every hint would have scored")
    assert careless.summary.endswith("plays that a hint would have taken.")


def test_drawing_past_a_perfect_hand_is_a_mistake():
    won = played_by(BACKHOUSE, "sharp", shuffled(Random(16)))
    found = reviewed(won.rewound(67).after("d"))
    assert (won.ending, found.at, found.better) == ("won", 67, won.moves[67])
    assert found.remark.endswith("points more than to draw.")


def noisy(worth, randomness):
    luck = {line: randomness.gauss(0, 100) for line in worth}
    return lambda line: worth[line] + luck[line]


def test_noise_is_not_a_mistake_and_the_costliest_real_one_is_chosen():
    def choice(cost):
        worth = {("a",): 0, ("b",): cost, ("c",): 0}
        return Dilemma(list(worth), partial(noisy, worth)), "a"

    assert worst_mistake([choice(0)] * 30, 100, 1) is None
    at, better, cost = worst_mistake([choice(80), choice(300), choice(0)], 100, 1)
    assert (at, better, round(cost, -2)) == (1, "b", 300)
