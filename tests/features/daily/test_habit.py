"""The calendar of daily deals, past days as practice, and the occasion of a win."""

from datetime import date

import pytest

from carddoor.errors import Refusal
from carddoor.features.daily import dealing, front, habit
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import words
from carddoor.store.schema import Mode
from tests.support import deals
from tests.support.terminals import ENTER, eventually

UP = "\x1b[A"


def play_days(board, handle, month, results):
    """Plays the TriPeaks daily deal for these points on these days, and ends on 10 March."""
    for day, points in results.items():
        board.clock.set(f"2026-{month:02}-{day:02}T12:00")
        board.score(handle, points, mode=Mode.DAILY)
    board.clock.set("2026-03-10T12:00")


def joined(server, day):
    server.board.clock.set(f"{day}T12:00")
    server.register("ann")


@pytest.mark.parametrize(
    ("number", "said"),
    [(1, "1st"), (2, "2nd"), (3, "3rd"), (11, "11th"), (112, "112th"), (1021, "1,021st")],
)
def test_places_are_ordinals(number, said):
    assert words.ordinal(number) == said


def test_a_month_marks_its_days_and_promises_only_a_medal_that_can_be_had(board):
    play_days(board, "ann", 3, {3: 2000, 4: 10, 6: 2000})
    ann = board.player("ann").id
    month = board.read(habit.month, ann, date(2026, 3, 1))
    marks = [month.mark(date(2026, 3, day)) for day in (2, 3, 4, 5, 6, 10, 11)]
    assert marks == ["", "won", "played", "missed", "won", "", ""]
    assert (month.standing, month.prospect) == ("2 days won", "8 more days for bronze")
    assert month._replace(today=date(2026, 3, 24)).prospect == "8 more days for bronze"
    assert month._replace(today=date(2026, 3, 25)).prospect == ""


async def test_the_calendar_plays_a_missed_day_as_practice_with_that_days_cards(server, call):
    joined(server, "2026-02-27")
    play_days(server.board, "ann", 2, {27: 2000})
    play_days(server.board, "ann", 3, {3: 2000, 4: 10})
    play_days(server.board, "bob", 3, {5: 20})
    player = await call(server)
    await player.press("d", "m")
    await player.see(
        "March 2026", "1 day won", "9 more days for bronze", screen="missed", text="Won: the 3rd."
    )
    await player.press(screen=[UP, UP], text=["p"])
    await player.see("February 2026", text="Missed: the 28th.")
    await player.press(screen=["\x1b[B", "5", ENTER], text=["n", "5"])
    await player.see("played as practice", "not played")
    await player.press("t")
    await player.see(screen="23 left", text="TriPeaks, practice.")
    game = server.games()[-1]
    assert (game.mode, game.cards) == (Mode.PRACTICE, " ".join(deals.WINNABLE))
    assert (
        server.board.read(habit.month, game.account_id, game.day).mark(date(2026, 3, 5)) == "missed"
    )


async def test_a_day_that_nobody_played_gets_one_deal_for_all_who_practise_it(server, call):
    for count, handle in enumerate(("ann", "bob"), 1):
        player = await call(server, handle)
        await player.press("d", "m")
        await player.see("March 2026")
        await player.press("9", screen=[ENTER])
        await player.see("played as practice")
        await player.press("b")
        await eventually(lambda count=count: len(server.games()) == count, server.games)
    assert len({game.cards for game in server.games()}) == 1


def test_a_deal_still_in_play_is_not_given_out_as_practice(board):
    holder = board.call("ann")
    day = board.sit(holder, cards=deals.WINNABLE, mode=Mode.DAILY).day
    for _ in range(2):  # It is today's, and then it is being finished after midnight.
        with pytest.raises(Refusal, match="when its day ends"):
            board.write(dealing.for_practice, TRIPEAKS, day, deals.LOSING)
        board.clock.advance(days=1)
    board.hang_up(holder)
    assert board.write(dealing.for_practice, TRIPEAKS, day, deals.LOSING)[1] == deals.WINNABLE


async def test_a_win_tells_the_place_the_field_the_streak_and_the_share_line(server, call):
    joined(server, "2026-03-08")
    board = server.board
    play_days(board, "ann", 3, {8: 2000, 9: 0})
    board.score("bob", 100, mode=Mode.DAILY)
    holder = board.call("ann")
    board.save(holder, board.sit(holder, mode=Mode.DAILY), deals.WINNING_MOVES[:-1], release=True)
    board.hang_up(holder)
    player = await call(server)
    await player.press("d", "t")
    await player.see(screen="as you left it", text="Carrying on")
    await player.press("4")
    shared = "Won, 2,000 points", "1st of 2 so far, 3 days running"
    await player.see("Your place so far", "1 of 2", "1,050", "2 days won", "bob", *shared)
    await player.press("c")
    await player.see("From tomorrow, try", *shared)


def test_the_front_page_has_each_games_deal_and_the_streak(board):
    play_days(board, "ann", 3, {9: 0, 10: 10})
    board.score("bob", 20, mode=Mode.DAILY)
    with board.site.reading() as tx:
        lines = list(front.for_one(tx, board.player("ann").id))
        assert list(front.for_one(tx, None)) == []
    said = {line.text: (line.state, line.mark, line.is_undone) for line in lines}
    assert said["TriPeaks daily deal"] == ("2nd of 2", "daily: 2nd", False)
    assert said["Klondike daily deal"] == ("not played", "daily: new", True)
    assert said["Daily streak"] == ("2 days", "", False)
