import pytest

from carddoor.domain.play import records
from carddoor.domain.presence import interrupting
from carddoor.games.catalog import GAMES
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support.deals import LOSING, WINNABLE, WINNING_MOVES

RELEASED_KEYS = "TBFKDUPLMSGWCNAOHQ"
ONE_GAME_A_DAY = pytest.mark.parametrize("settings", ["[tripeaks]\ngames_per_day = 1"])


async def test_the_menu_is_read_out_once_and_again_on_request(board, dial):
    board.play("early bird", cards=WINNABLE, moves=["27"])
    board.play("nightowl", mode=Mode.PRACTICE)
    phone = await dial("nightowl")
    assert phone.greeting.startswith(
        "This is Card Door, in text mode. Hello, nightowl.\n"
        "Main menu. It is 12:00 on Tuesday 10 March. This call ends at 14:00.\n"
        "early bird left 10 to beat at TriPeaks, today.\nearly bird leads TriPeaks today, 10.\n"
        "T: TriPeaks. 10 games left today. early bird leads with 10.\n"
        "B: Back-house. 5 hands left today.\nF: FreeCell. 5 games left today.\n"
        "K: Klondike. 5 games left today.\n"
    )
    keys = [line[0] for line in phone.greeting.splitlines() if line[1] == ":"]
    assert len(keys) == len(set(keys))
    assert [key for key in keys if key in RELEASED_KEYS] == [*RELEASED_KEYS]
    assert await phone.type("z") == (
        "That is not on the menu.\nMain menu. Enter lists it, Q says goodbye.\nMenu: "
    )
    assert await phone.type("") in phone.greeting
    assert "Your hand is a row" in await phone.type("h", "b")
    assert "independent re-creation" in await phone.type("a")
    await phone.type("", "q")
    assert phone.is_over


async def test_a_guest_is_told_what_needs_an_account(dial):
    phone = await dial()
    assert "J: join" in phone.greeting
    for key in "dm":
        assert "J joins, to play for points." in await phone.type(key)
    assert "not kept" in await phone.type("g")
    assert "not on the menu" in await phone.type("a")
    assert (await phone.type("b", "x")).startswith("Enter leaves this hand for good")


@pytest.mark.parametrize(("key", "game"), [("t", "tripeaks"), ("b", "backhouse")])
async def test_a_guided_hand_can_be_followed_by_ear(dial, key, game):
    phone = await dial("nightowl")
    assert "L: learn a game." in phone.greeting
    said = await phone.type("l", key)
    assert (await phone.type("")).startswith("Not yet. Type ")
    for step in GAMES[game].lesson.steps[:-1]:
        advice = said.splitlines()[-2]
        assert step.reason[-20:] in advice
        typed = advice.rpartition("Type ")[2].split()[0] if "Type " in advice else ""
        said = await phone.type(typed)
    assert "That is the game" in said
    assert "Bright" not in phone.heard
    assert phone.heard.count("Press") == phone.heard.count("Press Enter to draw.")
    assert "tried" in await (await dial("nightowl")).type("l")


@ONE_GAME_A_DAY
async def test_out_of_games_a_missed_day_can_be_made_up(board, dial):
    board.clock.set("2026-02-01T12:00")
    board.player("nightowl")
    board.clock.set("2026-03-10T12:00")
    phone = await dial("nightowl")
    assert "1 game left today. A day can be made up once" in await phone.type("m", "t")
    assert "Finish or end the game" in await phone.type("t", "x", "", "m", "t")
    assert (await phone.type("t", "x", "e", "t")).startswith(
        "No games left today. 1 more at midnight, in 12 hours."
        " You can make up a day that you missed.\nM: make up a day.\nP: practice.\n"
    )
    assert "In March you missed Sunday 1, Monday 2," in await phone.type("m")
    assert (await phone.type("10")).endswith("Day: ")
    assert "It makes up Thursday 5 March." in await phone.type("5")
    assert "0 points for Thursday 5 March" in await phone.type("x", "e")
    assert "No more days can be made up today." in await phone.type("m", "t")
    assert (await phone.type("t", "p")).startswith("TriPeaks, practice.")


