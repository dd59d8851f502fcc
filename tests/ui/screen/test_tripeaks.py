import pytest

from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk.drawing.card_art import face_name
from carddoor.sdk.lessons import stacked
from tests.support import deals
from tests.support.keyboard import keys_for
from tests.support.terminals import CTRL_C, ENTER, ESCAPE, LEFT, RIGHT

# A Jack on the pile. Free, left to right: three Tens, a Queen, and nothing else that plays.
TENS = stacked("AS " + ".. " * 17 + "TC 3D TD 4C QH 5C TH 6C 7C 8C  JS 2H")


async def sit(server, deal=TENS, **terminal):
    server.board.deck.stacked.append(deal)
    player = await server.call("ann", "tripeaks", **terminal)
    await player.see("23 left")
    return player


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("q", ["22"]),
        ("Q", ["22"]),
        ("t ", ["18"]),
        ("10 ", ["18"]),
        ("t\r\r", []),
        ("t\r ", ["18"]),
        ("1010 ", ["20"]),
        ("tttt ", ["18"]),
        (f"t{RIGHT}{RIGHT} ", ["24"]),
        (f"t{LEFT} ", ["24"]),
        (f"{RIGHT * 5} ", ["22"]),
        ("\r", ["d"]),
        ("+", ["d"]),
        ("t+", ["d"]),
        (f"{ESCAPE}\r", []),  # Alt and Enter
        ("\r\n\r\0", ["d", "d"]),
        ("\x1b[K\x1b[V\x1bOPq", ["22"]),
    ],
)
async def test_keys_make_the_moves_that_the_rules_page_says(server, keys, moves):
    player = await sit(server)
    player.send(keys + CTRL_C)
    assert await player.exit_status() == 0
    assert server.games()[0].moves.split() == moves


async def test_a_refused_move_says_why_and_costs_nothing(server):
    player = await sit(server)
    await player.press("k", "No King is free")
    await player.press("3", "The Jack takes only Ten or Queen")
    await player.press(RIGHT * 2, "Space plays it")
    await player.press(ENTER, "Space plays the marked card", "23 left")
    await player.press("1", "For a Ten")
    await player.press("z", "“z” does nothing here")
    await player.press(" ", "The Jack takes only Ten or Queen", "23 left")
    await player.press("t", "3 Tens are free")
    await player.press("y", "Redo is only for practice")
    await player.press("i", "Hints are only for practice")


async def test_the_mouse_plays_draws_and_presses_keys_in_a_centred_window(server):
    player = await sit(server, size=(120, 40))
    player.click("A♠")
    await player.see("That card is still covered")
    player.click("10♦")
    await player.see("Game 10")
    x, y = player.find("23 left")
    await player.press(f"\x1b[<0;{x + 2};{y - 1}M", "22 left")
    player.click("scores")
    await player.see("Top ten")
    await server.saved(["20", "d"])


async def test_a_peak_is_cheered_and_a_held_enter_never_deals(server):
    player = await sit(server, deals.WINNABLE)
    peak = deals.WINNING_MOVES.index("1") + 1
    await player.press(
        keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES[:peak]), "First peak cleared! +500"
    )
    rest = keys_for(
        TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES[peak:], deals.WINNING_MOVES[:peak]
    )
    await player.press(rest + ENTER * 30 + "h", "How to play")
    assert [game.score for game in server.games()] == [2000]
    await player.press("xn", "Game 2 of 11", "Month 2,000", "Rank #1")


async def test_a_stuck_game_says_so(server):
    player = await sit(
        server, stacked(".. " * 18 + "7C 7D 7H 7S 8C 8D 8H 8S 9C 9D" + " .." * 23 + " 2C")
    )
    await player.press(
        ENTER * 23, "GAME OVER · 0 points", "The stock is empty and no card can be played"
    )


async def test_leaving_asks_and_n_is_never_no(server):
    player = await sit(server)
    await player.press("qx", "Leave this game?")
    await player.press("n+" + ESCAPE)
    await player.stop_seeing("Leave this game?")
    await player.press("x" + ENTER, "Goodbye, ann")
    assert [(game.moves, game.finished) for game in server.games()] == [("22", False)]

    player = await server.call("ann", "tripeaks")
    await player.press(ESCAPE, "Leave this game?")
    await player.press("e", "GAME OVER · 10 points", "You ended the game and kept its points")
    assert [(game.score, game.ending) for game in server.games()] == [(10, "resigned")]


@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
async def test_face_down_cards_are_never_sent(start, size):
    server = await start("[tripeaks]\nface_down = true")
    player = await sit(server, size=size)
    await player.press(f"a{RIGHT * 12}{ESCAPE}\x0cv", "Top ten")
    await player.press("x", "23 left")
    sent = {card for card in TENS if face_name(card).encode() in player.output}
    assert sent == set(TENS[18:29])


async def test_the_table_survives_any_resize_and_can_be_left_from_a_tiny_window(server):
    player = await sit(server)
    player.resize(100, 30)
    await player.press("q", "Game 10")
    player.resize(46, 19)
    await player.see("Cards 27")
    await player.press(ENTER, "22 left")
    player.resize(30, 10)
    await player.see("Window too small")
    await player.press(ENTER + "x", "Goodbye")
    assert await player.exit_status() == 0
    await server.saved(["22", "d"])


async def test_a_second_node_takes_the_game_with_every_move(server):
    first = await sit(server)
    await first.press("q" + ENTER, "22 left")
    second = await server.call("ann", "tripeaks")
    await second.see("22 left", "Game 10")
    await first.see("This game has moved to your other call")
    await first.press(ENTER + "x", "Goodbye")
    await second.press(ENTER, "21 left")
    await server.saved(["22", "d", "d"])
