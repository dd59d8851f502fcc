"""Each test runs on the full screen and in text mode."""

from datetime import date

import pytest

from carddoor.domain.accounts import accounts
from carddoor.games.catalog import GAMES
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support import deals
from tests.support.terminals import CTRL_C, DOWN, ENTER

ONE_A_DAY = "[tripeaks]\ngames_per_day = 1\n"
AT_THE_TABLE = {"screen": "23 left", "text": "23 cards in the stock"}


async def test_a_game_is_kept_resumed_and_ended(server, call):
    player = await call(server)
    await player.press("t", screen="n")
    await player.press(ENTER, "x")
    await player.see("Enter keeps this game for later today")
    await player.press(ENTER, text=[ENTER])
    await player.see("Your game is kept", "Game kept for 12 h")
    await player.press("t")
    await player.see(screen="22 left", text="22 cards in the stock")
    await player.press("x", "e")
    await player.see("You ended the game and kept its points")
    [game] = server.games()
    assert (game.moves, game.ending) == ("d", "resigned")


@pytest.mark.parametrize("asked_before_midnight", [False, True])
async def test_leaving_after_midnight_does_not_promise_the_game(
    server, call, asked_before_midnight
):
    server.board.clock.set("2026-03-10T23:59")
    player = await call(server)
    await player.press("t", screen="n")
    await player.see(**AT_THE_TABLE)
    if asked_before_midnight:
        await player.press("x")
        await player.see("Enter keeps this game")
    server.board.clock.set("2026-03-11T00:00:30")
    if not asked_before_midnight:
        await player.press("x")
        await player.see("Enter leaves this game for good")
    await player.press(ENTER)
    await player.see("Its day has ended, so your game is over")
    assert "kept" not in player.shown


@pytest.mark.parametrize(
    ("time", "words"), [("10T23:59:30", "Your game is kept"), ("11T00:00:30", "Its day has ended")]
)
async def test_hanging_up_says_what_has_become_of_the_game(server, call, time, words):
    server.board.clock.set("2026-03-10T23:59")
    player = await call(server, command="tripeaks")
    await player.see(**AT_THE_TABLE)
    server.board.clock.set(f"2026-03-{time}")
    player.client.send(CTRL_C)
    await player.see(words, "Goodbye")


async def test_the_next_call_says_that_a_game_expired_and_practice_does_not(server, call):
    for mode in (Mode.SCORED, Mode.PRACTICE):
        holder = server.board.call("ann")
        table = server.board.sit(holder, cards=deals.WINNABLE, mode=mode)
        server.board.save(holder, table, deals.WINNING_MOVES[:1], release=True)
        server.board.hang_up(holder)
    server.board.clock.advance(days=2)
    player = await call(server)
    await player.see("you left unfinished: TriPeaks (10 points)", "Practice kept")


async def test_no_make_up_day_is_asked_for_while_a_game_is_open(start, call):
    server = await start(ONE_A_DAY)
    player = await call(server)
    await player.press("t", screen="n")
    await player.press("x", ENTER, "m", text=["t"])
    await player.see("Finish or end the game that you have open first")
    await player.press("t", "x", "e")
    await player.see("You ended the game")
    await player.press(screen="x")
    await player.press("m", text=["t"])
    await player.see(screen="March 2026", text="Day:")
    await player.press("3", screen=[ENTER])
    await player.see(**AT_THE_TABLE)
    assert [game.day for game in server.games()] == [date(2026, 3, 10), date(2026, 3, 3)]


async def test_a_make_up_day_that_another_node_forestalls_is_not_dropped_in_silence(start, call):
    server = await start(ONE_A_DAY + "makeup_days_per_day = 2")
    server.board.play("ann")
    player = await call(server)
    await player.press("m", text=["t"])
    await player.see(screen="March 2026", text="Day:")
    other = server.board.call("ann")
    server.board.sit(other, makeup_day=date(2026, 3, 5))
    server.board.hang_up(other)
    await player.press("3", screen=[ENTER])
    await player.see("This game comes first: Tuesday 3 March is unspent")


async def test_a_new_account_may_make_up_the_days_before_it_but_did_not_miss_them(start, call):
    server = await start(ONE_A_DAY)
    server.board.play("ann")
    player = await call(server)
    await player.press("t")
    await player.see("from before you joined")
    await player.press("m")
    await player.see(screen="March 2026", text="you can still play Sunday 1")
    assert "missed" not in player.shown


async def test_changing_an_option_keeps_the_mode(server, call):
    ann = server.board.player("ann").id
    player = await call(server)
    # Saved for later calls, as by one who then switched this call to the full screen.
    server.board.write(accounts.set_preferences, ann, {"text_mode": not player.is_text})
    [session] = [each.session for each in server.dispatcher.calls]
    session.adopt(server.board.read(accounts.get, ann).preferences)
    await player.press("o", "n")
    await player.see(screen="News of other players off", text="wins, now off")
    await player.press("x")
    await player.see(screen="Q goodbye", text="Menu:")
    assert session.text_mode == player.is_text


async def test_a_line_of_the_top_ten_opens_only_the_games_that_made_it(server, call):
    server.board.score("bob", 30)
    for mode in (Mode.PRACTICE, Mode.DAILY):
        server.board.play("bob", TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES, mode=mode)
    player = await call(server)
    await player.press("s", text=["t", "g", "1"], screen=[DOWN, ENTER])
    await player.see(screen="10 Mar TriPeaks 30", text="1: TriPeaks, Tuesday 10 March, 30 points")
    assert "2,000" not in player.shown


async def test_the_menu_names_all_who_share_the_lead(server, call):
    for handle in ("bob", "cy"):
        server.board.score(handle, 30)
    player = await call(server)
    await player.see("bob and cy")


async def test_a_game_that_is_turned_off_is_not_offered(start, call):
    player = await call(await start("[tripeaks]\nenabled = false"))
    await player.press("p")
    await player.see("Practice is unlimited", "Back-house")
    assert "TriPeaks" not in player.shown


async def test_with_every_game_off_a_replay_deals_nothing_and_the_menu_works(board, start, call):
    board.score("ann", 10)
    server = await start("".join(f"[{key}]\nenabled = false\n" for key in GAMES))
    player = await call(server)
    await player.press("g")
    await player.see("TriPeaks")
    await player.press(screen=ENTER, text="1")
    await player.see(screen="ractise", text="Replay:")
    await player.press("p")
    await player.see("TriPeaks is turned off")
    assert len(server.games()) == 1
    for key in "dplsh":
        player = await call(server)
        await player.press(key)
        await (player.see(":") if player.is_text else player.client.stop_seeing("Q goodbye"))
        player.client.send(CTRL_C)
        assert await player.client.exit_status() == 0


async def test_a_second_hint_is_the_solvers(server, call):
    player = await call(server, "guest", "tripeaks")
    await player.press("i")
    await player.see("Hint:")
    await player.press("i")
    await player.see("The solver, which sees every card:")


async def test_help_has_the_keys_of_this_mode_and_tells_of_the_room(server, call):
    player = await call(server)
    await player.press("h", "c")
    await player.see("/msg HANDLE TEXT", screen="Any key to go on")
    await player.press(screen=" k", text="k")
    await player.see(screen="B from home; U undo", text="b5 brings a card back")
