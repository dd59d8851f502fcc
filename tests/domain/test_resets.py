from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from carddoor.domain import notices
from carddoor.domain.admin import corrections, resets, score_check
from carddoor.domain.admin.corrections import Figures
from carddoor.domain.scores import progress, standings
from carddoor.errors import Refusal
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.catalog import GAMES
from carddoor.store.schema import Reset
from tests.support import deals
from tests.support.board import Board
from tests.support.deals import WINNABLE, WINNING_MOVES

BOTH = list(GAMES)
MARCH = date(2026, 3, 1)


def win(board, handle, game="tripeaks"):
    if game == "tripeaks":
        return board.play(handle, cards=WINNABLE, moves=WINNING_MOVES)
    return board.play(handle, BACKHOUSE, deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES)


def reset(board, games=BOTH, all_time=False):
    effects = board.write(resets.reset, games, all_time=all_time, force=True)
    return [effect.game for effect in effects if effect.changes_anything]


def undo(board, games=BOTH):
    undoing = board.write(resets.undo, games, board.read(resets.plan_undo, games).reset_id)
    assert score_check.wrong_totals(board.site, lambda *_: None) == []
    return [reversal.game for reversal in undoing.reversals]


def points(board, game="tripeaks", month=None):
    return {row.user: row.points for row in board.read(standings.of_month, game, month)}


def records(board, game="tripeaks"):
    return [(row.user, row.points) for row in board.read(standings.all_time, game)]


def games_left(board, handle):
    return board.read(progress.of_player, board.player(handle).id, "tripeaks").allowance.left


def wrong_totals(board):
    return score_check.wrong_totals(board.site, lambda *_: None)


