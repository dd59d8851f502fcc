from datetime import date

import pytest

from carddoor.domain.admin import administration, corrections, resets
from carddoor.domain.scores import progress, standings, statistics
from carddoor.domain.scores.statistics import Statistics
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.store.schema import Mode
from tests.support.board import moves_worth
from tests.support.deals import WINNABLE

MARCH, TODAY = date(2026, 3, 1), date(2026, 3, 10)


def lines(board, table, *args):
    return [(row.rank, row.user, row.points) for row in board.read(table, "tripeaks", *args)]


def score(board, **points):
    for handle, each in points.items():
        board.score(handle, each)


def unrank(board, handle):
    board.write(administration.edit, board.player(handle).id, ranked=False)


def reset(board, all_time=False):
    board.write(resets.reset, ["tripeaks"], all_time=all_time, force=False)


def own(board, handle):
    return board.read(progress.of_player, board.player(handle).id, "tripeaks")


def test_an_empty_board(board):
    for table in (standings.of_month, standings.champions, standings.all_time):
        assert lines(board, table) == []
    assert board.highs() == (None, None)
    assert board.read(standings.champions, "tripeaks", date.max) == []
    assert board.read(standings.own_of_month, "tripeaks", MARCH, 1) is None
    assert board.read(standings.own_of_day, "tripeaks", TODAY, 1) is None


@pytest.mark.parametrize(
    ("table", "own_line", "when"),
    [
        (standings.of_month, standings.own_of_month, MARCH),
        (standings.of_day, standings.own_of_day, TODAY),
    ],
)
def test_equal_points_share_a_rank_and_any_cut_agrees(board, table, own_line, when):
    score(board, Zed=30, sysops=90, top=50, amy=30, low=10, nil=0)
    board.play("other", BACKHOUSE)
    unrank(board, "sysops")
    whole = [(1, "top", 50), (2, "amy", 30), (2, "Zed", 30), (4, "low", 10), (5, "nil", 0)]
    for limit in (None, 0, 1, 2, 3, 10, 10**30):
        assert lines(board, table, when, limit) == whole[:limit]
    for row in board.read(table, "tripeaks", when):
        assert board.read(own_line, "tripeaks", when, row.account_id) == row
    assert board.read(own_line, "tripeaks", when, board.player("sysops").id) is None


def test_the_public_line(board):
    score(board, owl=2000)
    score(board, owl=10)
    [row] = board.read(standings.of_month, "tripeaks")
    assert row.public() == {"rank": 1, "user": "owl", "points": 2010, "played": 2, "won": 1}


def test_a_made_up_score_is_marked_and_counts_but_never_wins_the_day(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 1")
    score(board, owl=20, lark=20, wren=10)
    board.clock.advance(days=1)
    score(board, late=0, later=0)
    board.score("late", 90, makeup_day=TODAY)
    board.score("later", 90, makeup_day=MARCH)
    day = board.read(standings.of_day, "tripeaks", TODAY, 2)
    assert [(row.user, row.made_up) for row in day] == [("late", True), ("lark", False)]
    champions = board.read(standings.champions, "tripeaks")
    assert [(row.when, row.user) for row in champions] == [(TODAY, "lark"), (TODAY, "owl")]
    assert lines(board, standings.of_month)[0] == (1, "late", 90)


def test_a_past_month_of_several_seasons_shows_each_players_best(board):
    score(board, owl=90, wren=40, lark=10)
    reset(board)
    score(board, owl=80, lark=40, kite=20)
    assert lines(board, standings.of_month)[0] == (1, "owl", 80)
    board.clock.set("2026-04-01T00:00")
    whole = [(1, "owl", 90), (2, "lark", 40), (2, "wren", 40), (4, "kite", 20)]
    for limit in (None, 1, 2, 3):
        assert lines(board, standings.of_month, MARCH, limit) == whole[:limit]
    for row in board.read(standings.of_month, "tripeaks", MARCH):
        assert board.read(standings.own_of_month, "tripeaks", MARCH, row.account_id) == row


def test_the_all_time_high_is_the_best_single_season(board):
    for month, points in [
        (1, {"owl": 50, "lark": 60}),
        (2, {"owl": 40, "nil": 0}),
        (3, {"owl": 30}),
    ]:
        board.clock.set(f"2026-0{month}-10T12:00")
        score(board, **points)
    found = board.read(standings.all_time, "tripeaks")
    assert [(row.points, row.when.month) for row in found] == [(60, 1), (50, 1), (40, 2), (30, 3)]
    all_time, last_month = board.highs()
    assert (all_time.user, last_month.points) == ("lark", 40)
    reset(board, all_time=True)
    assert board.highs() == (None, None)


def test_a_total_never_shows_below_zero(board):
    game_id, owl = board.score("owl", 50), board.player("owl").id
    board.write(corrections.correct, owl, "tripeaks", corrections.Figures(points=10))
    board.write(corrections.set_voided, game_id, True)
    assert lines(board, standings.of_month) == [(1, "owl", 0)]
    assert (own(board, "owl").season_points, own(board, "owl").rank) == (0, 1)


def test_a_players_rank_is_the_tables_however_far_down(board):
    score(board, **{f"p{n}": 10 * (n // 3) for n in range(progress.RIVALS + 12)})
    unrank(board, "p30")
    unrank(board, "p0")
    for row in board.read(standings.of_month, "tripeaks"):
        assert own(board, row.user).rank == row.rank
    assert own(board, "p30").rank is own(board, "newcomer").rank is None


def test_the_rank_keeps_up_with_points_on_the_table(board):
    score(board, top=50, mid=30, owl=10)
    now = own(board, "owl")
    assert [now.rank_with(more) for more in (0, 10, 20, 40, 90)] == [3, 3, 2, 1, 1]
    assert (now.day_points, now.day_leader.user) == (10, "top")


def test_a_reset_leaves_the_days_points(board):
    score(board, owl=30)
    reset(board)
    now = own(board, "owl")
    assert (now.day_points, now.season_points, now.allowance.left) == (30, 0, 10)


def test_statistics(board):
    def figures():
        return board.read(statistics.of_player, board.player("owl").id, "tripeaks")

    assert figures() == Statistics(0, 0, 0, 0, None, None, 0, None)
    board.clock.set("2026-02-27T12:00")
    score(board, owl=50)
    score(board, owl=40)
    board.write(corrections.set_voided, board.score("owl", 2000), True)
    board.clock.set("2026-03-10T12:00")
    holder = board.call("owl")
    board.save(holder, board.sit(holder, cards=WINNABLE), moves_worth(60))
    board.score("owl", 2000, mode=Mode.DAILY)
    board.score("owl", 2000, mode=Mode.PRACTICE)
    best = (90, date(2026, 2, 27)), (90, date(2026, 2, 1))
    assert figures() == Statistics(150, 3, 0, 60, *best, 2, TODAY)
    reset(board, all_time=True)
    assert figures() == Statistics(0, 0, 0, 0, None, None, 0, TODAY)
