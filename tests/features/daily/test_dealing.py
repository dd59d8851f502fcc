from datetime import date

import pytest

from carddoor.domain.admin import administration, corrections
from carddoor.domain.play import records
from carddoor.domain.presence import nodes
from carddoor.domain.scores import standings
from carddoor.errors import Refusal
from carddoor.features.daily import daily
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support.board import moves_worth
from tests.support.deals import LOSING, WINNABLE

TODAY = date(2026, 3, 10)


def table(board, limit=None):
    return [
        (row.rank, row.user, row.points)
        for row in board.read(daily.table, "tripeaks", TODAY, limit)
    ]


def test_the_first_to_sit_settles_each_games_deal_for_the_day(board):
    def dealt(handle, *game, cards):
        return board.sit(board.call(handle), *game, cards=cards, mode=Mode.DAILY).play.deal

    assert board.read(daily.deal_of, TRIPEAKS, board.clock.now().date()) is None
    assert dealt("owl", cards=WINNABLE) == dealt("lark", cards=LOSING) == WINNABLE
    assert dealt("owl", BACKHOUSE, cards=LOSING) == LOSING
    board.kill_processes()
    board.clock.advance(days=1)
    assert dealt("owl", cards=LOSING) == LOSING


def test_one_attempt_outside_the_allowance_and_the_standings(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 0")
    game_id = board.score("owl", 2000, mode=Mode.DAILY)
    with pytest.raises(Refusal, match="one attempt"):
        board.play("owl", mode=Mode.DAILY)
    attempt = board.read(daily.attempt, board.player("owl").id, "tripeaks")
    assert attempt == daily.Attempt(game_id, 2000, True)
    assert board.read(standings.of_month, "tripeaks") == []
    assert board.read(standings.of_day, "tripeaks", TODAY) == []


def test_its_table_leaves_out_the_voided_and_the_unranked(board):
    scores = {"first": 30, "top": 2000, "cheat": 90, "second": 30, "sysops": 90, "low": 0}
    ids = {
        handle: board.score(handle, points, mode=Mode.DAILY) for handle, points in scores.items()
    }
    board.write(corrections.set_voided, ids["cheat"], True)
    board.write(administration.edit, board.player("sysops").id, ranked=False)
    whole = [(1, "top", 2000), (2, "first", 30), (2, "second", 30), (4, "low", 0)]
    assert (table(board), table(board, 2)) == (whole, whole[:2])
    assert board.read(daily.turnout, "tripeaks", TODAY) == (4, 1)
    rows = {row.user: row for row in board.read(daily.table, "tripeaks", TODAY)}
    for handle in scores:
        line = board.read(daily.own_line, "tripeaks", TODAY, board.player(handle).id)
        assert line == rows.get(handle)


def test_an_attempt_left_open_is_listed_when_its_day_ends_with_no_job_run(board):
    holder = board.call("owl")
    board.save(holder, board.sit(holder, cards=WINNABLE, mode=Mode.DAILY), moves_worth(20))
    board.hang_up(holder)
    assert table(board) == []
    board.clock.advance(days=1)
    assert table(board) == [(1, "owl", 20)]


def test_it_is_secret_until_its_day_ends_and_the_last_player_is_done(board):
    board.clock.set("2026-03-10T23:59:50")
    done, slow = board.score("owl", 10, mode=Mode.DAILY), board.call("slow")
    slow_table = board.sit(slow, mode=Mode.DAILY)
    for _ in ("before midnight", "after it"):
        with pytest.raises(Refusal, match="when its day ends"):
            board.read(records.for_replay, done)
        board.clock.advance(seconds=20)
    assert board.read(nodes.node_of, slow.call_id)
    board.finish(slow, slow_table)
    assert board.read(records.for_replay, done).replayed().deal == WINNABLE


def test_streaks(board):
    def streak(day=None):
        return board.read(daily.streak, board.player("owl").id, "tripeaks", day)

    for day in ("02-25", "02-27", "02-28", "03-01"):
        board.clock.set(f"2026-{day}T12:00")
        board.play("owl", mode=Mode.DAILY)
    assert streak() == 3
    assert [streak(date(2026, 2, day)) for day in (24, 25, 26, 27, 28)] == [0, 1, 0, 1, 2]
    board.clock.advance(days=1)
    board.play("owl")
    board.play("owl", BACKHOUSE, mode=Mode.DAILY)
    assert streak() == 3  # there is still time to play today's
    board.clock.advance(days=1)
    assert streak() == 0