def test_a_reset_gives_fresh_allowances_and_its_undoing_stops_them_at_zero(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 1\n")
    board.play("owl")
    assert reset(board) == ["tripeaks"]
    assert board.read(notices.since, 0)[-1][1:] == ("changed", "", None, None, None)
    assert games_left(board, "owl") == 1
    board.play("owl")
    undo(board)
    assert games_left(board, "owl") == 0
    assert board.read(standings.of_month, "tripeaks")[0].played == 2


def test_the_first_is_the_boards_own(make_board):
    board = make_board('timezone = "Asia/Tokyo"\n')
    board.clock.set("2026-03-31 16:00")
    with pytest.raises(resets.ClosedByItself):
        board.write(resets.reset, BOTH, all_time=False, force=False)
    board.clock.set("2026-04-01 16:00")
    win(board, "owl")
    board.write(resets.reset, BOTH, all_time=False, force=False)
    assert points(board) == {}


@pytest.mark.parametrize("all_time", [False, True])
def test_a_game_on_the_table_ends_in_the_season_it_was_dealt_in(board, all_time):
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.save(holder, table, WINNING_MOVES[:3])
    reset(board, all_time=all_time)
    board.finish(holder, table, WINNING_MOVES)
    assert (points(board), wrong_totals(board)) == ({}, [])
    undo(board)
    assert (points(board), wrong_totals(board)) == ({"owl": 2000}, [])


def test_a_game_dealt_after_the_reset_goes_on_through_its_undoing(board):
    win(board, "owl")
    reset(board)
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.save(holder, table, WINNING_MOVES[:3])
    undo(board)
    board.finish(holder, table, WINNING_MOVES)
    assert (points(board), wrong_totals(board)) == ({"owl": 4000}, [])


def test_undoing_after_the_month_has_turned_mends_only_that_month(board):
    win(board, "owl")
    reset(board)
    win(board, "owl")
    board.clock.set("2026-04-05 12:00")
    win(board, "wren")
    assert points(board, month=MARCH) == {"owl": 2000}
    undo(board)
    assert (points(board, month=MARCH), points(board)) == ({"owl": 4000}, {"wren": 2000})


def test_resets_are_undone_latest_first_with_their_corrections(board):
    win(board, "owl")
    reset(board)
    board.write(corrections.correct, board.player("wren").id, "tripeaks", Figures(points=70))
    reset(board)
    win(board, "wren")
    undo(board)
    assert points(board) == {"wren": 2070}
    undo(board)
    assert (points(board), wrong_totals(board)) == ({"wren": 2070, "owl": 2000}, [])


def test_one_game_of_a_reset_can_be_undone_without_the_other(board):
    def undone():
        return board.read(lambda tx: bool(tx.row(select(Reset)).undone_at))

    win(board, "owl")
    win(board, "owl", "backhouse")
    reset(board)
    assert undo(board, ["backhouse"]) == ["backhouse"]
    assert (points(board), points(board, "backhouse"), undone()) == ({}, {"owl": 31_200}, False)
    with pytest.raises(Refusal, match="no reset"):
        undo(board, ["backhouse"])
    assert undo(board) == ["tripeaks"]
    assert undone()


def test_naming_a_game_reaches_past_a_later_reset_of_the_other(board):
    win(board, "owl")
    win(board, "owl", "backhouse")
    reset(board, ["tripeaks"])
    reset(board, ["backhouse"])
    undo(board, ["tripeaks"])
    assert (points(board), points(board, "backhouse")) == ({"owl": 2000}, {})


def test_all_time_puts_away_the_past_even_if_this_season_is_empty(board):
    win(board, "owl")
    board.clock.set("2026-04-05 12:00")
    assert reset(board) == []
    assert reset(board, all_time=True) == ["tripeaks"]
    assert reset(board, all_time=True) == []
    win(board, "wren")
    assert records(board) == [("wren", 2000)]
    undo(board)
    assert records(board) == [("owl", 2000), ("wren", 2000)]
    assert [row.user for row in board.read(standings.champions, "tripeaks", MARCH)] == ["owl"]


def test_undoing_one_all_time_reset_leaves_an_earlier_one_standing(board):
    for handle in ("owl", "wren"):
        win(board, handle)
        reset(board, all_time=True)
    undo(board)
    assert records(board) == [("wren", 2000)]


def test_only_the_reset_that_was_shown_is_undone(board):
    win(board, "owl")
    reset(board)
    shown = board.read(resets.plan_undo, BOTH)
    win(board, "wren")
    reset(board)
    with pytest.raises(Refusal, match="Somebody else"):
        board.write(resets.undo, BOTH, shown.reset_id)


SOME_GAMES = st.sampled_from([BOTH, BOTH[:1], BOTH[1:]])
STEPS = st.one_of(
    st.tuples(st.just("win"), st.sampled_from(["owl", "wren"]), st.sampled_from(BOTH)),
    st.tuples(st.just("reset"), SOME_GAMES, st.booleans()),
    st.tuples(st.just("undo"), SOME_GAMES),
    st.tuples(st.just("wait"), st.sampled_from([1, 25])),
)


@pytest.mark.slow
@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(st.lists(STEPS, min_size=12, max_size=20))
def test_undoing_every_reset_leaves_the_tables_of_a_board_that_had_none(tmp_path_factory, steps):
    boards = meddled, plain = [Board(tmp_path_factory.mktemp("board")) for _ in range(2)]
    days = {meddled.clock.now().date()}
    try:
        for step, *args in [*steps, *[("undo", BOTH)] * len(steps)]:
            for board in boards:
                if step == "win":
                    win(board, *args)
                elif step == "wait":
                    board.clock.advance(days=args[0])
                    days.add(board.clock.now().date())
            if step == "reset":
                reset(meddled, *args)
            elif step == "undo" and can_undo(meddled, *args):
                undo(meddled, *args)
                assert wrong_totals(meddled) == []
        for game in BOTH:
            assert records(meddled, game) == records(plain, game)
            for day in days:
                month = day.replace(day=1)
                assert points(meddled, game, month) == points(plain, game, month)
                daily, expected = (board.read(standings.of_day, game, day) for board in boards)
                assert daily == expected
    finally:
        for board in boards:
            board.site.close()


def can_undo(board, games):
    try:
        return bool(board.read(resets.plan_undo, games))
    except Refusal:
        return False
