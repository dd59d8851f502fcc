from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk.drawing.card_art import face_name
from tests.support import deals
from tests.support.keyboard import keys_for
from tests.support.terminals import ENTER


async def test_a_watcher_follows_the_game_in_their_own_terminal_and_sees_no_hidden_card(start):
    server = await start("[tripeaks]\nface_down = true")
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call("ann", "tripeaks")
    await server.doing("Playing TriPeaks")
    watcher = await server.at_menu("guest", term="syncterm", charset="cp437", size=(46, 19))
    await watcher.press("w", "1 ann Playing TriPeaks")
    await watcher.press(ENTER, "Watching ann", "23 left")
    await player.see("1 watching")
    player.send(ENTER)
    await watcher.see("22 left")
    assert {card for card in deals.WINNABLE if face_name(card) in watcher.text} == {
        *deals.WINNABLE[18:28],
        deals.WINNABLE[29],
    }
    await player.press("x" + ENTER, "Goodbye")
    await watcher.see("That caller has left")


async def test_a_player_can_forbid_watching_even_while_watched(server):
    player = await server.at_menu("ann")
    watcher = await server.at_menu("bob")
    await watcher.press("w" + ENTER, "ann is not at a table just now")
    await player.press("ow", "Others may watch me off")
    await player.press("xtn", "23 left")
    await watcher.see("ann prefers not to be watched")
    assert "23 left" not in watcher.text


async def test_the_daily_deal_is_watched_only_by_those_who_have_finished_it(server):
    player = await server.at_menu("ann")
    await player.press("db", "Left 48")
    watcher = await server.at_menu("bob")
    await watcher.press("w" + ENTER, "Finish yours to watch")
    await watcher.press("xxdbqe", "HAND OVER")
    await watcher.press("qxw" + ENTER, "Watching ann", "Left 48")


async def test_news_is_one_line_under_the_cards_and_can_be_muted(server):
    reader, muted = await server.call("bob", "tripeaks"), await server.at_menu("cy")
    await muted.press("on", "News of other players off")
    await reader.see("23 left")
    table = reader.lines[:21]
    server.board.deck.stacked.append(deals.WINNABLE)
    winner = await server.call("ann", "tripeaks")
    await winner.press(keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES), "YOU WIN")
    await reader.see("ann took the lead in TriPeaks with 2,000")
    assert reader.lines[:21] == table
    await muted.press("x", "Q goodbye")
    assert b"took the lead" not in muted.output + winner.output


async def test_a_node_is_picked_by_its_number(server):
    for number in range(1, 13):
        server.board.call(f"player {number}")
    watcher = await server.at_menu("guest")
    await watcher.press("w" + ENTER, "Watching player 1 ")
    await watcher.press("x12" + ENTER, "Watching player 12")
    await watcher.press("x3" + ENTER, "Watching player 3")
