from dataclasses import replace
from datetime import UTC, datetime

import pytest

from carddoor.domain.admin import corrections
from carddoor.features.badges import card, earned, tally
from carddoor.features.matches import advancing, turns
from carddoor.features.matches.duels import offers
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import PACK
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support import deals, duels


def badges(board, handle="owl"):
    """The same whether the stored count is behind, up to date or gone."""
    player = board.player(handle).id
    found = board.read(earned.of_player, player)
    board.write(tally.forget, player)
    while board.write(tally.catch_up, player):
        pass
    assert board.read(earned.of_player, player) == found
    return {each.badge.key: each for each in found}


def test_old_games_earn_them_practice_does_not_and_a_void_takes_them(board, sysop):
    board.score("owl", 2000, mode=Mode.PRACTICE)
    assert badges(board) == {}
    first, second, third = (board.score("owl", 2000) for _ in range(3))
    held = badges(board)
    assert (held["first-win"].game_id, held["hat-trick"].game_id) == (first, third)
    assert {
        "key": "first-win",
        "title": "First win",
        "earned_at": "2026-03-10T12:00:00+00:00",
    } in sysop.json("user", "show", "owl")["badges"]
    assert "Hat-trick" in sysop("user", "show", "owl")

    board.write(corrections.set_voided, first, True)
    held = badges(board)
    assert (held["first-win"].game_id, "hat-trick" in held) == (second, False)
    board.score("owl", 10)
    board.score("owl", 2000)
    assert "hat-trick" not in badges(board)
    board.write(corrections.set_voided, first, False)
    assert "hat-trick" in badges(board)


def test_a_game_left_open_is_counted_when_it_ends(board):
    holder = board.call("owl")
    table = board.sit(holder, BACKHOUSE, deals.BACKHOUSE_PERFECT)
    for _ in range(tally.BATCH + 1):
        board.score("owl", 2000)
    assert board.read(tally.if_near, holder.player.id) is None
    assert {"unstoppable", "backhouse.perfect"} & badges(board).keys() == {"unstoppable"}
    board.finish(holder, table, deals.BACKHOUSE_PERFECT_MOVES)
    assert "backhouse.perfect" in board.read(tally.if_near, holder.player.id).earned
    assert "backhouse.one-handed" not in badges(board)


def test_streaks_and_titles(board):
    for day in (22, 24, 25, 26, 27, 28, 29):
        board.clock.set(f"2026-03-{day}T12:00")
        board.score("owl", 2000 * (day == 29), mode=Mode.DAILY)
    assert {"week-streak", "sunday-best"} & badges(board).keys() == {"sunday-best"}
    board.clock.advance(days=1)
    board.score("owl", 0, mode=Mode.DAILY)
    board.score("owl", 20)
    board.score("lark", 10)
    assert {"week-streak", "day-champion"} & badges(board).keys() == {"week-streak"}
    board.clock.advance(days=1)
    best = board.score("lark", 30)
    assert (badges(board)["day-champion"].at, badges(board, "lark")) == (
        datetime(2026, 3, 30, 23, 59, 59, tzinfo=UTC),
        {},
    )
    board.clock.advance(days=1)
    assert [*badges(board, "lark")] == ["day-champion", "month-champion"]
    assert "month-champion" not in badges(board)
    board.write(corrections.set_voided, best, True)
    assert (badges(board, "lark"), "month-champion" in badges(board)) == ({}, True)


def test_a_duel_earns_nothing_until_it_is_over(board):
    owl, lark, duel_id = duels.begin(board, "owl", "lark")
    duels.score(board, owl, duel_id, 2000, 10, 10)
    assert badges(board) == {}
    duels.score(board, lark, duel_id, 0, 0, 0)
    assert badges(board).keys() >= {"first-win", "duellist", "clean-sweep"}
    assert ("house-breaker" in badges(board), badges(board, "lark")) == (False, {})
    board.write(advancing.set_voided, duel_id, True)
    assert badges(board) == {}


