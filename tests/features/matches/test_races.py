"""Races as callers meet them, in both modes. Two servers stand for two processes."""

import re
from functools import partial

import pytest

from carddoor.domain.accounts import accounts
from carddoor.features.matches import advancing
from carddoor.features.matches.races.rules import Race
from carddoor.features.moderation import blocking
from carddoor.features.talk import circles, wall
from carddoor.games.catalog import GAMES
from cardsysop.context import as_sysop
from tests.support import deals
from tests.support.board import moves_worth
from tests.support.keyboard import keys_for
from tests.support.modes import Caller
from tests.support.terminals import ENTER, eventually

QUICK = {"count_in": 0, "house_pace": 0, "commentary": 0}


@pytest.fixture
async def server(start):
    server = await start(**QUICK)
    server.board.deck.stacked.extend([deals.WINNABLE] * 4)
    return server


def race_of(server):
    return server.board.read(Race.get, 1)


async def opened(server, call):
    ann = await call(server, "ann", "race tripeaks")
    await ann.see("Friends join with the code")
    await ann.see(code := race_of(server).code, f"guest@localhost join {code}")
    return ann, code


async def clear(caller, cards):
    moves = moves_worth(10 * cards)
    names = [deals.WINNABLE[int(move)] for move in moves]
    await caller.press(screen=keys_for(GAMES["tripeaks"], deals.WINNABLE, moves), text=names)
    await caller.see(screen=f"Cards left {28 - cards}", text=f"Score {10 * cards}")


async def at_table(*callers):
    for caller in callers:
        await caller.see(screen="Race · 3:00", text="Time left: 3:00")


async def end(caller):
    await caller.press("e", screen="e")


async def test_friends_gather_talk_race_and_go_again(server, start, call):
    other = await start(**QUICK, poll=3600, audience_poll=3600)  # so it all comes by the bus
    ann, code = await opened(server, call)
    bob = await call(other, "bob", f"join {code.lower()}")
    await bob.see("ann will start"), await ann.see("bob")
    await bob.press(screen=["/", "good luck", ENTER], text=["/good luck"])
    await ann.see("good luck")
    assert server.board.read(wall.latest) == []

    await ann.press(ENTER)
    await at_table(ann, bob)
    await clear(bob, 2)
    await ann.see(screen="bob 20 26 left", text="bob: 20 points, 26 cards left")
    late = await call(server, "guest", f"join {code}")
    await late.see("You are in the next round")
    await clear(ann, 1)
    await end(bob)
    await bob.press("n")
    await bob.see("1 of 2 still racing")
    await end(ann)
    await ann.see("bob wins the round. You are 2nd.", "N starts another round")
    await late.see("bob wins the round", "ann will start the next round")
    assert "of Spades" not in late.shown

    await ann.press("n")
    await at_table(ann, bob, late)
    await clear(late, 1)
    for caller in (ann, bob, late):
        await end(caller)
    await ann.see("Guest 3 wins the round", text="Totals after 2 rounds: Guest 3 2, bob 1, You 0")
    await ann.press("x")
    await bob.see("N starts another round")
    for caller in (bob, late):
        await caller.press("x")
    await eventually(lambda: race_of(server).state == "finished")
    assert race_of(server).final_places == [3, 2, 1]


async def test_a_result_that_is_on_show_gives_way_to_a_round_with_fewer_in_it(server, caplog):
    ann = await Caller.open(server, "ann", "race tripeaks", is_text=False)
    await ann.see("Friends join with the code")
    joining = f"join {race_of(server).code}"
    bob, cat = [await Caller.open(server, each, joining, is_text=False) for each in ("bob", "cat")]
    await ann.see("bob", "cat")
    await ann.press(ENTER)
    await at_table(ann, bob, cat)
    for caller in (ann, bob, cat):
        await end(caller)
    await bob.see("ann will start the next round")
    await ann.see("N starts another round")
    await cat.press("x")
    await eventually(lambda: len(race_of(server).present) == 2)
    await ann.press("n")
    await at_table(ann, bob)
    assert "Fault" not in caplog.text


