from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from carddoor.games.cards import shuffled
from carddoor.games.klondike import solver
from carddoor.games.klondike.rules import Klondike
from carddoor.games.klondike.spec import KLONDIKE
from carddoor.games.klondike.steps import every_step, is_stalled, progress
from carddoor.sdk import PACK, Ending, IllegalMove, Refusal
from tests.support.tableaus import klondike, played_out

THREE = KLONDIKE.under(1, {"draw": 3})
both_draws = pytest.mark.parametrize("game", [KLONDIKE, THREE], ids=["one", "three"])


def test_the_deal_goes_row_by_row():
    start = Klondike.start(PACK)
    assert start.columns == tuple((PACK[at],) for at in (0, 7, 13, 18, 22, 25, 27))
    assert start.beneath[2] == (PACK[2], PACK[8])
    assert (start.stock, start.score) == (PACK[28:], 0)


@pytest.mark.parametrize(("game", "draws"), [(KLONDIKE, 24), (THREE, 8)])
def test_the_stock_goes_round_in_the_same_order_and_gains_nothing(game, draws):
    play = game.play(PACK, ["d"] * draws)
    assert (play.position.waste, play.position.stock) == (PACK[28:], ())
    again = play.after("d").after("d").position
    assert (again.waste[-1], again.score) == (PACK[27 + game.chosen["draw"]], 0)


def test_a_card_is_turned_as_it_is_uncovered_and_coming_back_costs_its_points():
    position = klondike("5S | 6H", down="9C 9D", home=(0, 0, 0, 4))
    home = position.after("1h")
    assert (home.columns[0], home.score - position.score) == (("9D",), 35)
    back = home.after("S2")
    assert (back.columns[1], back.score) == (("6H", "5S"), home.score - 25)
    assert back.after("2h").score == home.score


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("13", "Only a King starts an empty column."),
        ("13x3", "The last 3 cards of column 1 are not a run."),
        ("w1", "There is no card in the waste."),
        ("Sh", "That card is home already."),
        ("C1", "There is no card in the clubs at home."),
        ("d", "The stock is used up."),
        *((move, "is not a move in Klondike.") for move in ("1w", "18", "1S", "s1", "a1")),
    ],
)
def test_a_refused_move_says_why(move, why):
    with pytest.raises(IllegalMove) as refusal:
        klondike("KS QH | 5D", down="2C", home=(0, 0, 0, 1)).after(move)
    assert str(refusal.value).endswith(why)


def test_what_the_table_leaves_alone():
    assert klondike("KS", waste="AH").automatic_move() == "wh"
    assert klondike("KS", waste="AH", draw=3).automatic_move() is None
    assert klondike("5H", home=(4, 2, 4, 4)).automatic_move() is None  # for a black 4 and the 3♦
    assert klondike("5H", home=(4, 3, 4, 4)).automatic_move() == "1h"
    assert klondike("3H", home=(0, 0, 0, 2)).after("S1").automatic_move() is None


def test_a_sure_win_is_finished_and_no_other():
    late = {"home": (13, 13, 13, 8), "stock": "KS 9S TS JS QS"}
    for position in (klondike("", **late), klondike("", **late, unturned=5)):
        for move in position.finish():
            position = position.after(move)
        assert (position.ending, position.score, position.free_games) == (Ending.WON, 2000, 1)
    assert klondike("", **late, draw=3).finish() is None
    assert klondike("QS", down="KS", home=(13, 13, 13, 11)).finish() is None


def test_a_pass_with_no_progress_is_told_only_once_the_stock_has_been_seen():
    dead = {"columns": "8S 7H | 8C | 4D", "down": "2C | 3C | 4C", "stock": "JD JH 9S"}
    assert is_stalled(klondike(**dead))  # though the Seven can change sides for ever
    assert not is_stalled(klondike(**dead, unturned=3))
    assert not is_stalled(klondike(**dead | {"stock": "JD 6S 9S"}))
    assert is_stalled(klondike(**dead | {"stock": "JD 6S 9S"}, draw=3))
    assert not is_stalled(klondike(**dead | {"stock": "2H"}, home=(0, 0, 0, 3)))  # by the 3♠
    with pytest.raises(Refusal, match="no progress"):
        KLONDIKE.fair_hint(klondike(**dead), KLONDIKE.chosen)


def disguised(position, randomness):
    cards = list(sum(position.beneath, position.stock[: position.unturned]))
    randomness.shuffle(cards)
    beneath = tuple(tuple(cards.pop() for _ in pile) for pile in position.beneath)
    return replace(position, beneath=beneath, stock=tuple(cards) or position.stock)


def hinted(game, seed, hint):
    def adviser(position):
        with suppress(Refusal):
            return hint(position)

    return played_out(game.play(shuffled(Random(seed))), adviser)


@pytest.mark.slow
@both_draws
def test_hints_go_in_no_circle_and_changing_the_hidden_cards_changes_nothing(game):
    plays = hinted(game, 1, lambda position: game.fair_hint(position, game.chosen))
    assert len({play.position for play in plays}) == len(plays) > 30
    for number, play in enumerate(plays[:-1:3]):
        position, other = play.position, disguised(play.position, Random(number))
        for player in game.house.values():
            assert player(position, {}, Random(number)) == player(other, {}, Random(number))
        told = [(game.narrator.prospect(p), game.narrator.count(p)) for p in (position, other)]
        assert told[0] == told[1]


@both_draws
def test_the_solver_wins_by_the_real_rules_and_so_do_its_hints(game):
    deal = shuffled(Random(1))
    winnable, best_score, moves = solver.solve(game.start(deal))
    assert (winnable, best_score, game.play(deal, moves).ending) == (True, 2000, Ending.WON)
    assert game.winnable(game.start(deal))
    late = game.play(deal, moves[: len(moves) // 2])
    assert played_out(late, game.hint)[-1].ending is Ending.WON


@both_draws
def test_the_search_that_proves_a_loss_leaves_out_no_move(game):
    """But a King's, between empty columns: so the places are compared by what they hold."""
    steady = partial(game.house["steady"], options={}, randomness=Random(0))
    for play in hinted(game, 2, steady)[:-1:3]:
        position = now = replace(play.position, brought_back=None)
        by_the_rules = set()
        for _ in range(2 * len(position.waste + position.stock) + 1):
            moves = now.legal_moves() if now is position else [c.move for c in now.carries("w")]
            by_the_rules |= {contents(now.after(move)) for move in moves if move != "d"}
            now = now.after("d") if now.stock or now.waste else now
        steps = {contents(step.taken(position)) for step in every_step(position)}
        assert steps == by_the_rules - {contents(position)}
        for step in progress(position):
            assert game.play(play.deal, [*play.moves, *step.moves(position)])


def contents(position):
    return frozenset(zip(position.columns, position.beneath, strict=True)), position.home


def test_a_loss_is_claimed_only_when_proved():
    assert solver.solve(klondike("3S", down="AS 2S")).winnable is False
    assert solver.solve(Klondike.start(shuffled(Random(1))), most=20).winnable is None


def test_the_review_keeps_what_the_deal_allowed_apart_from_the_moves():
    *_, play = hinted(KLONDIKE, 1, lambda position: KLONDIKE.fair_hint(position, {}))
    found = KLONDIKE.review(play.deal, play.moves[:12], KLONDIKE.chosen)
    assert found.summary.startswith("This deal could be won, for 2,000, by knowing every card.")
    assert "When the game ended you could still" in found.summary
    assert found.at is None
