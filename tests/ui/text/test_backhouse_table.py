import pytest

from carddoor.domain.scores import standings
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import name
from carddoor.games.catalog import GAMES
from tests.support import deals

STACKED = GAMES["backhouse"].lesson.deal
LINES = {"d": "", "s": "split", "t": "tab", "2": "2", "4": "4"}
UP_TO_THE_SPLIT = ("b", "2", "4", "", "2", "")


async def test_each_move_says_what_changed_and_the_four_on_show(board, dial):
    board.deck.stacked.append(STACKED)
    phone = await dial("nightowl")
    assert (await phone.type("b")).endswith(
        "48 cards in the deck, 4 in hand, 0 played. Score 0.\n"
        "Showing: Seven of hearts, King of clubs, Three of spades, Nine of hearts."
        " Can play 2 cards.\nMove: "
    )
    assert await phone.type("4") == "The end cards must share a rank.\nMove: "
    assert await phone.type("2") == (
        "Played the middle two. Drew 2 cards to refill the hand. Score 200. Showing: Seven of"
        " hearts, Nine of hearts, Four of diamonds, Seven of clubs. Can play 4 cards.\nMove: "
    )
    assert "Rank 1: nightowl (you), 200 points" in await phone.type("s")
    assert "The next bonus is 1,000, at 12 cards played." in await phone.type("r")
    assert (await phone.type("q")).startswith("Enter keeps this hand")


@pytest.mark.parametrize(("split", "tab"), [(" ", "\t"), ("Split", "TAB"), ("space", "tab")])
async def test_space_and_tab_may_be_pressed_or_spelt(board, dial, split, tab):
    board.deck.stacked.append(STACKED)
    phone = await dial()
    assert (await phone.type(*UP_TO_THE_SPLIT)).endswith("Can split.\nMove: ")
    assert (await phone.type(split)).startswith("Split the hand. Upper row: ")
    assert await phone.type("", tab) == (
        "Moved the Queen of spades to the upper row. Upper row: Two of spades, Jack of diamonds,"
        " Eight of diamonds, Queen of spades. Lower row: Eight of hearts, Three of clubs."
        " Can play 2 cards or tab.\nMove: "
    )


async def test_a_whole_hand_names_only_the_cards_on_show(board, dial):
    board.deck.stacked.append(deals.BACKHOUSE_SPLIT)
    phone, play = await dial("nightowl"), BACKHOUSE.play(deals.BACKHOUSE_SPLIT)
    await phone.type("b")
    for move in deals.BACKHOUSE_SPLIT_MOVES:
        play = play.after(move)
        said = await phone.type(LINES[move]) + await phone.type("r")
        on_show = {card for row in play.position.rows for card in row[-4:]}
        assert {card for card in play.deal if name(card) in said} == on_show
    for news in ("12 cards played! Bonus +1,000.", "but play goes on", "round to the end."):
        assert news in phone.heard
    [row] = board.read(standings.of_month, "backhouse")
    assert row.points == deals.BACKHOUSE_SPLIT_SCORE


async def test_a_perfect_hand_earns_two_free_hands(board, dial):
    board.deck.stacked.append(deals.BACKHOUSE_PERFECT)
    phone = await dial("nightowl")
    said = await phone.type("b", *(LINES[move] for move in deals.BACKHOUSE_PERFECT_MOVES))
    assert "A perfect hand: all 52 cards! Final score 31,200. You earned 2 free hands." in said
    assert "0 cards in the deck, 0 in hand, 52 played." in await phone.type("r")
    assert (await phone.type("q")).startswith("Main menu.")