async def test_the_keys_at_a_finished_table_follow_the_end_of_the_round(start):
    server = await start(count_in=120)  # which keeps the table up after the round
    ann = await Caller.open(server, "ann", "race tripeaks", is_text=False)
    await ann.see("Friends join with the code")
    bob = await Caller.open(server, "bob", f"join {race_of(server).code}", is_text=False)
    await ann.see("bob")
    await ann.press(ENTER)
    await ann.see("Get ready")
    server.board.clock.advance(seconds=120)
    await at_table(ann, bob)
    await end(ann)
    await ann.see("N watch the rest")
    await end(bob)
    await ann.see("N result")


async def test_alone_one_races_the_house_and_one_key_opens_it(server, call):
    guest = await call(server, "guest")
    await guest.press("r")
    await guest.see("Friends join with the code")
    await guest.press(ENTER)
    await at_table(guest)
    await end(guest)
    await guest.see("You are 4th", "N starts another round")
    assert sorted(game.user for game in server.games()) == ["guest", *["the house"] * 3]
    assert all(game.replayed().position.score == game.score for game in server.games())
    await guest.press("g", "b")
    await guest.see("another round, of Back-house")


async def test_the_clock_ends_the_round_and_a_dropped_line_comes_back_to_its_game(server, call):
    ann, code = await opened(server, call)
    bob = await call(server, "bob", f"join {code}")
    await ann.see("bob")
    await ann.press(ENTER)
    await at_table(ann, bob)
    await clear(bob, 2)
    bob.client.hang_up()
    await eventually(lambda: race_of(server).seats[1].gone_at)
    bob = await call(server, "bob", f"join {code}")
    await bob.see(screen="Cards left 26", text="Score 20")
    server.board.clock.advance(minutes=3, seconds=3)
    await ann.see("bob wins the round")


async def test_the_opener_removes_someone_and_a_guest_signs_up_in_their_seat(server, call):
    ann, code = await opened(server, call)
    troll = await call(server, "troll", f"join {code}")
    await ann.see("troll")
    guest = await call(server, "guest", f"join {code}")
    await ann.see("Guest 3")
    await guest.see(screen="J sign up", text="J: Sign up")
    await ann.press("r")
    await ann.see(screen="Who goes?", text="1: troll")
    await ann.press(screen=[ENTER], text=["1"])
    await troll.see("You were removed from the race")
    await guest.press("j")
    await guest.see("andle")
    await guest.press(screen=["newbie", ENTER], text=["newbie", ENTER])
    await guest.see("You will be newbie")
    for _ in range(2):
        await guest.press(screen=["correct horse", ENTER], text=["correct horse"])
    await ann.see("newbie")
    assert [seat["user"] for seat in race_of(server).public()["seats"]] == ["ann", "newbie"]
    server.board.write(advancing.set_voided, 1, True)
    await ann.see("voided by the sysop")


async def say(caller, line):
    await caller.press(screen=["/", line, ENTER], text=[f"/{line}"])


async def test_a_guest_talks_among_friends_by_the_rules_of_talk(server, call, monkeypatch):
    monkeypatch.setattr(circles, "MOST_LINES", 1)
    server.board.write(blocking.add, as_sysop(), "rhubarb")
    ann, code = await opened(server, call)
    await server.doing("At a race")

    async def come():
        guest = await call(server, "guest", f"join {code}")
        await guest.see(screen="/ talk", text="/ to talk")
        return guest

    first, second, third = await come(), await come(), await come()
    await say(first, "hello all")
    await ann.see(screen="Guest 2: hello all", text="Guest 2 to the race: hello all")
    await first.see(screen=": hello all", text="race: hello all")
    await say(first, "and more")
    await first.see("Not so fast")
    await second.see("hello all")
    await say(second, "rhubarb")
    await second.see("does not allow the word")
    await ann.press("o")
    await third.see("Anyone on the board")
    await say(third, "free coins")
    await third.see("Guests can talk only while the race is by code")
    assert not re.search("and more|rhubarb|free coins", ann.shown)


async def test_a_race_goes_on_unchanged_as_the_clocks_go_back(start, monkeypatch):
    monkeypatch.setattr(circles, "MOST_LINES", 1)
    server = await start('timezone = "Europe/London"', **QUICK | {"house_pace": 3600})
    server.board.clock.set("2026-10-25T00:59:30")
    ann = await server.call("ann", "race tripeaks", size=(120, 30))
    await ann.see("Friends join")
    await ann.press("/before" + ENTER, "ann: before")
    await ann.press(ENTER, "3:00")
    server.board.clock.advance(minutes=1)
    await ann.press("/after" + ENTER, "2:00", "after")


