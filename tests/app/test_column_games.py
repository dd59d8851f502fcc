"""FreeCell and Klondike at a real table. Most tests run on the full screen and in text mode."""

import re
from random import Random

import pytest

from carddoor.app.solver_pool import BACKGROUND
from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES
from carddoor.games.freecell.rules import numbered_deal
from carddoor.sdk import face_name, name
from tests.support.deals import moves
from tests.support.terminals import ENTER, eventually

FREECELL, KLONDIKE = GAMES["freecell"], GAMES["klondike"]


def keys(*made):
    """The same moves, as keys and as lines."""
    return {"screen": "".join(made), "text": made}


async def test_a_numbered_deal_warns_when_it_is_lost_and_undo_takes_that_back(server, call):
    player = await call(server, command="practice freecell 1")
    await player.see(screen="FREECELL", text="1 Six of spades, 2 Nine of clubs")
    await player.press(**keys("1a", "1b", "1c", "1d"))
    await player.see("This game can no longer be won. U undoes a move.")
    await player.press("u", "u", "u", "i")
    await player.see("Hint: ")
    await server.saved(moves("1a"))
    assert server.games()[0].cards.split() == list(numbered_deal(1))


async def test_cards_that_go_home_by_themselves_are_stored_and_undone_with_the_move(server, call):
    server.board.deck.stacked.append(FREECELL.lesson.deal)
    player = await call(server, command="practice freecell")
    await player.press(**keys("22", "34"))
    await server.saved(moves("2h 34 3h 3h 3h"))
    await player.press("u")
    await server.saved(moves("2h"))


@pytest.mark.parametrize("game", [FREECELL, KLONDIKE], ids=["freecell", "klondike"])
@pytest.mark.parametrize("draw", [1, 3])
def test_the_guided_hand_is_what_the_table_would_do(game, draw):
    game = game.under(1, {"draw": draw} if game.options else {})
    play = game.play(game.lesson.deal)
    for step in game.lesson.steps[:-1]:
        automatic = game.automatic_move(play.position) if play.moves else None
        assert automatic == (None if step.advice.startswith("Press") else step.move)
        play = play.after(step.move)
    assert game.winnable(play.position)


@pytest.mark.parametrize("game", [FREECELL, KLONDIKE], ids=["freecell", "klondike"])
async def test_the_guided_hand_does_as_it_says_in_the_smallest_window(server, game):
    player = await server.at_menu("ann", size=(46, 19))
    player.send("l" + game.title[0])
    for step in game.lesson.steps[:-1]:
        if asked := re.match(r"Press (\w+)(?:, then (\w+)| twice)?", step.advice):
            await player.see(step.advice)
            named = [asked[1]] if asked[1] == "Enter" else [asked[1], asked[2] or asked[1]]
            player.send("".join(named).replace("Space", " ").replace("Enter", ENTER))
    await player.see("That is the game.")


async def test_f_finishes_a_scored_game_only_once_it_is_sure(server, call):
    deal = shuffled(Random(1))
    play = KLONDIKE.play(deal)
    for move in KLONDIKE.solve(play.position).moves:
        play = play if play.position.finish() else play.after(move)
    board, holder = server.board, server.board.call("ann")
    board.save(holder, board.sit(holder, KLONDIKE, deal), play.moves, release=True)
    board.hang_up(holder)
    player = await call(server, command="klondike")
    await player.press("r")
    await player.see("This game is won.")
    await player.press("f")
    await player.see("Every card is home!", "You earned 1 free game.")
    assert (server.games()[0].score, server.games()[0].ending) == (2000, "won")
    await player.press("n", "f")
    await player.see("F finishes a game once it is sure to be won.")


async def test_no_hidden_card_is_sent_and_the_draw_is_stored_with_the_game(start, call):
    server, deal = await start("[klondike]\ndraw = 3\n"), shuffled(Random(2))
    server.board.deck.stacked.append(deal)
    player = await call(server, command="klondike")
    await player.press(ENTER, "r")
    await player.see(screen="Stock 21", text="21 cards in the stock, drawn 3 at a time")
    position = KLONDIKE.under(1, {"draw": 3}).play(deal, ["d"]).position
    said, sent = name if player.is_text else face_name, player.client.output.decode()
    assert all(said(card) in sent for card in position.waste)
    assert not any(said(card) in sent for card in sum(position.beneath, position.stock))
    assert server.games()[0].options == {"draw": 3}


async def test_a_click_finds_the_best_place_and_a_drag_goes_where_it_is_dropped(server):
    server.board.deck.stacked.append(FREECELL.lesson.deal)
    player = await server.call("ann", "freecell")
    await player.see("7♣")
    (x, y), (to_x, to_y) = player.find("6♠"), player.find("9♥")
    player.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{to_x + 1};{to_y + 10}m")
    await player.see("The Seven of clubs takes only a red Six.")
    player.click("7♣")
    await server.saved(moves("34 2h 3h 3h 3h"))
    (x, y), (to_x, to_y) = player.find("6♠"), player.find(" C ")
    player.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{to_x + 2};{to_y + 3}m")
    await server.saved(moves("34 2h 3h 3h 3h 1c"))


@pytest.mark.slow
async def test_winnable_deals_are_kept_ready_for_each_draw(server):
    deals, three = server.host.services.winnable_deals, KLONDIKE.under(1, {"draw": 3})
    deals.prepare(three)
    await eventually(lambda: len(deals._ready[id(three)]) == three.deals_ready)
    taking = deals.take(BACKGROUND, three)
    with pytest.raises(StopIteration) as done:
        taking.send(None)  # it has no need to wait
    assert three.winnable(three.start(done.value.value))
    assert not deals._ready[id(KLONDIKE)]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("practice freecell 0", "numbered from 1 to 1,000,000"),
        ("practice freecell -5", "is not"),
        ("practice klondike 617", "no numbered deals"),
        ("practice", "Unknown command"),
    ],
)
async def test_a_deal_that_there_is_not(server, command, why):
    player = await server.call("ann", command)
    assert await player.exit_status() == 2
    assert why in player.output.decode()
