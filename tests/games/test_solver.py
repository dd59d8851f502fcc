from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from random import Random

import pytest

from carddoor.games.cards import parse_deal, shuffled
from carddoor.games.rules import IllegalMove
from carddoor.games.tripeaks.rules import TriPeaks
from carddoor.games.tripeaks.solver import hint, is_winnable, solve
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import Solution
from tests.support.deals import LOSING, LOSING_BEST_SCORE, WINNABLE, WINNING_MOVES, play_out


def brute_force(start):
    """The best final score, by trying every legal move through the rules."""

    @cache
    def best(position):
        moves = position.legal_moves()
        return max((best(position.after(move)) for move in moves), default=position.score)

    return best(start)


def late_positions(count):
    """Unfinished games with little left, some of them still winnable and some not."""
    randomness = Random(28)
    while count:
        position = TriPeaks.start(shuffled(randomness))
        cards_left = randomness.randint(3, 16)
        while position.cards_left > cards_left:
            place = randomness.choice(position.free)
            position = position._replace(peaks=position.peaks ^ 1 << place)
        for _ in range(randomness.randint(6, 23)):
            position = position.after("d")
        if not position.ending:
            count -= 1
            yield position


def end_of(position, moves):
    for move in moves:
        position = position.after(move)
    assert position.ending
    return position


@pytest.mark.parametrize(("deal", "best"), [(WINNABLE, 2000), (LOSING, LOSING_BEST_SCORE)])
def test_a_deal_is_solved_to_the_end_of_the_game(deal, best):
    start = TriPeaks.start(deal)
    solution = solve(start)
    assert end_of(start, solution.moves).score == solution.best_score == best
    assert is_winnable(start) == solution.winnable == (best == 2000)


@pytest.mark.slow
def test_late_positions_agree_with_brute_force():
    scores = set()
    for position in late_positions(400):
        best, solution = brute_force(position), solve(position)
        assert end_of(position, solution.moves).score == solution.best_score == best
        assert is_winnable(position) == solution.winnable == (best == 2000)
        scores.add(best)
    assert {score // 500 for score in scores} == {0, 1, 2, 4}  # none, one, two and all three peaks


@pytest.mark.slow
def test_badly_played_games_agree_with_brute_force():
    randomness = Random(23)
    for _ in range(40):
        play = play_out(TRIPEAKS.play(shuffled(randomness)), randomness)
        position = play.rewound(len(play.moves) - 12).position
        solution = solve(position)
        assert end_of(position, solution.moves).score == solution.best_score
        assert solution.best_score == brute_force(position)


def test_following_hints_reaches_the_best_score():
    for position in [TriPeaks.start(WINNABLE), *late_positions(100)]:
        best = solve(position).best_score
        while not position.ending:
            position = position.after(hint(position))
        assert position.score == best


def test_a_finished_game_has_its_score_no_moves_and_no_hint():
    won = TRIPEAKS.play(WINNABLE, WINNING_MOVES).position
    stuck = play_out(TRIPEAKS.play(LOSING), Random(1)).position
    assert solve(won) == Solution(True, 2000, ())
    assert solve(stuck) == Solution(False, stuck.score, ())
    for position in (won, stuck):
        with pytest.raises(IllegalMove, match="This game is over"):
            hint(position)


def test_another_process_gives_the_same_answers():
    start = TriPeaks.start(WINNABLE)
    calls = [
        (solve, start),
        (is_winnable, start),
        (hint, start),
        (TRIPEAKS.review, WINNABLE, "d" * 3, TRIPEAKS.chosen),
    ]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for function, *arguments in calls:
            assert pool.submit(function, *arguments).result() == function(*arguments)


def test_one_draw_can_lose_a_win_that_the_hint_keeps():
    start = TriPeaks.start(
        parse_deal(
            "8S 8D 6D 9D 2D AS KC JH 4S AC 6S 2C 9H TD KS 7H QD 6C 2H AD 7C 4D 2S 5H 9C KH"
            " AH 3H QH 3S 5S 3D 4C JC 5D TS 5C TH KD 6H JS TC 9S 7S 7D 4H 8C 8H JD 3C QS QC"
        )
    )
    assert hint(start) == "25"
    assert is_winnable(start.after("25"))
    assert not is_winnable(start.after("d"))
