"""Taking back, redo and playing on from a replay, on the full screen and in text mode."""

from dataclasses import replace

import pytest

from carddoor.domain.play import records
from carddoor.domain.scores import results, standings
from carddoor.features.daily import daily
from carddoor.features.matches import advancing, turns
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.store.schema import Mode, StoredGame
from tests.support import deals, duels
from tests.support.terminals import CTRL_C, ENTER, eventually

FREECELL = GAMES["freecell"]
BARRED = "showed a hidden card"


async def stored(server, moves, taken_back):
    def now():
        game = server.games()[-1]
        return game.moves, game.taken_back

    await eventually(lambda: now() == (moves, taken_back), now)


async def play_the_first_card(player):
    await player.see(screen="23 left", text="23 cards in the stock")
    await player.press(screen="22 ", text=["2s"])


async def test_a_move_is_taken_back_with_its_points_but_a_draw_is_not(server, call):
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await call(server, command="tripeaks")
    await play_the_first_card(player)
    await stored(server, "27", "")
    await player.press("u")
    await player.see("Taken back")
    await stored(server, "", "27")
    assert server.board.read(standings.of_month, "tripeaks")[0].points == 0
    await player.press("y")
    await player.see("Redo is only for practice")
    await player.press(ENTER, "u")
    await player.see(BARRED)
    await stored(server, "d", "27")


async def test_a_reconnect_opens_no_way_back_past_a_draw(server, call):
    holder = server.board.call("ann")
    table = server.board.sit(holder, cards=deals.WINNABLE)
    server.board.save(holder, table, deals.WINNING_MOVES[:6], release=True)
    server.board.hang_up(holder)
    for moves, taken_back in (("27 26 18 d 23", "20"), ("27 26 18 d", "20 23")):
        player = await call(server, command="tripeaks")
        await player.see(screen="22 left", text="22 cards in the stock")
        await player.press("u")
        await stored(server, moves, taken_back)
        player.client.send(CTRL_C)
        await eventually(lambda: not server.board.read(held), lambda: "still held")
    player = await call(server, command="tripeaks")
    await player.see(screen="22 left", text="22 cards in the stock")
    await player.press("u")
    await player.see(BARRED)


def held(tx):
    return tx.get(StoredGame, 1).held_by


async def test_a_duels_opponent_sees_the_points_go_back(start, call):
    server = await start(count_in=0, commentary=0)
    server.board.deck.stacked.extend([deals.WINNABLE] * 12)
    server.register("bob")
    ann = await call(server, "ann", "duel tripeaks bob")
    await ann.see("bob is not on")
    bob = await call(server, "bob", "duel tripeaks ann")
    await play_the_first_card(ann)
    await bob.see("ann: 10 points, 27 cards left")
    await ann.press("u")
    await bob.see("ann: 0 points, 28 cards left")
    await ann.press(ENTER, "u")
    await ann.see(BARRED)


async def test_the_table_counts_moves_taken_back_but_not_those_that_went_home(server):
    server.board.deck.stacked.append(FREECELL.numbered_deal(1))
    player = await server.call("ann", "freecell")
    await player.press("6a6b", "Score 75", "Moves 2")  # Three cards then go home.
    await player.press("u", "Score 0", "Taken back", "Moves 2")
    await stored(server, "6a", "6b 6h bh 6h")


async def test_a_sysop_can_turn_it_off(start, call):
    server = await start("[tripeaks]\ntake_back = false\n")
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await call(server, command="tripeaks")
    await play_the_first_card(player)
    await player.press("u")
    await player.see("undo is only for practice")
    await stored(server, "27", "")


async def test_the_move_that_ended_a_game_stands(server, call):
    holder = server.board.call("ann")
    table = server.board.sit(holder, cards=deals.WINNABLE)
    server.board.save(holder, table, deals.WINNING_MOVES[:-1], release=True)
    server.board.hang_up(holder)
    player = await call(server, command="tripeaks")
    await player.see(screen="as you left it", text="Carrying on")
    await player.press("4")
    await player.see(screen="YOU WIN", text="Final score 2,000")
    await player.press("u")
    await player.see(screen="is over", text="N deals the next")
    assert (server.games()[0].score, server.games()[0].taken_back) == (2000, "")


