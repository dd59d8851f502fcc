"""Duels as callers meet them, in both modes. Two servers stand for two processes."""

import re
from typing import get_args

import pytest
from sqlalchemy import delete

from carddoor.config.values import BulletinKind
from carddoor.domain.presence import roster
from carddoor.features.matches import advancing
from carddoor.features.matches.duels import ratings
from carddoor.features.matches.match import Match
from carddoor.features.matches.stored import MATCHES
from carddoor.features.talk import wall
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import StoredGame
from tests.support import deals, duels
from tests.support.board import moves_worth
from tests.support.keyboard import keys_for
from tests.support.modes import Caller
from tests.support.server import in_process
from tests.support.terminals import ENTER, eventually

QUICK = {"count_in": 0, "house_pace": 0, "commentary": 0}


@pytest.fixture
async def server(start):
    server = await start(**QUICK)
    server.board.deck.stacked.extend([deals.WINNABLE] * 12)
    return server


def all_duels(server):
    return server.board.read(lambda tx: list(Match.matching(tx, MATCHES)))


async def clear(caller, cards):
    moves = moves_worth(10 * cards)
    names = [deals.WINNABLE[int(move)] for move in moves]
    await caller.press(screen=keys_for(TRIPEAKS, deals.WINNABLE, moves), text=names)
    await caller.see(screen=f"Cards left {28 - cards}", text=f"Score {10 * cards}")


async def at_deal(caller, number):
    await caller.see(screen=f"Deal {number} of 3", text=f"deal {number} of 3")


async def end_deal(caller, *then_see):
    await caller.press("e", screen="e")
    await caller.see("N ", "You ended" * (not then_see), *then_see)


async def test_text_mode_tells_a_games_end_before_what_that_decides(server):
    server.register("bob")
    ann = await Caller.open(server, "ann", "duel tripeaks bob", is_text=True)
    await ann.see("bob is not on")
    bob = await Caller.open(server, "bob", "duel tripeaks ann", is_text=True)
    for caller in (ann, bob):
        await at_deal(caller, 1)
    await clear(ann, 2)
    await end_deal(bob)
    await ann.press("e")
    await ann.see("You ended the game", "You take deal 1")
    told = ann.client.output.decode()
    assert told.index("You ended the game") < told.index("You take deal 1")


async def test_a_live_duel_from_the_lobby_to_the_rematch(server, start, call):
    other = await start(**QUICK, poll=3600, audience_poll=3600)  # so it all comes by the bus
    ann, bob = await call(server, "ann"), await call(other, "bob")
    await ann.press("u", "a")
    await ann.see("Waiting for anyone")
    await bob.press("u")
    await bob.see("ann is looking for a game")
    await bob.press("1")
    for number in (1, 2, 3):
        for caller in (ann, bob):
            await at_deal(caller, number)
        await clear(ann, 2)
        await bob.see("ann: 20 points, 26 cards left")
        await clear(bob, 3 if number == 2 else 1)
        await end_deal(ann)
        await ann.press(screen="w", text="g")
        await ann.see("sealed until all")
        await end_deal(bob, "You take deal 2, 30 to 20" if number == 2 else "ann takes deal")
        await ann.see("bob takes deal 2" if number == 2 else f"You take deal {number}, 20 to 10")
        for caller in (ann, bob):
            await caller.press("n")
    await ann.see(
        "Against bob you have won 1, lost 0", "rating is 1,561 (+61)", screen="You beat bob"
    )
    await bob.press("2")
    await bob.see(screen="They part here. bob: play", text="bob 30, ann 20. They parted at move 3")
    await bob.press("x", "r")
    await ann.see("bob wants a rematch")
    await ann.press("r")
    for caller in (ann, bob):
        await at_deal(caller, 1)
    assert [duel.state for duel in all_duels(server)] == ["finished", "playing"]


