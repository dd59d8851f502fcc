"""What the menu is told: games kept and lost, who leads, and days missed."""

from dataclasses import replace
from datetime import UTC, date, datetime

from carddoor.domain.admin import archive, housekeeping
from carddoor.domain.play import seating
from carddoor.domain.play.seating import DealRequest, NeedsCards
from carddoor.domain.scores import overview, standings
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support.deals import WINNABLE, WINNING_MOVES


def test_kept_games_expire_at_midnight_but_for_practice_and_the_next_call_is_told(make_board):
    board = make_board('timezone = "Asia/Tokyo"')
    owl = board.call("owl")
    for mode in (Mode.PRACTICE, Mode.SCORED, Mode.DAILY):
        board.save(owl, board.sit(owl, cards=WINNABLE, mode=mode), WINNING_MOVES[:2], release=True)
    board.finish(owl, board.sit(owl, BACKHOUSE))
    board.hang_up(owl)

    def kept():
        games = board.read(overview.of_game, owl.player.id, "tripeaks").kept
        return [(game.mode, game.score, game.expires_at) for game in games]

    def lost():
        return [game.mode for game in board.read(overview.expired_since_last_call, owl.player.id)]

    midnight, practice = datetime(2026, 3, 10, 15, tzinfo=UTC), (Mode.PRACTICE, 20, None)
    assert kept() == [(Mode.SCORED, 20, midnight), (Mode.DAILY, 20, midnight), practice]
    assert lost() == []
    board.clock.advance(days=40)
    owl = board.call("owl")
    for _ in ("left open", "swept up"):
        assert (kept(), lost()) == ([practice], [Mode.SCORED, Mode.DAILY])
        assert [game.finished for game in archive.games(board.site)] == [False, True, True, True]
        board.write(housekeeping.tidy)
    assert board.sit(owl, mode=Mode.PRACTICE).play.moves == WINNING_MOVES[:2]
    board.hang_up(owl)
    assert lost() == []


def test_everybody_who_shares_the_lead_is_a_leader(board):
    board.score("jay", 0)
    assert board.read(standings.leaders, "tripeaks") == ((), 0)
    for handle, points in (("wren", 30), ("rook", 20), ("owl", 30), ("hawk", 30)):
        board.score(handle, points)
    leaders = board.read(standings.leaders, "tripeaks")
    assert ([row.user for row in leaders.first], leaders.in_all) == (["hawk", "owl", "wren"], 3)
    assert board.read(standings.leaders, "tripeaks", limit=2) == (leaders.first[:2], 3)


def test_days_before_joining_may_be_made_up_but_were_not_missed(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 1")
    owl = board.player("owl")
    board.clock.advance(days=2)
    board.play("owl")
    seen = board.read(overview.of_game, owl.id, "tripeaks")
    assert len(seen.missed_days) == 11
    assert seen.missed_since_joining == (date(2026, 3, 10), date(2026, 3, 11))


def test_a_daily_deal_taken_over_across_midnight_stays_yesterdays(board):
    board.clock.set("2026-03-10 23:59:59.9")
    first, second = board.call("owl"), board.call("owl")
    table = board.sit(first, cards=WINNABLE, mode=Mode.DAILY)
    order = DealRequest(TRIPEAKS, Mode.DAILY)
    held = board.write(seating.sit, second, order)
    board.save(first, table, WINNING_MOVES[:2], release=True)
    board.clock.advance(seconds=0.2)

    taken = board.write(seating.sit, second, replace(order, taking_over=held.game_id))
    assert (taken.id, taken.day, taken.play.moves) == (table.id, table.day, WINNING_MOVES[:2])
    assert isinstance(board.write(seating.sit, board.call("wren"), order), NeedsCards)
