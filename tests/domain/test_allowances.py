from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest

from carddoor.domain.play import allowances
from carddoor.domain.play.allowances import DayMark
from carddoor.domain.play.seating import NoGamesLeft
from carddoor.domain.scores import progress, standings
from carddoor.errors import Refusal
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.store.schema import Mode
from tests.support import deals
from tests.support.board import in_processes


def march(day):
    return date(2026, 3, day)


def allowance(board, game="tripeaks"):
    return board.read(progress.of_player, board.player("owl").id, game).allowance


def calendar(board):
    return board.read(allowances.calendar, board.player("owl").id, "tripeaks")


def perfect_hand(board, moves=deals.BACKHOUSE_PERFECT_MOVES):
    board.play("owl", BACKHOUSE, deals.BACKHOUSE_PERFECT, moves)


@pytest.fixture
def one_a_day(make_board):
    return make_board("[tripeaks]\ngames_per_day = 1")


def test_each_game_has_its_own_allowance(board):
    for left in (5, 4, 3, 2, 1):
        assert allowance(board, "backhouse").left == left
        board.play("owl", BACKHOUSE)
    with pytest.raises(NoGamesLeft, match="no hands left today"):
        board.play("owl", BACKHOUSE)
    assert allowance(board).left == 10
    board.clock.advance(days=1)
    assert allowance(board, "backhouse").left == 5


def test_a_game_is_spent_when_it_is_dealt_and_not_again_on_resuming(board):
    holder = board.call("owl")
    board.sit(holder)
    board.sit(holder)
    assert (allowance(board).left, allowance(board).played) == (9, 1)


def test_no_games_a_day_means_no_make_up_days_either(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 0")
    with pytest.raises(Refusal):
        board.play("owl", makeup_day=march(3))
    assert allowance(board).makeups_left == 0


def test_48_cards_earn_a_free_hand_and_52_another(board):
    perfect_hand(board, deals.BACKHOUSE_PERFECT_MOVES[:-1])
    assert allowance(board, "backhouse").left == 5
    perfect_hand(board)
    assert allowance(board, "backhouse").left == 6


def test_free_games_stop_at_the_cap_and_lapse_at_midnight(make_board):
    board = make_board("[backhouse]\nfree_games_per_day = 3")
    for left in (6, 6, 5):
        perfect_hand(board)
        assert allowance(board, "backhouse").left == left
    board.clock.advance(days=1)
    assert allowance(board, "backhouse").left == 5


def test_the_cap_counts_all_earned_today_across_make_up_days(make_board):
    board = make_board(
        "[tripeaks]\ngames_per_day = 1\nfree_games_per_day = 2\nmakeup_days_per_day = 2"
    )
    board.score("owl", 2000)
    board.score("owl", 0)
    board.score("owl", 2000, makeup_day=march(3))
    assert (allowance(board).day, allowance(board).left) == (march(3), 1)
    board.score("owl", 2000)
    assert allowance(board).left == 0
    board.score("owl", 2000, makeup_day=march(4))
    assert allowance(board).left == 0
    days = [board.read(standings.of_day, "tripeaks", march(day))[0] for day in (3, 4, 10)]
    assert [(day.points, day.played) for day in days] == [(4000, 2), (2000, 1), (2000, 2)]


def test_todays_games_come_before_a_make_up_day(one_a_day):
    assert one_a_day.sit(one_a_day.call("owl"), makeup_day=march(3)).day == march(10)


def test_a_make_up_day_is_a_full_allowance_spent_at_its_first_deal(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 3")
    for _ in range(4):
        board.play("owl", makeup_day=march(3))
    now = allowance(board)
    assert (now.day, now.left, now.makeups_left) == (march(3), 2, 0)
    board.clock.advance(days=1)
    for _ in range(3):
        board.play("owl")
    with pytest.raises(Refusal, match="Only a day that you missed"):
        board.play("owl", makeup_day=march(3))


def test_only_so_many_days_are_made_up_in_one(one_a_day):
    one_a_day.play("owl")
    one_a_day.play("owl", makeup_day=march(3))
    with pytest.raises(Refusal, match="cannot make up another"):
        one_a_day.play("owl", makeup_day=march(4))


@pytest.mark.parametrize("day", [date(2026, 2, 28), march(10), march(11), march(12)])
def test_only_a_missed_day_of_this_season_is_made_up(one_a_day, day):
    one_a_day.play("owl")
    one_a_day.clock.advance(days=1)
    one_a_day.play("owl")
    with pytest.raises(Refusal, match="Only a day that you missed"):
        one_a_day.play("owl", makeup_day=day)


def test_the_calendar_marks_only_scored_games(one_a_day):
    board = one_a_day
    board.clock.set("2026-03-02T12:00")
    board.play("owl", mode=Mode.DAILY)
    board.play("owl", mode=Mode.PRACTICE)
    board.play("owl", BACKHOUSE)
    assert (calendar(board), allowance(board).left) == ({march(1): DayMark.MISSED}, 1)
    board.clock.advance(days=1)
    board.play("owl")
    board.play("owl", makeup_day=march(1))
    assert calendar(board) == {
        march(1): DayMark.MADE_UP,
        march(2): DayMark.MISSED,
        march(3): DayMark.PLAYED,
    }


def test_threads_racing_for_the_last_game_get_one(one_a_day):
    sitters, start = [one_a_day.call("owl") for _ in range(4)], Barrier(4)

    def race(holder):
        start.wait(30)
        return type(one_a_day.sit(holder)).__name__

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, sitters)) == ["HeldElsewhere"] * 3 + ["Table"]
    assert allowance(one_a_day).played == 1


@pytest.mark.slow
def test_processes_racing_for_each_players_last_game_get_one(one_a_day):
    script = """
        from dataclasses import replace
        from pathlib import Path
        from carddoor.domain.accounts import accounts
        from carddoor.domain.play import seating
        from carddoor.domain.site import Site
        from carddoor.config.places import Places
        from carddoor.games.cards import PACK
        from carddoor.games.tripeaks.spec import TRIPEAKS
        from carddoor.games.rules import Ending
        from carddoor.store.schema import Mode
        from tests.support.board import SetClock

        site = replace(Site.open(Places(Path(sys.argv[1])), create=False), clock=SetClock())
        go()
        for account_id in range(1, 31):
            try:
                with site.writing() as tx:
                    sitter = seating.Holder(int(sys.argv[2]), 1, accounts.get(tx, account_id))
                    request = seating.DealRequest(TRIPEAKS, Mode.SCORED, PACK)
                    table = seating.sit(tx, sitter, request)
                    seating.finish(tx, sitter, table, table.play, Ending.RESIGNED)
                print(account_id)
            except seating.NoGamesLeft:
                pass
    """
    players = [one_a_day.player(f"player{number}").id for number in range(30)]
    data_dir = one_a_day.places.data_dir
    dealt = in_processes(script, [data_dir, 1], [data_dir, 2])
    assert sorted(map(int, " ".join(dealt).split())) == players
    assert [row.played for row in one_a_day.read(standings.of_month, "tripeaks")] == [1] * 30