@pytest.mark.parametrize(
    ("run", "stock_left", "wanted"),
    [
        (11, 11, set()),
        (12, 12, {"long-run", "travelling-light"}),
        (16, 0, {"long-run", "avalanche", "last-gasp"}),
    ],
)
def test_those_of_tripeaks(run, stock_left, wanted):
    won = TRIPEAKS.play(deals.WINNABLE, deals.WINNING_MOVES)
    position = won.position._replace(next_stock=52 - stock_left)
    play = replace(won, moves=("1", "d", *"1" * run, "d", "1"), position=position)
    assert {badge.key for badge in TRIPEAKS.badges if badge.earned(play)} == wanted


@pytest.mark.parametrize(
    ("key", "options", "moves", "wanted"),
    [
        ("freecell", {}, "1a 2b a3 4c bh 5a" + " 12" * 30 + " 1h", {"elbow-room", "economist"}),
        ("freecell", {}, "1a 2b 4c ah" + " 12x2" * 33, set()),
        ("klondike", {"draw": 1}, "d " * 24 + "12 " * 51 + "1h", {"one-pass", "straight-home"}),
        ("klondike", {"draw": 1}, "d " * 25 + "12 " * 51, set()),
        ("klondike", {"draw": 3}, "d " * 9, {"straight-home"}),
    ],
)
def test_those_of_the_column_games_need_a_win(key, options, moves, wanted):
    game = GAMES[key].under(1, options)
    unfinished = replace(game.play(PACK), moves=deals.moves(moves))
    all_home = replace(unfinished.position, home=(13,) * 4)
    won = replace(unfinished, position=all_home, ending=Ending.WON)
    assert {badge.key for badge in game.badges if badge.earned(won)} == wanted
    assert not any(badge.earned(unfinished) for badge in game.badges)


def test_only_the_sharp_house_is_worth_a_badge_and_that_duel_is_kept(board):
    holder = board.call("owl")
    for level, wanted in (("steady", set()), ("sharp", {"house-breaker"})):
        duel_id = board.write(offers.against_house, holder, duels.terms(), level).id
        for deal in range(3):
            opening = board.read(turns.opening, duel_id, deal)
            board.write(turns.store_house, duel_id, 1, deal, opening)
        duels.score(board, holder, duel_id, 2000, 10, 10)
        assert badges(board).keys() == wanted
    for _ in range(offers.HOUSE_DUELS_KEPT + 1):
        board.write(offers.against_house, holder, duels.terms(), "novice")
        board.clock.advance(hours=1)
    assert badges(board).keys() == wanted


def test_a_month_earns_its_medals_by_the_days_on_which_a_daily_deal_was_won(board):
    def medals():
        return [key for key in badges(board) if key.endswith("-month")]

    board.clock.set("2026-01-23T12:00")
    for _ in range(9):  # January ends one day short, and a second win in a day adds nothing.
        board.score("owl", 2000, mode=Mode.DAILY)
        board.play(
            "owl",
            BACKHOUSE,
            deals.BACKHOUSE_PERFECT,
            deals.BACKHOUSE_PERFECT_MOVES,
            mode=Mode.DAILY,
        )
        board.clock.advance(days=1)
    held = {}
    for day in range(1, 29):
        last = board.score("owl", 2000, mode=Mode.DAILY)
        if day in (9, 10, 19, 20, 27, 28):
            held[day] = len(medals())
        board.clock.advance(days=1)
    assert held == {9: 0, 10: 1, 19: 1, 20: 2, 27: 2, 28: 3}
    board.write(corrections.set_voided, last, True)
    assert medals() == ["bronze-month", "silver-month"]


def test_a_card_shows_how_far_each_badge_that_counts_has_come(board):
    def how_far():
        shown = board.read(card.of_player, board.player("owl").id)
        return {badge.key: shown.how_far(badge) for badge in shown.to_earn}

    for points in (2000, 0):
        board.score("owl", points, mode=Mode.DAILY)
        board.score("owl", 2000)
        board.clock.advance(days=1)
    expected = {
        "hat-trick": "2 of 3",
        "century": "3 of 100",
        "all-rounder": "1 of 3",
        "week-streak": "2 of 7",
        "bronze-month": "1 of 10",
        "tripeaks.long-run": "5 of 12",
        "backhouse.perfect": "0 of 52",
        "freecell.economist": "",
        "day-champion": None,
    }
    assert {key: how_far().get(key) for key in expected} == expected
    board.clock.set("2026-04-01T12:00")
    assert (how_far()["week-streak"], how_far()["bronze-month"]) == ("0 of 7", "0 of 10")