async def test_practice_redoes_until_another_move_is_made(server, call):
    player = await call(server, command="practice tripeaks")
    await player.see(screen="23 left", text="23 cards in the stock")
    await player.press(ENTER, ENTER, ENTER, "u", "u", "u", "y", "y")
    await stored(server, "d d", "")
    await player.press("u", ENTER, "y")
    await player.see("There is nothing to redo")
    await stored(server, "d d", "")


async def test_a_replay_is_played_on_as_practice_under_its_own_rules(start, call):
    server = await start("[tripeaks]\nface_down = true\n")
    game_id = server.board.play("ann", cards=deals.WINNABLE, moves=deals.WINNING_MOVES)
    server.board.write(lambda tx: tx.update(StoredGame, game_id, options={"face_down": False}))
    player = await call(server)
    await player.press("g")
    await player.see("TriPeaks", screen="Games by ann")
    await player.press(screen=[ENTER], text=["1"])
    await player.see(screen="Move 0 of", text="Replay:")
    await player.press(screen=["\x1b[F", "o"], text=[str(len(deals.WINNING_MOVES)), "o"])
    await player.see("Go back a move to play on")
    await player.press(screen=["\x1b[H", "   ", "o"], text=["3", "o"])
    await player.see("Playing on after move 3")
    practice = server.games()[-1]
    assert (practice.mode, practice.moves) == (Mode.PRACTICE, "27 26 18")
    assert not practice.face_down
    await player.press("u")
    await stored(server, "27 26", "")


async def test_klondike_practice_draws_one_or_three_and_scored_games_do_not_change(server, call):
    player = await call(server)
    await player.press("p")
    await player.see(screen="Cards drawn in Klondike", text="cards drawn in Klondike, now 1")
    await player.press("d")
    await player.see(screen="Klondike", text="cards drawn in Klondike, now 3")
    await player.press("k")
    await eventually(server.games, lambda: "not dealt")
    await call(server, command="klondike")
    await eventually(lambda: len(server.games()) == 2, server.games)
    assert [game.options["draw"] for game in server.games()] == [3, 1]


async def test_looking_at_a_game_or_its_daily_deal_costs_nothing(server):
    server.board.score("ann", 10)
    player = await server.at_menu("ann")
    await player.press("t", "9 games left today. Dealing spends one")
    await player.press("t" + ENTER + "x", "goodbye")
    await player.press("\t", "one attempt, and none of your games")
    await player.press(ENTER + "x", "goodbye")
    assert len(server.games()) == 1
    await player.press("t", "Dealing spends one")
    await player.press("n", "Game 2 of 10")
    await player.press("x" + ENTER, "goodbye")
    await player.press("t", "just as you left it")


@pytest.fixture(scope="module")
def freecell_win():
    deal = FREECELL.numbered_deal(1)
    return FREECELL.play(deal, FREECELL.solve(FREECELL.start(deal)).moves)


def win(board, holder, table, play, taken_back):
    play = replace(table.play.game.play(play.deal, play.moves), taken_back=taken_back)
    board.write(results.finish, holder, table, play, Ending.WON)


def test_moves_taken_back_count_in_the_daily_deal(board, freecell_win):
    for handle, taken_back in (("ann", ("1a", "2b", "3h")), ("bob", ())):
        holder = board.call(handle)
        table = board.sit(holder, FREECELL, freecell_win.deal, Mode.DAILY)
        win(board, holder, table, freecell_win, taken_back)
    first, second = board.read(daily.table, "freecell", table.day)
    assert (first.user, second.user, first.tie_break - second.tie_break) == ("bob", "ann", 2)
    assert board.read(records.get, 1).replayed().tie_break == second.tie_break


def test_moves_taken_back_count_in_a_duel(board, freecell_win, monkeypatch):
    monkeypatch.setattr(deals, "WINNABLE", freecell_win.deal)
    ann, bob, duel_id = duels.begin(board, game=FREECELL)
    for holder, taken_back in ((ann, ("1a",)), (bob, ())):
        _, table = board.write(turns.deal, duel_id, holder)
        win(board, holder, table, freecell_win, taken_back)
    board.write(advancing.advance, duel_id)
    ours, theirs = (seat.turns[0].tie_break for seat in duels.state(board, duel_id).seats)
    assert abs(ours - theirs) == 1
