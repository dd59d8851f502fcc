import asyncio
from datetime import date
from random import Random

from sqlalchemy import update

from carddoor.app.crowd import Crowd
from carddoor.app.services import Services
from carddoor.config.limits import Limits
from carddoor.domain.play import seating
from carddoor.features.daily import daily, grading
from carddoor.features.daily.grader import grade_for_ever
from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.reports import bulletin, sheets
from carddoor.store.schema import DailyDeal, Mode
from tests.support.deals import LOSING, WINNABLE, WINNING_MOVES
from tests.support.terminals import eventually

TODAY = date(2026, 3, 10)  # a Tuesday
ONLY_TRIPEAKS = "".join(f"[{key}]\nenabled = false\n" for key in GAMES if key != "tripeaks")
QUICKER = TRIPEAKS.solve(TRIPEAKS.start(WINNABLE)).moves


def two_wins_and_a_loss(board):
    board.score("low", 10, mode=Mode.DAILY)
    slow, quick = sorted((WINNING_MOVES, QUICKER), key=len, reverse=True)
    yield
    for handle, moves in (("slow", slow), ("quick", quick), ("twin", slow)):
        board.play(handle, cards=WINNABLE, moves=moves, mode=Mode.DAILY)
    yield board.read(sheets.gather, TRIPEAKS, "daily-deal")


def test_stock_parts_two_wins(board):
    _, sheet = two_wins_and_a_loss(board)
    most, least = (
        str(23 - moves.count("d")) for moves in sorted((WINNING_MOVES, QUICKER), key=len)
    )
    assert [line.cells[:4] for line in sheet.lines] == [
        ("1", "quick", "2,000", most),
        ("2", "slow", "2,000", least),
        ("2", "twin", "2,000", least),
        ("4", "low", "10", ""),
    ]
    assert sheet.highlights[0].text == "2,000 by quick"
    assert [bulletin.medal(sheet, line) for line in sheet.lines] == [1, 2, 2, 0]
    for _, row in sheet.lines:
        assert board.read(daily.own_line, "tripeaks", TODAY, row.account_id) == row


def test_but_not_on_a_deal_that_the_first_release_dealt(board):
    next(story := two_wins_and_a_loss(board))
    board.write(lambda tx: tx.run(update(DailyDeal).values(breaks_ties=False)))
    sheet = next(story)
    assert [line.cells[0] for line in sheet.lines] == ["1", "1", "1", "4"]
    assert "Stock" not in [column.heading for column in sheet.columns]


async def test_the_days_to_come_are_graded_ahead_and_get_harder(make_board):
    board = make_board(ONLY_TRIPEAKS)
    rules = board.read(seating.rules_in_force, TRIPEAKS)
    services = Services(board.site, Limits(first_grading=0, grading_candidates=7, grading_trials=6))
    grader = asyncio.create_task(grade_for_ever(Crowd(services)))
    try:
        await eventually(lambda: board.read(grading.week_wanted, rules) is None)
    finally:
        grader.cancel()
        await services.close()
    ready = board.read(grading.ready, rules)
    assert sorted(ready) == [date(2026, 3, day) for day in range(11, 23)]  # never today's
    week = [grading.ease("tripeaks", 1, {}, ready[day], 6, 60) for day in sorted(ready)[-7:]]
    assert week == sorted(week, reverse=True)
    assert week[0].wins > week[-1].wins
    assert grading.ease("tripeaks", 1, {}, LOSING, 6, 60) is None


def test_a_graded_deal_is_dealt_at_once_unless_the_rules_have_changed(make_board):
    board, random = make_board(), Random(1)
    week, monday = [shuffled(random) for _ in range(7)], date(2026, 3, 9)
    board.write(grading.keep, TRIPEAKS, monday, week)
    board.write(grading.keep, TRIPEAKS, monday, week[::-1])  # a slower process

    def dealt(board):
        return board.write(
            seating.sit, board.call("owl"), seating.DealRequest(TRIPEAKS, Mode.DAILY)
        )

    board.clock.advance(days=1)
    assert dealt(board).play.deal == week[2]
    board.kill_processes()
    board.clock.advance(days=1)
    changed = make_board("[tripeaks]\nface_down = true", board.clock)
    assert isinstance(dealt(changed), seating.NeedsCards)


def test_user_shared_lists_one_deal_from_one_address(board, sysop):
    assert "No two accounts" in sysop("user", "shared")
    places = {"scout": "2001:db8::1", "far": "192.0.2.9", "main": "2001:db8::2"}
    for handle, address in places.items():
        holder = board.call(handle, address)
        board.finish(holder, board.sit(holder, mode=Mode.DAILY))
    board.sit(board.call("scored", "192.0.2.9"))
    board.clock.advance(days=1)
    board.sit(board.call("next day", "192.0.2.9"), mode=Mode.DAILY)
    [group] = sysop.json("user", "shared")
    assert (group["day"], group["address"]) == ("2026-03-10", "2001:db8::/64")
    assert [each["user"] for each in group["attempts"]] == ["scout", "main"]
    assert "scout" in sysop("user", "shared", "--game", "tripeaks")
    assert sysop.json("user", "shared", "--since", "2026-03-11") == []
    assert sysop.actions() == []