async def test_an_invitation_takes_no_key_from_a_table_and_can_be_refused_for_good(server, call):
    bob = await call(server, "bob")
    await bob.press("t", screen="n")
    await bob.see(screen="23 left", text="Move:")
    ann = await call(server, "ann")
    await ann.press("w", screen="iT", text=["i 1", "t"])
    await bob.see("ann invites you to a live TriPeaks duel")
    await clear(bob, 1)
    await bob.press("x", ENTER, "u")
    await bob.see("ann invites you")
    await bob.press("1", "r")
    await ann.see("bob declined your TriPeaks invitation")
    again = await call(server, "ann", "challenge tripeaks BOB")
    await again.see("bob is not taking invitations")


async def test_one_who_practises_meanwhile_is_counted_in_and_loses_no_key_to_the_duel(start, call):
    server = await start()
    server.register("bob")
    ann = await call(server, "ann", "duel tripeaks bob")
    await ann.see("bob is not on just now")
    await ann.press("p")
    await ann.see(screen="Practice", text="TriPeaks, practice")
    await call(server, "bob", "duel tripeaks ann")
    await ann.see(screen="Get ready", text="3.")
    await ann.press(ENTER, ENTER)
    await ann.client.connection.run("who")  # so the keys have arrived
    server.board.clock.advance(seconds=3)
    await at_deal(ann, 1)
    await ann.see(screen="23 left", text="23")
    assert len(all_duels(server)) == 1


async def test_the_clock_ends_a_deal_and_deals_the_next_and_a_dropped_line_can_return(server, call):
    ann = await call(server, "ann", "duel tripeaks")
    await ann.see("Waiting")
    bob = await call(server, "bob", "duel tripeaks")
    await at_deal(ann, 1), await at_deal(bob, 1)
    await clear(ann, 1), await clear(bob, 2)
    bob.client.hang_up()
    await eventually(lambda: sorted(game.score for game in server.games()) == [10, 20])
    server.board.clock.advance(minutes=5, seconds=3)
    await ann.see("bob takes deal 1, 20 to 10", text="Time is up")
    server.board.clock.advance(seconds=30)
    await at_deal(ann, 2)
    await (await call(server, "cat", "join #1")).see("You have no seat there")
    bob = await call(server, "bob", "join #1")  # as a browser does when it calls back
    await at_deal(bob, 2)
    await bob.see("4:57")
    laptop = await call(server, "bob", "duel tripeaks")
    await at_deal(laptop, 2)
    await bob.see("has moved to")
    await end_deal(laptop)
    await laptop.see("N goes on")
    phone = await call(server, "bob", "duel tripeaks")
    await at_deal(phone, 3)
    await clear(phone, 1)  # the laptop, left at the end of deal 2, does not take this one back
    await eventually(lambda: server.games()[-1].score == 10)
    assert "3 of 3" not in laptop.shown
    server.board.write(advancing.set_voided, 1, True)
    await ann.see("duel with bob is void")


async def test_a_duel_lapses_when_the_server_stops_and_stays_down(board):
    async with in_process(board, **QUICK) as server:
        ann = await server.call("ann", "duel tripeaks")
        await ann.see("Waiting")
        bob = await server.call("bob", "duel tripeaks")
        await ann.see("23 left"), await bob.see("23 left")
        await server.dispatcher.__aexit__()
    board.clock.advance(hours=1)
    assert (duels.state(board, 1).state, duels.state(board, 1).rated) == ("lapsed", False)


@pytest.mark.sqlite
async def test_a_duel_lapses_when_its_clocks_run_out_while_the_database_is_lost(start):
    server = await start("idle_minutes = 0", **QUICK)
    board = server.board
    duels.score(board, *duels.begin(board)[1:], 10, 10, 10)
    ann = await server.call("ann", "duel tripeaks")
    await ann.see("23 left")
    away = board.places.database.rename(board.places.database.with_name("away"))
    await ann.see("lost its database")
    board.clock.advance(seconds=7)
    await ann.see("4:53")
    board.clock.advance(hours=1)
    away.rename(board.places.database)
    await ann.see("was not finished")
    assert (duels.state(board, 1).state, board.read(ratings.ladder, "tripeaks")) == ("lapsed", [])


