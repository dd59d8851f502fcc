from dataclasses import dataclass, replace
from itertools import count
from random import choice

import pytest

from carddoor.games.catalog import GAMES, PROBLEMS
from carddoor.sdk import Ending, Lesson, Option, Solution, Step, View, label, name, stacked
from carddoor.sdk.conformance import check_game
from carddoor_golf import GOLF
from carddoor_golf.narrator import GolfNarrator
from carddoor_golf.rules import Golf, hint
from carddoor_golf.table import GolfControls


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_every_installed_game_conforms(game):
    check_game(game, deals=1, moves=60)


def test_every_installed_game_loads():
    assert PROBLEMS == {}


def rules(**changes):
    """Golf, with these attributes of a position replaced."""
    broken = dataclass(frozen=True)(type("Broken", (Golf,), changes))
    broken.__reduce__ = lambda self: (Golf, (self.columns, self.top, self.stock, self.wrap))
    return {"start": broken.start, "rules_for": None}


def narrator(**changes):
    return {"narrator": type("Broken", (GolfNarrator,), changes)()}


def controls(**changes):
    return {"controls": type("Broken", (GolfControls,), changes)}


def in_place(position, move):
    vars(position).update(vars(Golf.after(position, move)))
    return position


def illegal(position):
    return "8"


def boastful(position):
    return Solution(True, 500, ())


def cheat(position, *_):
    """Draws whenever the next card of the stock is an odd one, and is otherwise honest."""
    return "d" if position.stock and position.stock[0][0] in "A3579JK" else hint(position)


def fickle(position):
    return choice(position.legal_moves())


def unrepeatable(deal, dealt=count()):  # noqa: B008
    return Golf.start(deal[::-1] if next(dealt) % 2 else deal)


BREAKAGES = {
    "name of a command": {"key": "scores"},
    "an option cannot be called": {"options": [Option("enabled", True, "Taken.")]},
    "sequence of paragraphs": {"help": "All in one."},
    "a text is not one line": {"unit": "round\x1b[2J"},
    "lesson: IllegalMove": {"lesson": Lesson(stacked(""), (Step("9", "No such column."),))},
    "no legal move, yet": rules(ending=None),
    "not one word": rules(legal_moves=lambda self: ["1 2"]),
    "was not refused": rules(after=lambda self, move: self),
    "rules .*KeyError": rules(after=lambda self, move: self.free()[move]),
    "changed the position": rules(
        after=in_place, legal_moves=lambda self: ["d"], score=property(lambda self: len(self.stock))
    ),
    "whole numbers from 0": rules(score=-10),
    "only the board ends": rules(ending=Ending.EXPIRED),
    "led somewhere else|IllegalMove": {"start": unrepeatable, "rules_for": None},
    "version 1.*ZeroDivisionError": {
        "version": 2,
        "rules_for": lambda version, _: Golf.start if version == 2 else lambda deal: 1 / 0,
    },
    "can be typed": narrator(read=lambda self, position, typed: None),
    "not one line of text": narrator(count=lambda self, position: "two\nlines"),
    "gives away card 3[56]": narrator(count=lambda self, p: "".join(map(name, p.stock[:1]))),
    "lie outside": {"view": View("GOLF", lambda look, _: [label(70, 5, "wide", look.felt.text)])},
    "table .*ValueError": controls(click=lambda self, _, at: int(at)),
    "'Enter' can never be pressed": controls(moves={"Enter": "d"}),
    "'h' is the table's": controls(moves={"h": "d"}),
    "must be a module's function": {"hint": lambda position: "d"},
    "hint gave '8'": {"hint": illegal},
    "does not win": {"solve": boastful},
    "the sharp house peeks": {"house": {"sharp": cheat}},
    "fair_hint peeks": {"fair_hint": cheat},
    "hint, in a game with no fair_hint, peeks": {"hint": cheat},
}


@pytest.mark.parametrize("fault", BREAKAGES)
def test_a_broken_game_fails_and_is_told_why(fault):
    broken = replace(GOLF, **BREAKAGES[fault])
    with pytest.raises(AssertionError, match=fault):
        check_game(broken, deals=1)


@pytest.mark.slow
def test_a_solver_that_sees_every_card_is_caught_posing_as_the_fair_hint():
    with pytest.raises(AssertionError, match="peeks"):
        check_game(replace(GAMES["tripeaks"], fair_hint=None, house={}), deals=1, moves=30)


def test_a_hint_that_tosses_a_coin_is_not_taken_for_a_cheat():
    check_game(replace(GOLF, hint=fickle), deals=1)
