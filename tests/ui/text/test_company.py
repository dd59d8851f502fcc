import asyncio

import pytest

from carddoor.domain.presence import roster
from carddoor.games.cards import name
from tests.support.deals import WINNABLE, WINNING_MOVES

WINNING_LINES = ["" if move == "d" else WINNABLE[int(move)] for move in WINNING_MOVES]


async def until_seated(board):
    async with asyncio.timeout(30):
        while not board.read(roster.on_node, 1).at_table:
            await asyncio.sleep(0.01)


async def test_a_watcher_hears_each_move_and_the_player_knows(board, dial):
    board.deck.stacked.append(WINNABLE)
    player, watcher = await dial("nightowl"), await dial()
    await player.type("t")
    await until_seated(board)
    assert "Node 1: nightowl. Playing TriPeaks.\n" in await watcher.type("w")
    watcher.line.receive(b"1\n")
    await watcher.hears("nightowl, TriPeaks, move 0.\nThe pile shows the Ace of diamonds.")
    await player.hears("You are being watched by 1 caller.")
    await player.type(WINNING_LINES[0])
    await watcher.hears("Played the Two of spades. Score 10. Can play Three. Free: Two, Nine,")
    assert "Jack of hearts (left tip) under" in await watcher.type("r")
    await player.type(*WINNING_LINES[1:])
    await watcher.hears("nightowl won with 2,000 points.")
    await player.type("x")
    await watcher.hears("nightowl is not at a table just now.")
    assert "Main menu." in await watcher.type("")
    await player.hears("Nobody is watching you now.")
    assert "News: nightowl won a game of TriPeaks." in watcher.heard


async def test_a_watcher_follows_an_undo_and_a_hang_up(board, dial):
    board.deck.stacked.append(WINNABLE)
    player, watcher = await dial("nightowl"), await dial()
    await player.type("p", "t", "2s")
    await watcher.type("w")
    watcher.line.receive(b"1\n")
    await watcher.hears("Score 10.")
    await player.type("u")
    await watcher.hears("TriPeaks practice, move 0.\nThe pile shows the Ace of diamonds.")
    await player.pipe(b"")
    await watcher.hears("That caller has left.")


@pytest.mark.parametrize("settings", ["[tripeaks]\nface_down = true"])
async def test_a_watcher_hears_no_face_down_card(board, dial):
    board.deck.stacked.append(WINNABLE)
    player, watcher = await dial("nightowl"), await dial()
    await player.type("t")
    await watcher.type("w")
    watcher.line.receive(b"1\n")
    await watcher.hears("The pile shows")
    await watcher.type("r")
    assert [card for card in WINNABLE if name(card) in watcher.heard] == [*WINNABLE[18:29]]


async def test_the_daily_deal_is_not_given_away_to_a_watcher(board, dial):
    player, watcher = await dial("nightowl"), await dial("early bird")
    await player.type("d", "b")
    await watcher.type("w")
    watcher.line.receive(b"1\n")
    await watcher.hears("Finish yours to watch.")
    assert "Finish yours to watch." in await watcher.type("r")
    assert not [card for card in WINNABLE if name(card) in watcher.heard]


async def test_a_player_may_forbid_watching(dial):
    player = await dial("nightowl")
    assert "Nobody else is on." in await player.type("w")
    await player.type("o", "w")
    watcher = await dial()
    assert "Prefers not to be watched." in await watcher.type("w")
    assert "Type another node's number" in await watcher.type("2")
    assert "nightowl prefers not to be watched." in await watcher.type("1")