async def test_a_deal_won_but_lost_on_the_tie_break_says_who_took_it_and_why(server, call):
    board = server.board
    _, bob, duel = duels.begin(board)
    wasteful = deals.WINNING_MOVES
    thrifty = TRIPEAKS.solve(TRIPEAKS.start(deals.WINNABLE)).moves
    thrifty, wasteful = sorted((thrifty, wasteful), key=lambda moves: moves.count("d"))
    board.finish(bob, duels.sit(board, bob, duel), thrifty)
    ann = board.call("ann")
    board.save(ann, duels.sit(board, ann, duel), wasteful[:-1], release=True)
    ann = await call(server, "ann", "duel tripeaks")
    await at_deal(ann, 1)
    await ann.press(deals.WINNABLE[int(wasteful[-1])][0])
    stock = (23 - moves.count("d") for moves in (thrifty, wasteful))
    await ann.see("bob takes deal 1, on the tie-break: stock {} to {}.".format(*stock))
    assert "you win" not in ann.shown.lower()
    if not ann.is_text:  # the peaks have gone, and no large letters have taken their place
        assert not "".join(ann.client.screen.display[1:12]).strip()


async def test_one_key_accepts_an_invitation_at_a_table_which_is_kept(server, call):
    bob = await call(server, "bob", "tripeaks")
    await bob.see(screen="23 left", text="Move:")
    ann = await call(server, "ann", "duel tripeaks bob")
    await bob.see("ann invites you to a live TriPeaks duel", "! to accept")
    await ann.press("x")
    await eventually(lambda: bob.is_text or "invites" not in bob.shown)
    ann = await call(server, "ann", "duel tripeaks bob")
    await eventually(lambda: bob.shown.count("! to accept") == 1 + bob.is_text)
    await bob.press("!")
    await at_deal(ann, 1), await at_deal(bob, 1)
    await ann.press(screen=["/", "have fun", ENTER], text=["/have fun"])
    await bob.see("ann to the duel: have fun")
    assert server.board.read(wall.latest) == []
    await bob.see(screen="G resign")
    await bob.press(screen="g", text=["resign"])
    await bob.see("loses the whole duel")
    await bob.press("y")
    await ann.see("You beat bob at TriPeaks, by resignation", "(+61)")
    await bob.see("You lost to ann", "(-61)", screen="- Deal 3 -")
    await bob.press("x")
    await bob.see(screen="Q goodbye", text="Menu:")
    assert [game.finished for game in server.games(mode="scored")] == [False]


async def test_one_who_stays_sees_the_other_go_and_claims_after_a_minute(server, call):
    duels.begin(server.board)
    ann, bob = (
        await call(server, "ann", "duel tripeaks"),
        await call(server, "bob", "duel tripeaks"),
    )
    await at_deal(ann, 1), await at_deal(bob, 1)
    await clear(bob, 2)
    bob.client.hang_up()
    await ann.see("bob has gone. You can claim in")
    await ann.press(screen="l", text=["claim"])
    await ann.see("once bob has been gone for a minute")
    server.board.clock.advance(seconds=60)
    await ann.see(screen="Press L to claim", text="Type claim to claim")
    await ann.press(screen="l", text=["claim"])
    await ann.see(screen="The score to beat is 20", text="bob ended deal 3 with 0")
    for number in (1, 2, 3):
        if number > 1:
            await at_deal(ann, number)
        await clear(ann, 1)
        await end_deal(ann, "bob takes deal 1" if number == 1 else f"You take deal {number}")
        await ann.press("n")
    await ann.see("won 1, lost 0")