@ONE_GAME_A_DAY
async def test_n_after_the_last_game_says_when_more_come(board, dial):
    board.deck.stacked.append(LOSING)
    phone = await dial("nightowl", game=TRIPEAKS)
    said = await phone.type(*[""] * 23)
    while said.endswith("Move: "):
        said = await phone.type(said.partition("Can play ")[2].split()[0].rstrip(".") + " 1")
    assert "The stock is empty and no card can be played." in said
    assert "1 more at midnight" in await phone.type("n")
    await phone.type("")
    assert phone.is_over


async def test_the_daily_deal_is_one_attempt_and_stays_secret(board, dial):
    board.deck.stacked.extend([LOSING, WINNABLE])
    phone = await dial("nightowl")
    assert "T: TriPeaks, not played." in await phone.type("d")
    assert "The pile shows the Ace of diamonds." in await phone.type("t")
    assert "Final score 10." in await phone.type("2s", "x", "e")
    said = await phone.type("d", "t")
    assert said.startswith("You have had your one attempt")
    assert "Rank 1: nightowl (you), 10 points." in said
    assert "opens for review and practice when its day ends" in await phone.type("g", "1")
    assert "T: TriPeaks. 10 games left today." in await phone.type("")


async def test_practice_deals_winnable_games_if_asked(board, dial):
    board.deck.stacked.extend([LOSING, WINNABLE])
    phone = await dial("nightowl")
    assert "can be won, now on." in await phone.type("p", "w")
    await phone.type("t")
    assert board.read(records.get, 1).replayed().deal == WINNABLE


async def test_options_are_saved(board, dial):
    phone = await dial("nightowl")
    assert "full screen" not in await phone.type("o")
    assert await phone.type("t") == "T: start every call in text mode, now on.\nOptions: "
    await phone.type("n", "w")
    chosen = board.player("nightowl").preferences
    assert (chosen.text_mode, chosen.news, chosen.watchable) == (True, False, False)
    assert "in text mode" in (await dial("nightowl", terminal="xterm", text_mode=False)).greeting


async def test_a_terminal_can_switch_to_the_full_screen(dial):
    phone = await dial("nightowl", terminal="xterm")
    await phone.type("o")
    phone.line.receive(b"f\r")
    await phone.hears("\x1b[")
    assert not phone.call.session.text_mode


async def test_a_terminal_gets_echo_and_lines_that_fit(dial):
    phone = await dial(terminal="dumb")
    assert (await phone.type("t")).startswith("t\r\nTriPeaks, practice.\r\n")
    await phone.type("r", "h")
    assert max(map(len, phone.heard.split("\r\n"))) <= 79
    assert (await phone.type("\t\x15z\x7fx")).startswith(
        "tab\b \b\b \b\b \bz\b \bx\r\nEnter leaves"
    )
    assert (await phone.type("\x1b")).startswith("esc\r\nThe pile shows")


async def test_the_sysops_message_is_said_once_and_the_typing_is_kept(board, dial):
    phone = await dial("nightowl", terminal="dumb")
    phone.line.receive(b"h")
    await phone.hears("h")
    board.write(interrupting.message, "Closing at \x1b[2J ten")
    assert await phone.hears("ten") == "\r\nSysop: Closing at ?[2J ten\r\nMenu: h"
    assert "How to play TriPeaks" in await phone.type("")
    board.write(interrupting.message, "Make that eleven")
    await phone.hears("eleven")
    assert phone.heard.count("Closing") == 1


@ONE_GAME_A_DAY
async def test_a_day_made_up_from_the_menu_is_marked_in_its_table(board, dial):
    board.play("nightowl")
    phone = await dial("nightowl")
    assert "Main menu." in await phone.type("m", "t", "")
    await phone.type("m", "t", "9", "x", "e")
    assert "0 won, made up later." in await phone.type("s", "t", "d", "9")


async def test_a_finished_daily_deal_offers_its_table_and_no_other_deal(board, dial):
    board.deck.stacked.append(WINNABLE)
    phone = await dial("nightowl")
    await phone.type(
        "d", "t", *("" if each == "d" else WINNABLE[int(each)] for each in WINNING_MOVES)
    )
    assert (await phone.type("n")).startswith("A new daily deal comes at midnight.")
    assert "when its day ends" in await phone.type("g")
    assert "Rank 1: nightowl (you), 2,000 points, won, stock 6." in await phone.type("s")


async def test_text_mode_is_the_third_answer_to_the_question_about_ansi(dial):
    phone = await dial(terminal="dumb", text_mode=False)
    assert "(T)ext mode" in phone.greeting
    assert (await phone.type("t")).count("Main menu.") == 1
