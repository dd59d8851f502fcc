import pytest

from carddoor.games.backhouse.spec import BACKHOUSE
from tests.support import deals
from tests.support.keyboard import keys_for
from tests.support.terminals import ENTER, TAB


async def sit(server, deal, **terminal):
    server.board.deck.stacked.append(deal)
    player = await server.call("ann", "backhouse", **terminal)
    await player.see("Left 48")
    return player


async def test_the_screen_has_the_originals_parts_and_its_options_can_be_clicked(server):
    player = await sit(server, deals.BACKHOUSE_SPLIT)
    await player.see("Daily score", "Time in 12:00 Time out 14:00", "Hands played 1 Hands left 4")
    player.click("Play 2 cards")
    await player.see("Played 2", "This hand 200")
    player.click("Draw card")
    await player.see("Left 45", "In your hand 5")
    assert "2♠" not in player.text  # only the last four are on show


async def test_each_refusal_says_why(server):
    player = await sit(server, deals.BACKHOUSE_SPLIT)
    await player.press("4", "The end cards must share a rank")
    await player.press(" ", "The middle cards must share a rank")
    await player.press(TAB, "The hand is not split")
    await player.press("q", "Leave this hand?")
    assert server.games()[0].moves == ""


@pytest.mark.parametrize("size", [(79, 24), (46, 19)])
async def test_a_perfect_hand_with_its_bonus_and_its_empty_deck(server, size):
    deal, moves = deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES
    positions = [BACKHOUSE.play(deal, moves[:count]).position for count in range(len(moves))]
    bonus = next(count for count, at in enumerate(positions) if at.played >= 12)
    empty = next(count for count, at in enumerate(positions) if not at.deck)
    player = await sit(server, deal, size=size)
    await player.press(keys_for(BACKHOUSE, deal, moves[:bonus]), "12 cards played! Bonus +1,000")
    await player.press(
        keys_for(BACKHOUSE, deal, moves[bonus:empty], moves[:bonus]),
        "The deck is empty, but play goes on",
    )
    await player.press(
        keys_for(BACKHOUSE, deal, moves[empty:], moves[:empty]) + ENTER,
        "YOU WIN · 31,200 points",
        "6 hands left today",
    )