async def test_a_watcher_goes_over_a_deal_once_both_have_finished_it(server, call):
    ann, bob, duel = duels.begin(server.board)
    duels.score(server.board, ann, duel, 20, 10)
    cat = await call(server, "cat")
    await cat.press("u", "w", screen=[ENTER], text=["1"])
    await cat.see("It stands at 0-0")
    assert "over deal" not in cat.shown
    duels.score(server.board, bob, duel, 10)
    await cat.see("o over deal 1")
    assert "over deal 2" not in cat.shown
    await cat.press("1")
    await cat.see(screen="They part here", text="ann 20, bob 10")


async def test_an_open_challenge_is_taken_up_by_its_code(server, call):
    duel = duels.seek(server.board, server.board.call("ann"), live=False)
    await at_deal(await call(server, "bob", f"join {duel.code}"), 1)
    late = await call(server, "cat", f"join {duel.code}")
    await late.see("no longer on offer")


async def test_by_correspondence_there_is_a_score_to_beat_and_news_at_the_next_call(server, call):
    server.register("Bob Cratchit")
    ann = await call(server, "ann", "challenge tripeaks  bob cratchit")
    for number in (1, 2, 3):
        await at_deal(ann, number)
        await ann.see("Bob Cratchit has not taken it up yet")
        await clear(ann, 1)
        await end_deal(ann)
        await ann.press("n")
    await ann.see("waiting for Bob Cratchit")
    await ann.press("x")
    assert await ann.client.exit_status() == 0
    server.board.clock.advance(days=2)
    news = await server.call("Bob Cratchit", "text")
    await news.see("ann challenges you at TriPeaks", "U at the menu opens your duels")
    bob = await call(server, "Bob Cratchit", "challenge tripeaks")
    for number in (1, 2, 3):
        await at_deal(bob, number)
        await bob.see("The score to beat is 10")
        await end_deal(bob, "ann takes deal")
        await bob.press("n")
    ann = await server.call("ann", "text")
    await ann.see("You beat Bob Cratchit at TriPeaks, 3-0")


async def test_a_guest_duels_the_house_which_is_never_rated(server, call):
    guest = await call(server, "guest", "duel tripeaks --house novice")
    for number in (1, 2, 3):
        await at_deal(guest, number)
        await end_deal(guest, f"The house (novice) takes deal {number}")
        await guest.press("n")
    await guest.see("ematch", screen="You lost to the house (novice)")
    [duel] = all_duels(server)
    assert (duel.rated, duel.public_duel()["winner"], duel.winner) == (False, None, 1)
    assert [game.user for game in server.games()].count("the house") == 3
    assert all(game.replayed().position.score == game.score for game in server.games())


async def test_a_watcher_sees_scores_and_no_card_even_as_a_players_second_call(server, call):
    ann = await server.call("ann", "duel tripeaks")
    await ann.see("Waiting")
    bob = await server.call("bob", "duel tripeaks")
    await ann.see("23 left"), await bob.see("23 left")
    guest = await call(server, "guest")
    await guest.press("w", screen=["1", ENTER], text=["1"])
    await guest.see("It stands at 0-0")
    ann.send(keys_for(TRIPEAKS, deals.WINNABLE, moves_worth(30)))
    await guest.see(screen="(25 left) 30", text="ann: 30 points, 25 cards left")
    assert not set(guest.shown) & set("♣♦♥♠")
    assert "of Spades" not in guest.shown


async def test_a_watcher_sees_the_game_that_a_player_left_a_duel_for(server, call):
    away = await server.call("ann", "duel tripeaks --house novice")
    await away.see("23 left")
    await away.press("x\r")
    await away.exit_status()
    await (await server.call("ann", "backhouse")).see("Hand 1")
    await eventually(lambda: [on.at_table for on in server.board.read(roster.who)] == [True])
    guest = await call(server, "guest")
    await guest.press("w", screen=["1", ENTER], text=["1"])
    await guest.see(screen="BACK-HOUSE", text="ann, Back-house, move 0")


