"""Midnights, months and clocks that misbehave."""

from datetime import date, timedelta

import pytest

from carddoor.domain.admin import housekeeping, resets
from carddoor.domain.clock import days_of, month_after, month_before
from carddoor.domain.play import allowances, records, seasons, seating
from carddoor.domain.play.seating import DealRequest, NoGamesLeft
from carddoor.domain.presence import roster
from carddoor.domain.scores import progress, standings
from carddoor.errors import Refusal
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Call, Mode
from tests.support.board import moves_worth
from tests.support.deals import WINNABLE, WINNING_MOVES

TWO_A_DAY = "[tripeaks]\ngames_per_day = 2"


def own(board):
    return board.read(progress.of_player, board.player("owl").id, "tripeaks")


def points(board, table, when=None):
    return [row.points for row in board.read(table, "tripeaks", when)]


def test_month_arithmetic():
    assert month_after(date(2025, 12, 31)) == date(2026, 1, 1)
    assert month_after(date(2026, 1, 31)) == date(2026, 2, 1)
    assert month_before(date(2026, 1, 31)) == date(2025, 12, 1)
    assert [len(days_of(date(year, 2, 9))) for year in (2026, 2028)] == [28, 29]


@pytest.mark.parametrize(
    ("dealt", "ended"),
    [("2026-03-10", "2026-03-11"), ("2026-12-31", "2027-01-01"), ("2028-02-29", "2028-03-01")],
)
def test_a_game_on_screen_at_midnight_counts_for_the_day_of_its_deal(board, dealt, ended):
    board.clock.set(f"{dealt}T23:59")
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.clock.set(f"{ended}T00:05")
    board.write(housekeeping.tidy)
    after = board.finish(holder, table, WINNING_MOVES)
    dealt, ended = date.fromisoformat(dealt), date.fromisoformat(ended)
    assert points(board, standings.of_day, dealt) == [2000]
    assert points(board, standings.of_day, ended) == []
    assert points(board, standings.of_month, dealt.replace(day=1)) == [2000]
    assert after.day_points == 2000
    assert after.season_points == (2000 if dealt.month == ended.month else 0)
    assert after.allowance.left == 10  # the free game was yesterday's


@pytest.mark.parametrize("tidied", [False, True])
def test_a_kept_game_ends_with_its_day_and_keeps_its_points(board, tidied):
    holder = board.call("owl")
    kept = board.sit(holder, cards=WINNABLE)
    board.save(holder, kept, moves_worth(30), release=True)
    board.clock.set("2026-03-10T23:59:59")
    assert len(board.read(seating.kept_games, holder.player.id, "tripeaks")) == 1
    board.clock.advance(seconds=1)
    if tidied:
        board.write(housekeeping.tidy)
    assert board.read(seating.kept_games, holder.player.id, "tripeaks") == []
    assert not board.sit(board.call("owl")).resumed
    assert board.read(records.get, kept.id).ending is Ending.EXPIRED
    assert own(board).season_points == 30


def test_yesterdays_game_moves_to_a_second_node_rather_than_expire(board):
    table = board.sit(board.call("owl"))
    board.clock.set("2026-03-11T00:01")
    order = DealRequest(TRIPEAKS, Mode.SCORED)
    assert board.take_over(board.call("owl"), order).id == table.id


def test_the_day_is_the_boards_own(make_board):
    board = make_board('timezone = "Pacific/Auckland"')
    board.clock.set("2026-12-31T10:59")
    board.score("owl", 10)
    board.clock.advance(minutes=1)
    board.score("owl", 20)
    assert points(board, standings.of_month) == [20]
    _, last_month = board.highs()
    assert (last_month.points, last_month.when) == (10, date(2026, 12, 1))


@pytest.mark.parametrize(
    ("zone", "start", "hours"),
    [
        ("America/New_York", "2026-03-08T00:00-05:00", 23),
        ("America/New_York", "2026-11-01T00:00-04:00", 25),
        ("America/Santiago", "2026-04-04T00:00-03:00", 25),  # 23:00 comes twice
        ("America/Santiago", "2026-09-05T00:00-04:00", 24),  # the next midnight never comes
        ("America/Havana", "2026-11-01T00:00-04:00", 25),  # this midnight comes twice
    ],
)
def test_a_day_when_the_clocks_change_has_one_allowance(make_board, zone, start, hours):
    board = make_board(f'timezone = "{zone}"\n{TWO_A_DAY}')
    board.clock.set(start)
    board.play("owl")
    for hours_left in range(hours, 0, -1):
        allowance = own(board).allowance
        assert (allowance.left, allowance.until_midnight) == (1, timedelta(hours=hours_left))
        board.clock.advance(hours=1)
    assert own(board).allowance.left == 2


