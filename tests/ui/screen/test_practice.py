"""Practice, guided hands, the daily deal and the review."""

import pytest

from carddoor.domain.scores import standings
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.catalog import GAMES, ORIGINALS
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals
from tests.support.board import ONLY_THE_ORIGINALS
from tests.support.keyboard import keys_for, keys_for_move
from tests.support.terminals import ENTER


async def test_a_guest_practises_with_undo_and_hints_and_scores_nothing(server):
    server.board.deck.stacked.append(deals.WINNABLE)
    guest = await server.call("guest", "tripeaks")
    await guest.press("u", "Practice", "There is nothing to undo")
    await guest.press(ENTER, "22 left")
    await guest.press("u", "23 left", "Taken back")
    await guest.press("i", "Hint: ")
    await guest.press("i " * 60, "YOU WIN · 2,000 points")
    assert server.board.read(standings.of_month, "tripeaks") == []


async def test_undo_goes_back_a_move_at_a_time_beyond_those_at_hand(server, monkeypatch):
    monkeypatch.setattr("carddoor.app.play.history.AT_HAND", 3)
    guest = await server.call("guest", "tripeaks")
    await guest.press(ENTER * 8, "15 left")
    await guest.press("uu" + ENTER + "u", "17 left", "Taken back")
    for left in range(18, 24):
        await guest.press("u", f"{left} left")
    await guest.press("u", "There is nothing to undo")


@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
@pytest.mark.parametrize("game", [TRIPEAKS, BACKHOUSE], ids=ORIGINALS)
async def test_a_first_timer_is_offered_a_guided_hand_that_does_as_it_says(start, game, size):
    server = await start(ONLY_THE_ORIGINALS)
    player = await server.at_menu("ann", size=size)
    await player.see("Play a first hand of TriPeaks", "L learn")
    player.send("l" + game.title[0])
    lesson = GAMES[game.key].lesson
    play = game.play(lesson.deal)
    await player.press(ENTER, "Not yet")
    for move, reason, _ in lesson.steps[:-1]:
        await player.see(reason)
        keys = keys_for_move(play, move)
        assert len(keys) == 1
        player.send(keys)
        play = play.after(move)
    await player.see("That is the game")
    await player.press("x\rx", "TODAY")
    player.click("TODAY")  # A small window has no room for the whole list.
    await player.see("a guided hand", "Esc back")
    assert f"Learn {game.title}" not in player.text


async def test_winnable_practice_passes_over_a_deal_that_cannot_be_won(server):
    server.board.deck.stacked += [deals.LOSING, deals.WINNABLE]
    guest = await server.at_menu("guest")
    await guest.press("pwt", "23 left")
    assert server.games()[-1].cards.split() == list(deals.WINNABLE)


async def test_the_daily_deal_is_winnable_shared_single_and_secret_until_its_day_ends(server):
    scored = await server.at_menu("ann")
    await scored.press("tn" + ENTER, "22 left")
    await scored.press("x" + ENTER, "Game kept")
    server.board.deck.stacked += [deals.LOSING, deals.WINNABLE]
    await scored.press("dt", "Daily deal", "23 left")
    await scored.press(keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES), "YOU WIN")
    await scored.press("w", "opens for review and practice when its day ends")
    await scored.press("xt", "1 ann 2,000 6 yes 1")
    await scored.press("xx", "Game kept", "TriPeaks for points 9 left")

    other = await server.at_menu("bob")
    await other.press("dtxe", "GAME OVER")
    assert server.games()[-1].cards.split() == list(deals.WINNABLE)
    await scored.press("g" + ENTER, "when its day ends")
    server.board.clock.set("2026-03-11T00:01")
    await scored.press(ENTER, "Move 0 of 45")


@pytest.mark.slow
async def test_the_review_opens_at_the_move_that_could_have_been_better(server):
    verdict = TRIPEAKS.review(deals.WINNABLE, ["d"] * 23, TRIPEAKS.chosen)
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call("ann", "tripeaks")
    await player.press(ENTER * 23, "0 left")
    await player.press("xew", verdict.summary, f"Move {verdict.at} of 23", "a better move")
