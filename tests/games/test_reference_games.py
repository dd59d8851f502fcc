"""Deals and games worked out apart from this code.

The TriPeaks deals are Mitchell Chung's (github.com/mchung94/solitaire-player, MIT), who publishes
that 1,457 of the 1,500 can be won.
"""

import csv
import json

import pytest

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import parse_deal, rank
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.rules import FULL_PEAKS, NEIGHBOURS, TriPeaks, free_places, points
from carddoor.games.tripeaks.solver import solve
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support.data import data_path
from tests.support.deals import LOSING, LOSING_BEST_SCORE


@pytest.fixture(scope="module")
def listed_deals():
    with data_path("tripeaks", "deals.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def best_by_sweep(deal):
    """Try every run from every shape on every pile card in turn, with none of the solver's cuts."""
    shapes = {FULL_PEAKS}
    for turned in deal[28:]:
        runs = {(shape, rank(turned)) for shape in shapes}
        while runs := {
            (shape ^ 1 << place, rank(deal[place]))
            for shape, top in runs
            for place in free_places(shape)
            if rank(deal[place]) in NEIGHBOURS[top]
        }:
            shapes.update(shape for shape, _ in runs)
    return max(map(points, shapes))


def test_every_listed_tripeaks_solution_wins(listed_deals):
    solved = [row for row in listed_deals if row["winnable"] == "yes"]
    assert (len(listed_deals), len(solved)) == (1500, 1457)
    for row in solved:
        play = TRIPEAKS.play(parse_deal(row["cards"]), row["solution"].split())
        assert (play.ending, play.position.score) == (Ending.WON, 2000), row["id"]


@pytest.mark.parametrize("every", [5, pytest.param(1, marks=pytest.mark.soak)])
@pytest.mark.slow
def test_the_solver_agrees_on_which_deals_can_be_won(listed_deals, every):
    sample = listed_deals[::every]
    assert {row["winnable"] for row in sample} == {"yes", "no"}
    for row in sample:
        deal = parse_deal(row["cards"])
        solution = solve(TriPeaks.start(deal))
        play = TRIPEAKS.play(deal, solution.moves)
        assert solution.winnable == (row["winnable"] == "yes"), row["id"]
        assert play.ending is (Ending.WON if solution.winnable else Ending.STUCK), row["id"]
        assert play.position.score == solution.best_score, row["id"]


@pytest.mark.soak
def test_no_line_beats_the_solver_on_a_deal_that_cannot_be_won(listed_deals):
    for row in listed_deals:
        if row["winnable"] == "no":
            deal = parse_deal(row["cards"])
            assert solve(TriPeaks.start(deal)).best_score == best_by_sweep(deal), row["id"]


@pytest.mark.soak
def test_the_losing_deal_has_the_best_score_it_claims():
    assert best_by_sweep(LOSING) == LOSING_BEST_SCORE


def test_every_listed_backhouse_game_ends_as_listed():
    lines = data_path("backhouse-games.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for listed in map(json.loads, lines):
        play = BACKHOUSE.play(parse_deal(listed["cards"]), listed["moves"].split())
        position = play.position
        assert play.ending is (Ending.STUCK if listed["hand"] else Ending.WON)
        assert [card for row in position.rows for card in row] == listed["hand"].split()
        assert (position.played, position.score) == (listed["played"], listed["score"])
        assert position.free_games == listed["free_games"]
