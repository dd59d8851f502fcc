from random import Random

import pytest

from carddoor.games.cards import shuffled
from carddoor.games.freecell import players, solver
from carddoor.games.freecell.rules import FreeCell, numbered_deal
from carddoor.games.freecell.solver import solve
from carddoor.games.freecell.spec import FREECELL
from carddoor.games.freecell.verdict import verdict
from carddoor.sdk import Ending, IllegalMove, Refusal
from tests.support.tableaus import freecell, played_out

# In deal 1.
LOST = ("1a", "1b", "1c", "1d")


def test_microsofts_deals():
    assert " ".join(numbered_deal(1)[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert " ".join(FreeCell.start(numbered_deal(617)).columns[0]) == "7D TD TH KD 4C 4S JD"
    assert len({*numbered_deal(1_000_000)}) == 52
    for number in (0, 1_000_001):
        with pytest.raises(Refusal, match="from 1 to 1,000,000"):
            numbered_deal(number)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("13", "The Nine of hearts takes only a black Eight."),
        ("12x3", "The last 3 cards of column 1 are not a run."),
        ("1h", "The Ace of hearts must go home first."),
        ("1a", "Cell A holds the King of clubs."),
        ("1bx2", "Only a column takes more than one card at a time."),
        ("b1", "There is no card in cell B."),
        ("11", "The Six of hearts is already there."),
        *((move, "is not a move in FreeCell.") for move in ("h1", "19", "12x1", "12x02", "d", "")),
    ],
)
def test_a_refused_move_says_why(move, why):
    with pytest.raises(IllegalMove) as refusal:
        freecell("2D 7S 6H | 8D | 9H", cells="KC").after(move)
    assert str(refusal.value).endswith(why)


@pytest.mark.parametrize(
    ("cells", "others", "onto_a_card", "to_a_space"),
    [
        ("KC KD KH KS", "2C | 2D | 2H | 2S | 3C", 2, 1),
        ("KC KD", "2C | 2D | 2H | 2S | 3C", 6, 3),
        ("KC KD KH KS", "2C | 2D | 2H | 2S", 4, 2),
    ],
)
def test_the_longest_run_doubles_for_each_empty_column_but_the_target(
    cells, others, onto_a_card, to_a_space
):
    run = ["JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H"]
    for count in (onto_a_card, onto_a_card + 1):
        twin = run[-count - 1].replace("S", "C").replace("H", "D")
        moves = freecell(f"{' '.join(run)} | {twin} | {others}", cells).legal_moves()
        assert (f"12x{count}" in moves) == (count == onto_a_card)
        assert sum(move.startswith("18") for move in moves) == to_a_space


def test_a_card_goes_home_by_itself_only_once_nothing_could_need_it():
    assert freecell("AH", home=(0, 0, 0, 0)).automatic_move() == "1h"
    assert freecell("KS", cells="2H", home=(0, 0, 1, 0)).automatic_move() == "ah"
    assert freecell("3H", home=(2, 0, 2, 1)).automatic_move() is None
    assert freecell("3H", home=(2, 0, 2, 2)).automatic_move() == "1h"


def test_with_no_legal_move_the_game_is_over():
    assert freecell("2C|2S|4C|4S|6C|6S|8C|8S", cells="KC KD KH KS").ending is Ending.STUCK


@pytest.mark.parametrize("number", [1, 2, 3, 1_000_000])
def test_the_solvers_line_wins_by_the_real_rules(number):
    deal = numbered_deal(number)
    winnable, best_score, moves = solve(FreeCell.start(deal))
    won = FREECELL.play(deal, moves)
    assert (winnable, best_score, won.ending) == (True, 2000, Ending.WON)
    assert (won.position.score, won.position.free_games) == (2000, 1)
    assert FREECELL.tie_break(won.position, moves) == -sum(move[1] != "h" for move in moves)


def test_a_search_that_gives_up_claims_nothing():
    assert solve(FreeCell.start(numbered_deal(11982)), most=3000).winnable is None
    assert "gave up" in verdict(numbered_deal(11982), [], {}, most=500).summary


def test_the_search_that_proves_a_loss_leaves_out_no_move():
    def state(position):
        return solver._state(position, position.columns)[1]

    for play in played_out(FREECELL.play(shuffled(Random(4))), FREECELL.hint)[:-1]:
        if not (position := play.position).automatic_move():
            by_the_rules = {state(position.after(move)) for move in position.legal_moves()}
            searched = {reached for _, (_, reached) in solver._steps(state(position))}
            assert searched == by_the_rules - {state(position)}


def test_the_review_shows_the_move_that_lost_the_win():
    deal = numbered_deal(1)
    assert players.is_lost(FREECELL.play(deal, LOST).position)
    summary, at, better, remark = verdict(deal, LOST, {})
    assert summary == "This deal could be won."
    assert remark.startswith(f"The win was lost at move {at + 1}.")
    assert players.is_lost(FREECELL.play(deal, LOST[: at + 1]).position)
    assert players.is_winnable(FREECELL.play(deal, [*LOST[:at], better]).position)
    assert verdict(deal, LOST[:at], {}).summary.endswith("still there when the game ended.")
    with pytest.raises(Refusal, match="can no longer be won"):
        FREECELL.hint(FREECELL.play(deal, LOST).position)


@pytest.mark.slow
def test_following_the_hints_wins_and_meets_no_position_twice():
    plays = played_out(FREECELL.play(numbered_deal(3)), FREECELL.hint)
    assert plays[-1].ending is Ending.WON
    assert len({play.position for play in plays}) == len(plays) < 150


def test_the_novice_gives_up_rather_than_dither():
    def novice(position):
        return FREECELL.house["novice"](position, {}, Random(0))

    games = [played_out(FREECELL.play(numbered_deal(n)), novice)[-1] for n in range(1, 6)]
    assert any(play.ending is None for play in games)
    assert max(len(play.moves) for play in games) < 200
