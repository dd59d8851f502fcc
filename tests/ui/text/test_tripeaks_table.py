import pytest

from carddoor.domain.play import records
from carddoor.domain.scores import standings
from carddoor.games.cards import name
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support.deals import WINNABLE, WINNING_MOVES

# Free at first: 6C 7D 8H JD TH 9C 5D 5C 9D TC. The pile starts 5H, and the stock QS 5S.
STACKED = GAMES["tripeaks"].lesson.deal
WINNING_LINES = ["" if move == "d" else WINNABLE[int(move)] for move in WINNING_MOVES]


@pytest.fixture
async def seated(board, dial):
    board.deck.stacked.append(STACKED)
    phone = await dial("nightowl")
    phone.opening = await phone.type("T")
    return phone


def games(board):
    return board.read(lambda tx: list(records.search(tx)))


async def test_each_move_says_what_changed_and_what_is_free(seated):
    assert seated.opening.startswith("TriPeaks, for points. 9 games left today.\n")
    assert seated.opening.endswith(
        "The pile shows the Five of hearts. 23 cards in the stock, 28 in the peaks. Score 0.\n"
        "Can play Six. Free: Six, Seven, Eight, Jack, Ten, Nine, Five, Five, Nine, Ten.\n"
        "Move: "
    )
    assert await seated.type("6", "7") == (
        "Played the Seven of diamonds, freeing the Queen of hearts. Score 20. Can play Eight."
        " Free: Queen, Eight, Jack, Ten, Nine, Five, Five, Nine, Ten.\nMove: "
    )
    assert (await seated.type("")).startswith("Drew the Queen of spades. 22 in the stock. Can play")
    assert (await seated.type("+")).startswith("Drew the Five of spades. 21 in the stock. No play.")


async def test_a_refused_line_says_why_and_costs_nothing(seated):
    assert await seated.type("k") == "No King is free.\nMove: "
    assert await seated.type("q") == "No Queen is free.\nMove: "
    assert await seated.type("9") == "The Five takes only Four or Six.\nMove: "
    assert await seated.type("6h") == "No Six of hearts is free.\nMove: "
    assert await seated.type("6 2") == "Which Six? Type 6 for the Six of clubs.\nMove: "
    assert await seated.type("u") == "There is nothing to undo.\nMove: "
    assert await seated.type("i") == "Hints are only for practice.\nMove: "
    assert "is not over" in await seated.type("n")
    for slip in ("1", "61", " ", "\t", "6 0", "sixty"):
        assert (await seated.type(slip)).startswith("That is not a move.")
    assert seated.call.session.seat.play.moves == ()


async def test_a_rank_with_several_free_cards_is_not_guessed(seated):
    assert await seated.type("6", "7", "8", "9") == (
        "Which Nine? Type 9 1 for the Nine of clubs or 9 2 for the Nine of diamonds.\nMove: "
    )
    assert (await seated.type("9 2")).startswith("Played the Nine of diamonds")


async def test_every_spelling_of_a_card_plays_it(board, dial):
    board.deck.stacked.append(STACKED)
    phone = await dial()
    await phone.type("t", "6", "7", "8", "9 1")
    for spelling in ("10 2", "T 2", "t2", "0 2", " Ten  2 ", "TC", "10c", "ten of clubs"):
        assert (await phone.type(spelling)).startswith("Played the Ten of clubs")
        assert (await phone.type("u")).startswith("Undone.\nThe pile shows the Nine of clubs.")