async def test_a_move_taken_back_lowers_the_bar_and_nobody_can_watch_the_cards(server, call):
    ann, code = await opened(server, call)
    bob = await call(server, "bob", f"join {code}")
    await ann.see("bob")
    await ann.press(ENTER)
    await at_table(ann, bob)
    await clear(bob, 1)
    await ann.see(screen="bob 10 27 left", text="bob: 10 points, 27 cards left")
    await bob.press("u")
    await ann.see(screen="bob 0 28 left", text="bob: 0 points, 28 cards left")
    await server.doing("Playing a TriPeaks race")
    watcher = await call(server, "cy")
    await watcher.press("w")
    await watcher.see("Playing a TriPeaks race")
    await watcher.press(screen=[ENTER], text=["1"])
    await watcher.see("ann is in a race, and its cards are sealed")


async def test_a_board_that_holds_back_newcomers_lets_no_guest_talk(start):
    server = await start("[wall]\nnewcomer_minutes = 5")
    guest = await server.call("guest", "race tripeaks")
    await guest.see("Friends join")
    await guest.press("/hello" + ENTER, "Guests and new accounts cannot write")


async def test_a_race_that_is_open_to_all_is_on_the_front_page(start, call):
    server = await start(**QUICK, audience_poll=0.05)
    server.board.score("bob", 10)
    ann, _ = await opened(server, call)
    await ann.press("o")
    await ann.see("Anyone on the board can join")
    bob = await server.at_menu("bob", size=(160, 48))
    await bob.see("ann's TriPeaks race", "1 of 8 seats")
    server.board.score("cy", 10)
    ignoring = {"ignoring": (server.board.player("ann").id,)}
    server.board.write(accounts.set_preferences, server.board.player("cy").id, ignoring)
    cy = await server.at_menu("cy", size=(160, 48))
    await cy.see("TriPeaks for points")
    assert "ann's TriPeaks race" not in cy.text


async def test_the_leaders_bar_is_marked_and_the_podium_counts_those_who_are_level(start):
    server = await start(**QUICK | {"house_pace": 3600})  # at which the house makes no move
    server.board.deck.stacked.append(deals.WINNABLE)
    call = partial(Caller.open, is_text=False)
    ann, code = await opened(server, call)
    bob = await call(server, "bob", f"join {code}")
    await ann.see("bob")
    for level, name in (("1", "novice"), ("2", "steady")):
        await ann.client.press("h", "Novice")
        await ann.client.press(level, f"The house ({name})")
    await ann.press(ENTER)
    await at_table(ann, bob)

    def ground(name):
        x, y = ann.client.find(name)
        return ann.client.screen.buffer[y][x].bg

    await clear(bob, 1)
    await ann.see("bob 10 27 left")
    ahead, empty = ground("bob"), ground("You")
    await clear(ann, 2)
    await ann.see("You 20 26 left")
    await eventually(lambda: ground("You") == ahead and ground("bob") not in (ahead, empty))
    await end(bob), await end(ann)
    await ann.see("Novice +1", "3rd The house (novice)", "3rd The house (steady)")


@pytest.mark.parametrize("size", [(46, 19), (80, 24), (160, 48)])
async def test_every_seat_has_a_bar_at_any_size(start, size):
    server = await start(**QUICK | {"house_pace": 3600})
    ann = await server.call("ann", "race tripeaks", size=size)
    await ann.see("Friends join")
    for level in "1231231":
        await ann.press("h", "Novice")
        await ann.press(level, "Friends join")
    await ann.press(ENTER, "3:00", "You")
    assert [ann.text.count(name) for name in ("Novi", "Stea", "Shar")] == [3, 2, 2]


@pytest.mark.parametrize(
    ("settings", "command", "why"),
    [
        ("", "race", "Name the game of the race."),
        ("", "race poker", 'The game "poker" is not available'),
        ("[races]\nenabled = false", "race tripeaks", "Races are turned off"),
        ("", "join", "Give the code"),
        ("", "join BKX4TR7", 'Nothing on this board has the code "BKX4TR7"'),
    ],
)
async def test_a_command_that_cannot_be_a_race_says_why(start, settings, command, why):
    result = await (await (await start(settings)).connect("guest")).run(command)
    assert (why in result.stdout + result.stderr, bool(result.exit_status)) == (True, True)
