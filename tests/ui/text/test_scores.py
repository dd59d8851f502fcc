import pytest

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.store.schema import Mode
from tests.support import deals
from tests.support.deals import WINNABLE, WINNING_MOVES


@pytest.fixture
def history(board):
    board.clock.set("2026-01-20T12:00")
    board.play("old hand", cards=WINNABLE, moves=WINNING_MOVES[:3])
    board.clock.set("2026-02-14T12:00")
    board.play("old hand", cards=WINNABLE, moves=WINNING_MOVES[:2])
    board.clock.set("2026-03-09T12:00")
    board.play("Zoë", cards=WINNABLE, moves=WINNING_MOVES)
    board.play("Zoë", cards=WINNABLE, moves=WINNING_MOVES, mode=Mode.DAILY)
    board.clock.set("2026-03-10T12:00")
    board.play("nightowl", cards=WINNABLE, moves=["27", *["d"] * 12])


@pytest.mark.usefixtures("history")
async def test_every_sheet_is_read_as_sentences(dial):
    phone = await dial("nightowl")
    assert (await phone.type("s", "t")).startswith(
        "TriPeaks. Top ten. March 2026.\n"
        "All-time high: 2,000 by Zoë, March 2026.\n"
        "Last month: 20 by old hand, February 2026.\n"
        "Rank 1: Zoë, 2,000 points, 1 game, 1 won.\n"
        "Rank 2: nightowl (you), 10 points, 1 game, 0 won.\n"
    )
    assert "Monday 9 March: Zoë, 2,000 points" in await phone.type("c")
    assert "Rank 1: old hand, 20 points" in await phone.type("l")
    assert "1: February 2026.\n2: January 2026.\n" in await phone.type("p")
    assert "Rank 1: old hand, 30 points" in await phone.type("2")
    assert "Tuesday 20 January: old hand" in await phone.type("c")
    assert "Rank 2: old hand, 30 points, 1 game, 0 won, in January 2026." in await phone.type("a")
    assert "Rank 1: Zoë, 2,000 points, won, stock 6." in await phone.type("e", "y")
    assert "all months together.\nPoints: 10.\nGames played: 1.\n" in await phone.type("y")
    assert "  " not in phone.heard


@pytest.mark.usefixtures("history")
async def test_a_day_is_chosen_in_several_ways(dial):
    phone = await dial()
    await phone.type("s", "t")
    for typed in ("y", "9", "09", "2026-03-09"):
        assert "Champion: 2,000 by Zoë." in await phone.type("d", typed)
    assert "Leader: 10 by nightowl." in await phone.type("d", "")
    assert "still to come" in await phone.type("d", "11")
    for typed in ("0", "32", "2026-02-30", "9" * 100, "soon"):
        assert "That is not a day" in await phone.type("d", typed)
    for key in "de":
        assert "Nobody played." in await phone.type(key, "0001-01-01", "c", key, "0001-01-01")


async def test_a_player_outside_the_top_ten_hears_their_own_rank(board, dial):
    for number in range(10):
        board.play(f"rival {number}", cards=WINNABLE, moves=["27"])
    board.play("nightowl")
    assert "Rank 11: nightowl (you), 0 points" in await (await dial("nightowl")).type("s", "t")


@pytest.mark.usefixtures("history")
async def test_a_listed_players_game_is_stepped_through(dial):
    phone = await dial()
    assert await phone.type("s", "t", "g", "1") == (
        "1: TriPeaks, Monday 9 March, 2,000 points, won.\nType 1. Enter goes back.\nGame: "
    )
    assert "Played by Zoë in 45 moves." in await phone.type("1")
    assert "from 0, the deal, to 45" in await phone.type("b")
    assert (await phone.type("")).startswith("Move 1. Played the Two of spades. Score 10.")
    assert "The pile shows the Two of spades." in await phone.type("", "b")
    assert "Score 2,000.\nThat was the last move." in await phone.type("45")
    assert "from 0, the deal, to 45" in await phone.type("")
    assert await phone.type("r", "x") == "Scores: "


@pytest.mark.usefixtures("history")
async def test_the_review_finds_the_slip_and_the_deal_can_be_tried_again(dial):
    phone = await dial("nightowl")
    said = await phone.type("g", "1")
    assert "This deal could be won, for 2,000, by knowing every card." in said
    assert "You had a better move" in said
    assert "for the table just before it." in said
    said = await phone.type("p")
    assert said.startswith("TriPeaks, practice.")
    assert "The pile shows the Ace of diamonds. 23 cards" in said


async def test_the_review_says_when_there_was_no_win_to_lose_or_it_was_given_up(board, dial):
    board.play("nightowl", cards=deals.LOSING)
    board.play("nightowl", cards=WINNABLE)
    phone = await dial("nightowl")
    assert "This deal could be won" in await phone.type("g", "1")
    assert "1,270" in await phone.type("x", "g", "2")


async def test_a_game_is_gone_over_from_its_table_and_tried_again(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial("nightowl")
    await phone.type("t", *("" if move == "d" else WINNABLE[int(move)] for move in WINNING_MOVES))
    assert "2,000 is the best that any deal allows." in await phone.type("g")
    assert (await phone.type("x")).endswith("Next: ")
    assert (await phone.type("g", "p")).startswith("TriPeaks, practice.")
    assert phone.call.session.seat.play.deal == WINNABLE


async def test_a_long_list_of_games_comes_ten_at_a_time(board, dial):
    board.play("nightowl", BACKHOUSE, deals.BACKHOUSE_SPLIT, deals.BACKHOUSE_SPLIT_MOVES)
    for _ in range(10):
        board.play("nightowl")
    phone = await dial("nightowl")
    assert "Back-house" not in await phone.type("g")
    assert (await phone.type("m")).startswith("11: Back-house, Tuesday 10 March, 13,600 points.")
    assert await phone.type("12") == "Type a number from 1 to 11. Enter goes back.\nGame: "
    assert (await phone.type("11", "")).startswith("Move 1. Played the middle two.")
