"""Contests as callers meet them, in both modes."""

import pytest

from carddoor.features.matches.contests import fixtures, making
from carddoor.features.matches.contests.contest import Contest
from carddoor.games.catalog import GAMES
from tests.support import contests, deals
from tests.support.board import moves_worth
from tests.support.keyboard import keys_for
from tests.support.league import give_a_board
from tests.support.terminals import ENTER, eventually


async def clear(caller, cards):
    moves = moves_worth(10 * cards)
    names = [deals.WINNABLE[int(move)] for move in moves]
    await caller.press(screen=keys_for(GAMES["tripeaks"], deals.WINNABLE, moves), text=names)
    await caller.see(screen=f"Cards left {28 - cards}", text=f"Score {10 * cards}")


async def choose(caller, number):
    await caller.press(screen=["\x1b[B"] * (number - 1) + [ENTER], text=[str(number)])


async def test_a_player_enters_by_code_sees_the_field_and_goes_over_the_best_line(start, call):
    server = await start()
    board = server.board
    contest = contests.add(board, is_public=False)
    contests.house_scores(board, contest, 10)
    contests.score(board, "bob", contest, 70, 230)
    ann = await call(server, "ann", f"join {board.read(fixtures.get, contest).code.lower()}")
    await ann.see("Spring Open", "2 deals of TriPeaks", "bob", "Press N to begin")
    assert "70" not in ann.shown.replace(board.read(fixtures.get, contest).code, "")

    await ann.press("n")
    await ann.see(screen="Deal 1 of 2", text="deal 1 of 2")
    await clear(ann, 2)
    await ann.press("e", screen="e")
    await ann.see("6 of 8 matchpoints so far", "70", "bob")
    assert "230" not in ann.shown
    for route in "gc" if ann.is_text else "pc":  # These go over it, share it or practise it.
        await ann.press(route)
        await ann.see("sealed until the contest has closed")
    await ann.press("n")
    await ann.see(screen="Deal 2 of 2", text="deal 2 of 2")
    await clear(ann, 1)
    await ann.press("x", ENTER)
    await ann.see("You are 2nd of 2", "N plays on")

    board.write(making.end, contest)  # Her second deal ends with its points.
    assert contests.table(board, contest) == {"bob": (16, 1), "ann": (9, 2)}
    await ann.press("n")
    await ann.see(screen="bob won", text="Contest:")
    await ann.press("d")
    await ann.see("Deal 1")
    await choose(ann, 1)
    await ann.see("6 of 8 matchpoints.", "best line")
    await ann.press("g")
    await ann.see(screen="They part here", text="They parted at move 3")


async def test_the_close_ends_a_deal_on_the_screen(start, call):
    server = await start(poll=0.05)
    contest = contests.add(server.board)
    contests.house_scores(server.board, contest, 0)
    ann = await call(server, "ann", f"join {server.board.read(fixtures.get, contest).code}")
    await ann.see("Press N to begin")
    await ann.press("n")
    await ann.see(screen="Deal 1 of 2", text="deal 1 of 2")
    await clear(ann, 2)
    await eventually(lambda: server.board.read(Contest.get, contest).seats[3].turns[0].score == 20)
    server.board.write(making.end, contest)
    assert contests.table(server.board, contest) == {"ann": (6, 1)}
    await eventually(
        lambda: "contest has closed" in ann.shown or "Time is up" in ann.shown, lambda: ann.shown
    )


async def test_the_boards_leaving_stopping_a_weekly_contest_and_the_past(start, call):
    board = (server := await start("[cup]\nenabled = false")).board
    board.deck.stacked.append(deals.WINNABLE)
    made = board.write(making.add_own, board.call("ann"), "Friday club", "tripeaks", 1, 7, True)
    contests.house_scores(board, made.id, 0)
    contests.score(board, "cy", made.id, 10)
    give_a_board(board, "cy", "The Bunker", "TB")
    bob = await call(server, "bob", f"join {made.code}")
    await bob.see("Press N to begin")
    await bob.press("b")
    await bob.see("best three players", "The Bunker")
    await bob.press("x")
    await bob.see("Press N to begin")
    await bob.press("l")
    await eventually(lambda: not board.read(fixtures.unended, board.player("bob").id))

    ann = await call(server, "ann", f"join {made.code}")
    await ann.see("starts again")
    await ann.press("s")
    await ann.see("This week is its last.")
    board.clock.advance(days=8)
    board.hang_up(board.call("cy"))  # so that the result is no longer news
    cy = await call(server, "cy", "")
    await cy.press("i")
    await cy.see("Past contests")
    await choose(cy, 1)
    await cy.see("Friday club", "17 Mar, cy won")
    assert board.read(making.made_by, board.player("ann").id) == []


@pytest.mark.parametrize(
    ("size", "game"),
    [((46, 19), "TriPeaks cup"), ((80, 24), "2 seats TriPeaks")],
)
async def test_the_front_page_has_the_cups_game_deals_place_and_time(start, size, game):
    board = (server := await start(contest_poll=3600)).board
    board.deck.stacked.extend([deals.WINNABLE] * 5)
    contests.house_scores(board, cup := board.write(making.cup).id, 0)
    contests.score(board, "ann", cup, 10)
    ann = await server.at_menu("ann", size=size)
    await ann.see(game, "left, 1st, 5")


@pytest.mark.slow
async def test_the_cup_opens_by_itself_and_the_house_plays_it_in_the_background(start, call):
    server = await start(
        "[freecell]\nenabled = false\n[klondike]\nenabled = false\n[golf]\nenabled = false\n"
    )
    server.board.score("ann", 10)
    server.board.deck.stacked.extend([deals.WINNABLE] * 5)
    ann = await call(server, "ann")
    await ann.see(screen="5 left, 5", text="TriPeaks cup")
    guest = await call(server, "guest", "cup")
    await guest.see("Cup of 9 Mar 2026", "Sun 15 Mar at midnight")
    await eventually(lambda: server.board.read(fixtures.cup).house_owes < 15)
    await guest.press("n")
    await guest.see("Contests are for players")


@pytest.mark.slow
async def test_a_player_makes_a_weekly_contest_for_friends(start, call):
    server = await start("[cup]\nenabled = false\n", contest_poll=3600)
    server.board.deck.stacked.append(deals.WINNABLE)
    ann = await call(server, "ann")
    await ann.press("i")
    await ann.see("Make one for friends")
    await choose(ann, 2)
    await ann.see("Back-house")
    await ann.press("t")
    await ann.see("Every week")
    await ann.press("w")
    await ann.see("How many deals")
    await ann.press("1", screen=[ENTER])
    await ann.see("Give it a title")
    await ann.press("Friday club", screen=[ENTER])
    await ann.see("Friday club", "Friends enter with the code", "starts again")
    [made] = server.board.read(making.made_by, server.board.player("ann").id)
    contests.score(server.board, "bob", made.id, 2000)
    await eventually(lambda: not server.board.read(fixtures.get, made.id).house_owes)

    server.board.clock.advance(days=8)
    bob = await call(server, "bob", f"join {made.code}")
    await bob.see("Friday club", "Press N to begin")
    await bob.press("r")
    await bob.see("Running table", "bob")