def test_the_29th_of_february_is_a_day_like_another(board):
    board.clock.set("2028-02-29T12:00")
    board.score("owl", 10)
    assert len(board.read(allowances.missed_days, board.player("owl").id, "tripeaks")) == 28
    board.clock.advance(days=1)
    [champion] = board.read(standings.champions, "tripeaks", date(2028, 2, 1))
    assert champion.when == date(2028, 2, 29)


def test_a_server_that_was_off_for_two_months(board):
    holder = board.call("owl")
    board.save(holder, board.sit(holder, cards=WINNABLE), moves_worth(50))
    board.kill_processes()
    died = board.clock.now()
    board.clock.set("2026-05-20T09:00")
    again = board.call("owl")
    assert (again.node, [each.call_id for each in board.read(roster.who)]) == (1, [again.call_id])
    assert board.read(lambda tx: tx.get(Call, holder.call_id).ended_at) == died
    assert (own(board).season_points, own(board).allowance.left) == (0, 10)
    assert not board.sit(again).resumed
    assert board.read(seasons.past_months, "tripeaks") == [date(2026, 3, 1)]
    all_time, last_month = board.highs()
    assert (all_time.points, last_month) == (50, None)
    missed = board.read(allowances.missed_days, again.player.id, "tripeaks")
    assert missed == [date(2026, 5, day) for day in range(1, 20)]


def test_a_make_up_day_open_as_the_month_ends(make_board):
    board, fifth = make_board(TWO_A_DAY), date(2026, 3, 5)
    board.clock.set("2026-03-31T23:58")
    board.score("owl", 10)
    board.score("owl", 10)
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE, makeup_day=fifth)
    board.clock.set("2026-04-01T00:03")
    after = board.finish(holder, table, WINNING_MOVES)
    assert points(board, standings.of_day, fifth) == [2000]
    assert points(board, standings.of_month, date(2026, 3, 1)) == [2020]
    assert (after.allowance.day, after.allowance.left, after.rank) == (date(2026, 4, 1), 2, None)
    board.score("owl", 10)
    board.score("owl", 10)
    with pytest.raises(Refusal, match="this month"):
        board.play("owl", makeup_day=date(2026, 3, 6))


def test_a_clock_stepped_back_over_the_month_gives_no_day_twice(make_board):
    board = make_board(TWO_A_DAY)
    for moment in ("2026-03-31T23:59", "2026-04-01T00:01") * 2:
        board.clock.set(moment)
        board.score("owl", 10)
    for moment in ("2026-04-01T00:02", "2026-03-31T23:58"):
        board.clock.set(moment)
        assert (own(board).allowance.left, own(board).season_points) == (0, 20)
    marks = board.read(allowances.calendar, board.player("owl").id, "tripeaks")
    assert list(marks) == days_of(date(2026, 3, 1))


def test_a_game_dealt_before_the_clock_went_back_is_resumed(board):
    table = board.sit(board.call("owl"))
    board.clock.set("2026-03-09T12:00")
    order = DealRequest(TRIPEAKS, Mode.SCORED)
    assert board.take_over(board.call("owl"), order).id == table.id


def test_a_clock_stepped_back_to_a_day_that_was_made_up_finds_it_spent(make_board):
    board = make_board(TWO_A_DAY)
    for _ in range(3):
        board.play("owl", makeup_day=date(2026, 3, 9))
    board.clock.set("2026-03-09T23:59")
    with pytest.raises(NoGamesLeft):
        board.play("owl")


def test_a_clock_stepped_back_into_a_month_that_was_put_away(board):
    board.score("owl", 50)
    board.clock.set("2026-04-02T12:00")
    board.write(resets.reset, ["tripeaks"], all_time=True, force=False)
    board.clock.set("2026-03-31T12:00")
    board.score("owl", 10)
    board.score("owl", 20)
    assert points(board, standings.of_month) == [30]
    assert points(board, standings.of_day, date(2026, 3, 31)) == [30]