async def test_cards_are_counted_from_the_left_whatever_their_row(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial()
    # The Ace and the Nine are in the second row, on the right.
    said = await phone.type("t", *WINNING_LINES[:11])
    assert said.endswith("Free: Queen, Four, Four, Jack, Queen, Ace, Nine.\nMove: ")


async def test_the_whole_table_names_every_card_and_what_lies_on_it(seated):
    table = await seated.type("6", "R")
    assert table.startswith("You have 10 points today and 10 this month, rank 1.")
    assert "\nQueen of hearts under Seven of diamonds.\n" in table
    assert "\nThree of diamonds (left tip) under Two of clubs and Four of spades.\n" in table
    assert [card for card in STACKED if name(card) in table] == [*STACKED[:28]]


@pytest.mark.parametrize("settings", ["[tripeaks]\nface_down = true"])
async def test_a_face_down_card_is_not_named_before_it_is_free(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone, play, shown = await dial("nightowl"), TRIPEAKS.play(WINNABLE), set()
    assert "Second row, 9 face down.\nOne under Two of clubs and" in await phone.type("t", "r")
    for move, line in zip(WINNING_MOVES, WINNING_LINES, strict=True):
        shown |= {play.position.top, *(WINNABLE[place] for place in play.position.free)}
        await phone.type("r")
        assert {card for card in WINNABLE if name(card) in phone.heard} == shown
        await phone.type(line)
        play = play.after(move)


async def test_a_win_is_scored_and_only_n_deals_again(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial("nightowl")
    assert await phone.type("t", *WINNING_LINES) == (
        "Played the Four of hearts. Third peak cleared! +500. Score 2,000.\n"
        "You cleared all three peaks! Final score 2,000. You earned 1 free game.\n"
        "You have 2,000 points today and 2,000 this month, rank 1. 10 games left today.\n"
        "New badge: First win (win at any game).\n"
        "N deals the next game, G goes over this one, C shares it, S scores, X leaves.\nNext: "
    )
    for still_playing in ("", "+", "q", "t"):
        assert (await phone.type(still_playing)).endswith("X leaves.\nNext: ")
    assert "Rank 1: nightowl (you), 2,000 points, 1 game, 1 won." in await phone.type("v")
    assert len(games(board)) == 1
    assert (await phone.type("n")).startswith("TriPeaks, for points. 9 games left today.")


@pytest.mark.parametrize("settings", ["[tripeaks]\nfree_games_per_day = 0"])
async def test_a_free_game_withheld_by_the_cap_is_not_promised(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial("nightowl")
    assert "Final score 2,000.\n" in await phone.type("t", *WINNING_LINES)


async def test_leaving_asks_and_may_return_keep_or_end(board, seated):
    assert await seated.type("6", "x") == (
        "Enter keeps this game for later today, E ends it with its points, R returns to it.\n"
        "Leave: "
    )
    assert (await seated.type("n")).endswith("Leave: ")
    assert (await seated.type("\x1b")).endswith("Move: ")
    assert (await seated.type("\x1b", "")).startswith("Your game is kept.\nMain menu.")
    assert "Game kept for 12 hours. 9 games left today." in await seated.type("")
    assert "Carrying on where you left off." in await seated.type("t")
    assert "You ended the game and kept its points." in await seated.type("x", "e")
    assert [(each.moves, each.ending) for each in games(board)] == [("18", Ending.RESIGNED)]


async def test_yesterdays_game_is_not_said_to_be_kept(board, seated):
    board.clock.set("2026-03-11T00:00:01")
    assert (await seated.type("x")).startswith("Enter leaves this game for good")


async def test_a_script_plays_a_scored_game_from_a_file_as_notepad_saves_it(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial("nightowl", game=TRIPEAKS, text_mode=False)
    assert "Final score 2,000." in await phone.pipe("\r\n".join(WINNING_LINES).encode("utf-8-sig"))
    assert [row.points for row in board.read(standings.of_month, "tripeaks")] == [2000]
    assert "\r" not in phone.heard


async def test_the_end_of_a_script_keeps_the_game(board, dial):
    board.deck.stacked.append(STACKED)
    await (await dial("nightowl")).pipe(b"t\n6\n7\n")
    assert "The pile shows the Seven of diamonds." in await (await dial("nightowl")).type("t")


async def test_leaving_the_table_that_was_asked_for_ends_the_call(dial):
    phone = await dial("nightowl", game=TRIPEAKS)
    assert "TriPeaks: 0 this month, rank 1." in await phone.type("x", "")
    assert phone.is_over
    assert "Main menu" not in phone.heard


async def test_a_game_taken_by_another_node_is_told_at_once(seated, dial):
    await seated.type("6")
    second = await dial("nightowl")
    assert "The pile shows the Six of clubs." in await second.type("t")
    await seated.hears("This game has moved to your other call.\nPress Enter to leave the table.")
    assert (await seated.type("7")).startswith("Main menu.")
    assert seated.heard.count("has moved") == 1


async def test_a_guest_wins_at_practice_by_following_the_hints(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial()
    said = await phone.type("t")
    assert said.startswith("TriPeaks, practice.")
    while said.endswith("Move: "):
        hint = await phone.type("i")
        said = await phone.type(hint.partition("Type ")[2].partition(" for ")[0])
    assert "You cleared all three peaks! Final score 2,000.\n" in said
    assert [each.mode for each in games(board)] == [Mode.PRACTICE]
