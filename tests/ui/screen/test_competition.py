"""Allowances, make-up days and the score screens, as a player meets them."""

from datetime import date

import pytest

from carddoor.domain.admin import administration
from carddoor.games.catalog import GAMES
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals
from tests.support.keyboard import keys_for
from tests.support.terminals import DOWN, ENTER, LEFT, RIGHT, TAB

ONE_A_DAY = "[tripeaks]\ngames_per_day = 1\n"


def score(board, handle, when, moves=1):
    board.clock.set(when)
    board.play(handle, cards=deals.WINNABLE, moves=deals.WINNING_MOVES[:moves])


async def test_out_of_games_a_day_is_made_up_from_the_calendar(start):
    server = await start(ONE_A_DAY)
    score(server.board, "ann", "2026-02-01T12:00")
    score(server.board, "ann", "2026-03-09T12:00")
    score(server.board, "ann", "2026-03-10T21:30")
    player = await server.at_menu("ann")
    await player.see("none left", "Make up a day 8 days")
    await player.press("t", "1 more at midnight, in 2 h 30 min", "You can make up a day")
    await player.press("m", "March 2026", "played today")
    assert player.find(" 9 ")[0] == player.find(" Mon")[0]
    await player.press("9" + ENTER, "cannot be made up")
    await player.press("4" + LEFT + ENTER, "for 3 Mar")
    assert server.games()[-1].day == date(2026, 3, 3)
    await player.press("xen", "more days can be made up today")


async def test_without_the_calendar_a_missed_day_is_picked_from_a_list(start):
    server = await start(ONE_A_DAY + "[theme]\nshow_calendar = false")
    score(server.board, "ann", "2026-02-01T12:00")
    score(server.board, "ann", "2026-03-10T12:30")
    player = await server.at_menu("ann")
    await player.press("m", "Monday 9 March 2026 missed")
    await player.press(DOWN * 2 + ENTER, "for 8 Mar")


@pytest.mark.slow
async def test_a_game_on_screen_at_midnight_is_finished_for_its_own_day_and_month(start):
    server = await start(ONE_A_DAY + "free_games_per_day = 0")
    server.board.clock.set("2026-12-31T23:59")
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call("ann", "tripeaks")
    await player.see("Game 1 of 1")
    server.board.clock.advance(minutes=2)
    await player.press(
        keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES), "YOU WIN", "1 game left today"
    )
    await player.press(
        "v", "January 2027", "Last month 2,000 by ann, December 2026", "No scores yet"
    )


async def test_the_rank_keeps_up_with_the_cards(server):
    score(server.board, "bob", "2026-03-10T11:00")
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call("ann", "tripeaks")
    await player.see("Rank #2")
    await player.press(
        keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES[:2]), "Rank #1", "Month 20"
    )


@pytest.mark.parametrize("size", [(79, 24), (46, 19)])
async def test_the_top_ten_shows_ones_own_rank_below_it(server, size):
    for number in range(11):
        score(server.board, f"player {number}", "2026-03-10T11:00", moves=2)
    score(server.board, "ann", "2026-03-10T11:00")
    player = await server.at_menu("ann", size=size)
    await player.press("s", "All-time high 20", "12 ann 10")
    assert player.text.count(" 1 player ") == 10


async def test_every_score_table_and_a_replay_from_one(server):
    score(server.board, "old hand", "2025-12-05T12:00", moves=99)
    score(server.board, "bob", "2026-03-02T12:00", moves=3)
    score(server.board, "ann", "2026-03-10T12:05")
    player = await server.at_menu("ann")
    await player.press(
        "s", "All-time high 2,000 by old hand, December 2025", "1 bob 30 1 0", "2 ann 10"
    )
    await player.press(LEFT, "Top ten · December 2025", "1 old hand 2,000 1 1")
    await player.press(LEFT, "There is no earlier month")
    await player.press(TAB, "Daily scores · Tuesday 10 March", "1 ann 10")
    await player.press("c2" + ENTER, "Monday 2 March", "Champion 30 by bob")
    await player.press(RIGHT, "Tuesday 3 March", "Nobody played")
    await player.press(TAB, "Daily champions", "bob 30", "ann 10")
    await player.press("6", "Your statistics", "Games played 1", "Best day 10 on 10 Mar 2026")
    await player.press("g", "BACK-HOUSE SCORES", "Hands played 0")
    await player.press(
        "g" * (len(GAMES) - 1) + "4" + DOWN + ENTER, "Games by old hand", "won 2,000"
    )
    await player.press(ENTER, "Move 0 of 45", "Next: play the 2♠")
    await player.press(DOWN + RIGHT + LEFT, "Move 10 of 45", "Game 70")
    await player.press("p", "Practice", "23 left")
    assert server.games()[-1].cards.split() == list(deals.WINNABLE)


async def test_a_win_tells_of_its_free_game(server):
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call("ann", "tripeaks")
    winning = keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES)
    await player.press(winning, "You earned 1 free game.")


async def test_everybodys_figures_follow_what_the_sysop_does_to_the_leader(server):
    server.board.score("Wolfgang Amadeus Moz", 2000)
    server.board.score("ann", 10)
    leader = server.board.player("Wolfgang Amadeus Moz").id
    player = await server.at_menu("ann", size=(160, 48))
    await player.see("10 this month · rank 2", "Moz leads TriPeaks today, 2,000")
    server.board.write(administration.edit, leader, ranked=False)
    await player.see("10 this month · rank 1", "ann leads TriPeaks today, 10")


async def test_one_x_too_many_does_not_end_the_call(server):
    player = await server.at_menu("ann")
    await player.press("sxx", "This is the menu")


async def test_a_narrow_window_drops_a_date_whole(server):
    server.board.score("the night owl", 2000)
    server.board.clock.set("2026-04-02T12:00")
    player = await server.at_menu("ann", size=(46, 19))
    await player.press("s", "All-time high 2,000 by the night owl Last month")
