"""What a hand did not mean is never played: double clicks, cards put back, and pastes."""

import pytest

from carddoor.games.catalog import GAMES
from carddoor.sdk import stacked
from carddoor.store.schema import Mode
from tests.support.deals import moves
from tests.support.terminals import ENTER, eventually

# A Jack on the pile, and a Queen and a King free to follow it.
RUN = stacked(".. " * 18 + "QH KD 3D 4C 5C 6C 7C 8C 3S 4S  JS 2H")
# The middle two can go, and then again.
TWICE = stacked("2H 7C 7D 9H  KS QH 4C 5D 6S")
# For each game: its deal, a card that a click would play, and keys that make one other move.
TABLES = {
    "tripeaks": (RUN, "Q♥", ENTER, "d"),
    "backhouse": (TWICE, "9♥", ENTER, "d"),
    "freecell": (GAMES["freecell"].numbered_deal(1), "6♠", "2a", "2a"),
}


def report(x, y, end="M", button=0):
    return f"\x1b[<{button};{x + 1};{y + 1}{end}"


def clicks(x, y, times=2):
    return (report(x, y) + report(x, y, "m")) * times


async def sit(server, game, deal, **terminal):
    server.board.deck.stacked.append(deal)
    player = await server.call("ann", game, **terminal)
    await player.see(GAMES[game].view.title)
    return player


async def test_a_double_click_on_a_card_is_one_move(server):
    deal, card, *_ = TABLES["freecell"]
    player = await sit(server, "freecell", deal, size=(80, 40))
    await player.see(card)
    x, y = player.find(card)
    player.send(clicks(x, y) + "2b")
    await server.saved(moves("1a 2b"))


async def test_a_double_click_on_a_card_or_a_button_is_one_play_in_back_house(server):
    player = await sit(server, "backhouse", stacked("2H 7C 7D 9H  KS QH 4C 5H 6S 8H"))
    await player.see("9♥", "Play 2 cards")
    player.send(clicks(*player.find("9♥")) + clicks(*player.find("Play 2 cards")) + ENTER)
    await server.saved(moves("2 2 d"))


@pytest.mark.parametrize(("game", "caption"), [("tripeaks", "23 left"), ("backhouse", "deck")])
async def test_two_quick_clicks_on_the_stock_are_two_draws(server, game, caption):
    player = await sit(server, game, TABLES[game][0])
    await player.see(caption)
    x, y = player.find(caption)
    player.send(clicks(x + 1, y - 2))
    await server.saved(moves("d d"))


@pytest.mark.parametrize("game", TABLES)
async def test_a_card_dragged_and_put_back_plays_nothing(server, game):
    deal, card, keys, move = TABLES[game]
    player = await sit(server, game, deal)
    await player.see(card)
    x, y = player.find(card)
    player.send(report(x, y) + report(x + 9, y, button=32) + report(x, y, "m") + keys)
    await server.saved([move])


@pytest.mark.parametrize("game", TABLES)
async def test_a_dragged_card_follows_the_pointer_and_leaves_no_trace(server, game):
    deal, card, *_ = TABLES[game]
    player = await sit(server, game, deal)
    await player.see(card)
    (x, y), before = player.find(card), player.text
    player.send(report(x, y) + report(x + 3, y - 1, button=32))
    await eventually(lambda: player.find(card) == (x + 3, y - 1))
    player.send(report(x, y, "m"))
    await eventually(lambda: player.text == before)


async def test_a_card_dropped_on_the_tripeaks_pile_is_played(server):
    player = await sit(server, "tripeaks", RUN)
    await player.see("Q♥", "J♠")
    player.send(report(*player.find("Q♥")) + report(*player.find("J♠"), "m"))
    await server.saved(["18"])


async def test_the_late_rest_of_a_mouse_report_is_no_move(server):
    player = await sit(server, "freecell", TABLES["freecell"][0])
    await player.press("1", "Where to?")
    player.send("\x1b")
    await player.stop_seeing("Where to?")
    player.send("[<0;12;5M" + "2a")
    await server.saved(["2a"])


@pytest.mark.parametrize("text", ["the quick brown fox\r", "Meet at 5 or 6", "QH, KD, 3D\r\n"])
async def test_an_unmarked_paste_is_no_move_but_keys_typed_ahead_are(server, text):
    player = await sit(server, "tripeaks", RUN, term="ansi", charset="cp437")
    await player.press(text, "That was pasted")
    player.send("qzk" + ENTER * 3)
    await server.saved(moves("18 19 d d d"))


async def test_the_second_line_of_a_paste_does_not_fall_from_a_field_onto_the_table(server):
    player = await sit(server, "tripeaks", RUN)
    await player.press("/", "Esc")
    await player.press("hello\rquite a long way\r", "That was pasted")
    player.send(ENTER)
    await server.saved(["d"])


async def test_a_paste_at_the_menu_deals_no_game(server):
    player = await server.at_menu("ann")
    await player.press("the quick brown fox", "That was pasted")
    assert server.games() == []


@pytest.mark.slow
async def test_the_front_page_opens_the_kept_game_that_it_names(server):
    player = await server.at_menu("ann", size=(200, 50))
    await player.press("pt", "23 left")
    await player.press(ENTER + "x" + ENTER + "x", "Practice kept")
    await player.press("dt", "23 left")
    await player.press("x" + ENTER + "x", "Practice kept")
    player.click("Practice kept")
    await player.see("22 left")
    await player.press("x" + ENTER + "t", "Go on with practice", "Go on with the daily deal")
    assert [game.mode for game in server.games()] == [Mode.PRACTICE, Mode.DAILY]
    await player.press("tn", "Game 1 of 10")


async def test_the_daily_deal_has_its_own_standings_beside_it(server):
    server.board.score("heron", 30)
    server.board.score("quill", 10, mode=Mode.DAILY)
    player = await server.at_menu("ann", size=(160, 48))
    await player.press("dt", "DAILY DEAL", "1 quill 10")
    assert "1 heron" not in player.text
    await player.press("xe", "2 ann 0")


async def test_a_chosen_deal_asks_before_it_replaces_a_kept_practice_game(server):
    player = await server.at_menu("ann")
    await player.press("pt", "23 left")
    await player.press(ENTER + "x" + ENTER + "x", "Practice kept")
    await server.saved(["d"])
    await player.press("lt", "would take the place")
    await player.press("nxpt", "22 left")
    await player.press("x" + ENTER + "xlt", "would take the place")
    await player.press("y", "23 left")
