"""Which moves show a hidden card, as each game says and as the board works out for itself."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from carddoor.games.cards import PACK
from carddoor.games.catalog import GAMES
from carddoor.games.rules import step_through
from carddoor.sdk import hiding
from carddoor_golf import GOLF


def steps(game, seed, most):
    """Yields the play on each side of every move of a random game."""
    random = Random(seed)
    play = game.play(tuple(random.sample(PACK, len(PACK))))
    while not play.ending and len(play.moves) < most:
        legal = play.position.legal_moves()
        play = play.after(random.choice([*legal, *(move for move in legal * 3 if move != "d")]))
    yield from pairwise(step_through(play.rewound(0), play.moves[:-1]))


def worked_out(before, after):
    return hiding.shows_hidden(after.game, after.deal, before.moves, after.moves[-1:])


def declared(before, after):
    return after.game.shows_hidden(before.position, after.position, after.game.chosen)


@pytest.mark.parametrize(
    ("key", "options", "answers"),
    [
        ("tripeaks", {}, {True, False}),
        ("tripeaks", {"face_down": True}, {True, False}),
        ("backhouse", {}, {True, False}),
        ("freecell", {}, {False}),
    ],
)
def test_a_game_says_what_its_table_shows(key, options, answers):
    game = GAMES[key].under(1, options)
    pairs = list(steps(game, 3, 6 if key == "freecell" else 20))
    assert [declared(*pair) for pair in pairs] == [worked_out(*pair) for pair in pairs]
    assert {declared(*pair) for pair in pairs} == answers


@pytest.mark.parametrize("draw", [1, 3])
def test_in_klondike_a_card_is_hidden_until_it_is_first_turned(draw):
    game, seen, answers = GAMES["klondike"].under(1, {"draw": draw}), set(), set()
    for pair in steps(game, 5, 300):
        was, now = (
            {
                *each.position.waste[-draw:],
                *(card for pile in each.position.columns for card in pile),
            }
            for each in pair
        )
        seen |= was
        assert declared(*pair) == bool(now - seen)
        answers.add((pair[1].moves[-1] == "d", declared(*pair)))
    assert len(answers) == 4


def test_a_plug_in_need_say_nothing():
    assert GOLF.shows_hidden is None
    answers = {(pair[1].moves[-1] == "d", worked_out(*pair)) for pair in steps(GOLF, 3, 16)}
    assert answers == {(True, True), (False, False)}


def test_rules_that_fail_on_a_changed_deal_let_nothing_be_taken_back():
    def start(deal):
        assert len(set(deal)) == len(PACK)
        return GOLF.start(deal)

    strict = replace(GOLF, start=start, rules_for=None)
    assert all(worked_out(*pair) for pair in steps(strict, 3, 6))
