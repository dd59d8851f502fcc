from datetime import date

import pytest

from carddoor.domain.admin import corrections, resets, score_check
from carddoor.domain.admin.corrections import Figures
from carddoor.domain.play import seating
from carddoor.domain.scores import standings
from carddoor.errors import Refusal
from carddoor.store.schema import DayTotal
from tests.support.deals import WINNABLE, WINNING_MOVES

YESTERDAY = date(2026, 3, 9)


@pytest.fixture
def board(make_board):
    return make_board("[tripeaks]\ngames_per_day = 2\n")


def correct(board, **wanted):
    return board.write(corrections.correct, board.player("owl").id, "tripeaks", Figures(**wanted))


def figures(board):
    return board.read(corrections.figures, board.player("owl").id, "tripeaks")


def use_up(board):
    """How many more games the player can in fact deal."""
    for dealt in range(20):
        try:
            board.play("owl")
        except seating.NoGamesLeft:
            return dealt
    pytest.fail("the allowance never ran out")


@pytest.mark.parametrize("played", [0, 1, 2])
@pytest.mark.parametrize("wanted", [0, 1, 5])
def test_games_left_becomes_exactly_that_and_only_for_today(board, played, wanted):
    for _ in range(played):
        board.play("owl")
    correct(board, games_left=wanted)
    assert figures(board).games_left == use_up(board) == wanted
    board.clock.advance(days=1)
    assert figures(board).games_left == 2


def test_games_left_is_exact_when_an_undone_reset_has_left_a_debt(board):
    use_up(board)
    board.write(resets.reset, ["tripeaks"], all_time=False, force=False)
    use_up(board)
    board.write(resets.undo, ["tripeaks"], 1)
    correct(board, games_left=1)
    assert use_up(board) == 1


def test_games_given_during_a_make_up_day_come_before_the_rest_of_it(board):
    use_up(board)
    board.play("owl", makeup_day=YESTERDAY)
    with pytest.raises(Refusal, match="making up 2026-03-09, with 1 game to go"):
        correct(board, games_left=0)
    correct(board, games_left=3)
    assert figures(board).games_left == 3
    assert use_up(board) == 4


def test_a_correction_in_mid_game_keeps_the_points_that_follow(board):
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.save(holder, table, WINNING_MOVES[:3])
    assert correct(board, points=1000, played=1) == [("points", 30, 1000)]
    board.finish(holder, table, WINNING_MOVES)
    assert figures(board).points == 1000 + 2000 - 30


def test_a_total_that_voiding_took_below_zero_can_be_set(board):
    game_id = board.play("owl", cards=WINNABLE, moves=WINNING_MOVES)
    correct(board, points=500)
    board.write(corrections.set_voided, game_id, True)
    correct(board, points=100)
    assert board.read(standings.of_month, "tripeaks")[0].points == 100


def test_an_open_game_that_is_voided_earns_nothing_until_it_is_reinstated(board):
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.write(corrections.set_voided, table.id, True)
    board.finish(holder, table, WINNING_MOVES)
    assert figures(board).points == 0
    board.write(corrections.set_voided, table.id, False)
    assert (figures(board).points, figures(board).won) == (2000, 1)


def test_last_played_changes_only_the_date_and_only_until_the_next_game(board):
    board.play("owl")
    correct(board, last_played=YESTERDAY)
    assert figures(board) == Figures(0, 1, 0, 1, YESTERDAY)
    with pytest.raises(Refusal, match="has not come yet"):
        correct(board, last_played=date(2026, 3, 11))
    board.clock.advance(minutes=1)
    board.play("owl")
    assert figures(board).last_played == date(2026, 3, 10)


def test_totals_are_checked_and_mended_across_batches(board):
    handles = ["jay", "owl", "owl", "rook", "wren"]
    for handle in handles:
        board.play(handle)
    correct(board, points=70)
    board.write(lambda tx: tx.run(DayTotal.__table__.update().values(points=5)))
    reports = []
    assert score_check.wrong_totals(
        board.site, lambda *done: reports.append(done), batch=2
    ) == sorted({*handles})
    assert reports == [(1, 3), (2, 3), (3, 3)]
    score_check.mend_totals(board.site, lambda *_: None, batch=2)
    assert score_check.wrong_totals(board.site, lambda *_: None) == []
    assert figures(board).points == 70