async def test_anothers_list_of_games_leaves_out_a_sealed_challenge(server, call):
    duels.played(server.board, "ann", "bob")
    ann = server.board.call("ann")
    duels.score(server.board, ann, duels.seek(server.board, ann, live=False).id, 2000)
    cat = await call(server, "cat")
    await cat.press("u", "l")
    await cat.see("Duel ratings", "ann", "1,5")
    await cat.press(screen=["\x1b[B", ENTER], text=["g", "1"])
    await cat.see("TriPeaks duel")
    assert "2,000" not in cat.shown


@pytest.mark.parametrize(
    ("settings", "command", "why"),
    [
        ("", "duel", "Name the game of the duel."),
        ("", "duel poker", 'The game "poker" is not available'),
        ("", "text duel tripeaks --house genius", "--house needs one of: novice, steady, sharp."),
        ("", "challenge tripeaks --house sharp", "The house plays live."),
        ("", "duel tripeaks " + "x" * 250, "Unknown command"),
        ("[duels]\nenabled = false", "duel tripeaks", "Duels are turned off on this board."),
    ],
)
async def test_a_command_that_cannot_be_a_duel_says_why(start, settings, command, why):
    result = await (await (await start(settings)).connect("guest")).run(command)
    assert (why in result.stdout + result.stderr, result.exit_status) == (True, 2)


@pytest.mark.parametrize("size", [(100, 24), (80, 30)])
async def test_a_roomy_window_shows_both_games_at_once(server, size):
    duels.played(server.board, "ann", "bob", points=20)
    ann = await server.at_menu("ann", size=size)
    await ann.press("um\r1", "ann ended on 20", "bob ended on 0", "They part here")
    assert re.findall(r"Cards (?:left )?(\d+)", ann.text) == ["28", "28"]
    await ann.press("  ", "2 of 2")
    await eventually(lambda: re.findall(r"Cards (?:left )?(\d+)", ann.text) == ["26", "28"])


@pytest.mark.slow
async def test_the_house_plays_the_same_game_for_one_who_leaves_and_comes_back(start):
    slow, quick = await start(count_in=0, house_pace=3600), await start(**QUICK)
    ann = await slow.call("ann", "duel tripeaks --house novice")
    await ann.see("The house (novice): 0 points")
    ann.hang_up()

    async def houses_moves():
        again = await quick.call("ann", "duel tripeaks --house novice")
        await again.see("The score to beat")
        again.hang_up()
        [game] = [game for game in quick.games() if game.user == "the house"]
        quick.board.write(lambda tx: tx.run(delete(StoredGame).where(StoredGame.id == game.id)))
        return game.moves

    quick.keys = slow.keys
    assert await houses_moves() == await houses_moves() != ""
    assert len(all_duels(quick)) == 1


@pytest.mark.slow
async def test_a_game_with_automatic_moves_and_a_longer_clock_is_duelled_alike(start):
    server = await start(**QUICK)
    ann = await server.call("ann", "duel freecell --house novice", size=(100, 30))
    await ann.see("Deal 1 of 3", "15:00")
    await ann.press("xe", "N goes on")
    await eventually(lambda: all_duels(server)[0].takers[0] is not None)
    for _ in range(2):
        await ann.press("n", "15:00")
        await ann.press("xe", "X leave", "W review")
    await ann.press("n", "R rematch")
    await ann.press("1", "ann ended on", "The house (novice) ended on")


async def test_no_command_tells_of_a_challenge_that_is_waiting(server):
    ann = server.board.call("ann")
    duels.score(server.board, ann, duels.seek(server.board, ann, live=False).id, 2000, 2000)
    bulletins = (f"bulletin --kind {kind} --format json" for kind in get_args(BulletinKind))
    for command in ("scores all", "who --json", "wall", *bulletins):
        result = await (await server.connect("guest")).run(command)
        assert result.exit_status == 0, command
        assert not re.search(r"2,?000|JH TH|won a", result.stdout), command
