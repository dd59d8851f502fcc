"""What holds for every game, over seeded random play."""

from contextlib import suppress
from random import Random

import pytest

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import PACK, shuffled
from carddoor.games.rules import Ending, IllegalMove
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals

MOVES_TO_TRY = [*map(str, range(-1, 30)), "d", "s", "t", "D", "", " 4", "04", "d d", "\u0664"]
TOP_SCORE = {"tripeaks": 2000, "backhouse": 31_200}

# Every installed game is also put through tests/sdk/test_conformance.py.
every_game = pytest.mark.parametrize("game", [TRIPEAKS, BACKHOUSE], ids=TOP_SCORE)


def random_games(game, count):
    """Each game as the list of its moments, from the deal to the end."""
    randomness = Random(52)
    for _ in range(count):
        plays = [game.play(shuffled(randomness))]
        while not plays[-1].ending:
            plays.append(plays[-1].after(randomness.choice(plays[-1].position.legal_moves())))
        yield plays


def accepted_moves(position):
    for move in MOVES_TO_TRY:
        with suppress(IllegalMove):
            position.after(move)
            yield move


@every_game
def test_exactly_the_legal_moves_are_accepted(game):
    for plays in random_games(game, 40):
        for play in plays:
            legal = play.position.legal_moves()
            assert sorted(accepted_moves(play.position)) == sorted(legal)
            assert bool(legal) == (play.ending is None)


@every_game
def test_scores_only_rise_and_stay_in_range(game):
    for plays in random_games(game, 100):
        scores = [play.position.score for play in plays]
        assert scores == sorted(scores)
        assert scores[0] == 0
        assert scores[-1] <= TOP_SCORE[game.key]
        assert (scores[-1] == TOP_SCORE[game.key]) == (plays[-1].ending is Ending.WON)


@every_game
def test_a_game_is_its_deal_and_its_moves(game):
    for plays in random_games(game, 3):
        assert [plays[-1].rewound(count) for count in range(len(plays))] == plays


def test_tripeaks_neither_loses_nor_doubles_a_card():
    for plays in random_games(TRIPEAKS, 100):
        pile = []
        for play in plays:
            position = play.position
            pile.append(position.top)
            peaks = [play.deal[place] for place in range(28) if position.holds(place)]
            assert sorted([*pile, *peaks, *play.deal[position.next_stock :]]) == sorted(PACK)


def test_backhouse_neither_loses_nor_doubles_a_card():
    for plays in random_games(BACKHOUSE, 100):
        before = set(PACK)
        for play in plays:
            position = play.position
            cards = [*position.deck, *(card for row in position.rows for card in row)]
            removed = sum(int(move) for move in play.moves if move in ("2", "4"))
            assert len(set(cards)) == len(cards) == 52 - removed
            assert (position.played, position.in_hand) == (removed, sum(map(len, position.rows)))
            assert set(cards) <= before
            before = set(cards)


def test_backhouse_hints_finish_a_hand_from_anywhere():
    for plays in random_games(BACKHOUSE, 30):
        for play in plays[::10]:
            while not play.ending:
                play = play.after(BACKHOUSE.hint(play.position))
            assert play.ending is not Ending.MOVE_LIMIT


def test_backhouse_hints_do_not_look_at_the_deck():
    for plays in random_games(BACKHOUSE, 30):
        for play in plays[:-1]:
            other_deck = play.position._replace(deck=play.position.deck[::-1])
            assert BACKHOUSE.hint(other_deck) == BACKHOUSE.hint(play.position)


def test_a_held_key_ends_the_game_at_2000_moves_with_its_points():
    opening = deals.BACKHOUSE_SPLIT_MOVES[: deals.BACKHOUSE_SPLIT_MOVES.index("t")]
    play = BACKHOUSE.play(deals.BACKHOUSE_SPLIT, [*opening, *"t" * (1999 - len(opening))])
    assert play.ending is None
    play = play.after("t")
    assert (play.ending, play.position.score) == (Ending.MOVE_LIMIT, 200)
    with pytest.raises(IllegalMove, match="This hand is over"):
        play.after("t")


def test_a_win_on_the_2000th_move_is_a_win():
    split, draw, *rest = deals.BACKHOUSE_PERFECT_MOVES
    idling = "t" * (2000 - len(deals.BACKHOUSE_PERFECT_MOVES))
    play = BACKHOUSE.play(deals.BACKHOUSE_PERFECT, [split, draw, *idling, *rest])
    assert (len(play.moves), play.ending) == (2000, Ending.WON)
