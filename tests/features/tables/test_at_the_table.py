"""Shared tables as callers meet them, in both modes."""

import asyncio
import json
import subprocess

import pytest

from carddoor.domain.presence import roster
from carddoor.features.matches import advancing
from carddoor.features.tables import moving, playback
from carddoor.games.cards import PACK
from carddoor.games.catalog import TABLE_GAMES
from carddoor.games.cribbage.spec import CRIBBAGE
from carddoor.games.hearts.spec import HEARTS
from carddoor.sdk import cards_of
from carddoor.store.schema import StoredMatch
from tests.support.high_card import HIGH_CARD
from tests.support.modes import Caller
from tests.support.server import CARDSYSOP
from tests.support.tables import Club, hurry, latest, make_move, send_move
from tests.support.terminals import DOWN, ENTER, RIGHT, eventually


async def until(caller, words):
    await (caller.see(words) if caller.is_text else hurry(caller.client, words))


async def code_of(server):
    return (await eventually(lambda: latest(server.board))).code


def moves(server):
    return latest(server.board).hands[-1].moves


@pytest.mark.slow
async def test_a_whole_game_with_the_house_and_its_replay(server, call):
    ann = await call(server, "ann", "cribbage")
    while await make_move(ann, server.board, 0):
        pass
    table = latest(server.board)
    await until(ann, "You win the game" if table.final_places[0] == 1 else "House wins the game")
    await ann.see("121")
    await ann.press(screen="w", text="g")
    await ann.see(f"Hand {len(table.hands)}")
    await ann.press(screen=[DOWN, ENTER], text="1")
    await ann.see(screen="move 0 of", text="House holds")
    shown = subprocess.run(
        [CARDSYSOP, "--data-dir", server.board.places.data_dir, "match", "show", "1", "--json"],
        capture_output=True,
        check=True,
    )
    found = json.loads(shown.stdout)
    assert [seat["house"] for seat in found["seats"]] == [None, "steady"]
    assert [hand["moves"] for hand in found["hands"]] == [list(hand.moves) for hand in table.hands]
    assert [seat["points"] for seat in found["seats"]] == list(table.hands[-1].position.scores)


async def test_friends_join_by_code_talk_and_play_across_two_servers(server, start, call):
    other = await start(poll=3600, audience_poll=3600)  # It must all come by the bus.
    ann = await call(server, "ann", "table hearts")
    code = await code_of(server)
    bob = await call(other, "bob", f"join {code}")
    await ann.see("bob")
    guest = await call(other, "guest", f"join {code.lower()}")
    await ann.see("uest 3")
    await ann.press("s", "3")
    await bob.see("Four hands only")
    await ann.press("x")
    await ann.see(screen="Waiting room", text="Table:")
    await ann.press(ENTER)
    for caller in (ann, bob, guest):
        await caller.see("Pass three cards left")
    await ann.press(screen=["/", "good luck", ENTER], text=["/good luck"])
    await bob.see("good luck")
    while len(latest(server.board).hands[0].moves) < 12:
        seat = latest(server.board).awaited[0]
        await make_move((ann, bob, guest)[seat], server.board, seat)


async def test_a_card_that_may_not_be_played_says_why_and_a_repeated_key_plays_nothing(
    server, call
):
    server.board.deck.stacked.append(HEARTS.lesson.deal)
    ann = await call(server, "ann", "hearts")
    await ann.see("Pass three cards left")
    await send_move(ann, latest(server.board), 0, "KSASAH")
    await until(ann, "Your lead")
    await ann.press(screen=["8", ENTER], text=["8d"])
    await ann.see("The Two of clubs leads the first trick")
    await ann.press(screen=["2", ENTER * 6], text=["2c", "2c"])
    await ann.see(screen="Choose a card", text="You do not hold the Two of clubs")
    assert [move for move in moves(server) if move[0] == "0"] == ["0:KSASAH", "0:2C"]


async def test_a_click_chooses_a_card_and_a_second_plays_it(server):
    server.board.deck.stacked.append(CRIBBAGE.lesson.deal)
    ann = await server.call("ann", "cribbage")
    await ann.see("Lay two cards away")
    for card in ("2♣", "9♦"):
        ann.click(card)
    await ann.see("Enter sends them")
    ann.click("Enter send ")
    await hurry(ann, "the count is 10")
    ann.click("5♣")
    await ann.see("Enter plays 5♣")
    assert len(moves(server)) == 3
    await asyncio.sleep(0.6)  # Two quick clicks are one.
    ann.click("5♣")
    await ann.see("You peg 2 for fifteen")


async def test_the_house_keeps_a_pace_of_its_own_until_a_key_hurries_it(server, monkeypatch):
    monkeypatch.setattr(playback, "HOUSE_PACE", 3600)
    server.board.deck.stacked.append(CRIBBAGE.lesson.deal)
    ann = await Caller.open(server, "ann", "cribbage", is_text=False)
    await make_move(ann, server.board, 0)
    await ann.see("You lay two cards away")
    assert len(moves(server)) == 3
    assert "4♠" not in ann.shown
    await ann.press("z")
    await ann.see("4♠")


@pytest.mark.parametrize("game", [HEARTS, CRIBBAGE], ids=lambda game: game.key)
async def test_the_guided_hand_takes_only_its_own_moves(server, call, game):
    ann = await call(server, "ann")
    await ann.press("l")
    await ann.see(game.title)
    await ann.press({"hearts": "5", "cribbage": "6"}[game.key])
    for number, step in enumerate(game.lesson.steps):
        await until(ann, step.reason[:40])
        if number == 2:
            await ann.press(
                screen=[RIGHT, ENTER], text=[{"hearts": "3s", "cribbage": "5h"}[game.key]]
            )
            await ann.see("Not yet")
        if step.move:
            await ann.press("i")
            await ann.see("Hint")
            await ann.press(screen=[ENTER], text=[" ".join(cards_of(step.move))])


async def test_a_table_is_kept_and_a_hint_is_only_for_one_who_is_alone(server, call):
    ann = await call(server, "ann", "hearts")
    await make_move(ann, server.board, 0)
    await ann.press("x")
    await ann.see("keeps it for later")
    await ann.press(ENTER)
    assert await ann.client.exit_status() == 0
    ann = await call(server, "ann", "hearts")
    await until(ann, "Your ")
    assert latest(server.board).id == 1
    bob = await call(server, "bob", f"join {await code_of(server)}")
    await bob.see("You take over from House Ash at the next deal")
    await ann.see(screen="joining", text="bob takes over")
    await ann.press("i")
    await ann.see("alone with the house")


async def test_the_house_plays_for_one_who_is_late_until_they_press_a_key(start, call):
    server = await start(audience_poll=0.05)
    club = Club(server.board, "ann", "bob", game="cribbage")
    ann = await call(server, "ann", "cribbage")
    await ann.see("Lay two cards away")
    club.play(1)
    server.board.clock.advance(seconds=20)
    await ann.see(screen="10s", text="You have 10 seconds left")
    server.board.clock.advance(seconds=10)
    await ann.see("Your time ran out, and the house plays for you")
    await ann.press(ENTER)
    await eventually(lambda: club.table.active == [0, 1])


async def test_the_sharp_house_plays_a_quick_move_while_the_pool_is_busy(server, monkeypatch):
    monkeypatch.setattr(server.host.services.solvers, "_places", 0)
    club = Club(server.board, "ann", game="cribbage", house="sharp")
    quick = moving.quick_move(club.table, 1)
    ann = await Caller.open(server, "ann", "cribbage", is_text=True)
    await make_move(ann, server.board, 0)
    await ann.see("The starter is")
    assert club.moves[1] == f"1:{quick}"


@pytest.mark.parametrize("is_text", [False, True], ids=["screen", "text"])
async def test_no_byte_for_a_seat_or_a_watcher_depends_on_anothers_cards(
    start, monkeypatch, is_text
):
    """Two tables differ only in the cards of seats 1 to 3, and in what those seats pass."""
    monkeypatch.setattr("carddoor.features.matches.codes.secrets.choice", lambda signs: "B")
    server, outputs = await start(), []
    for turn in (1, -1):
        theirs = iter([card for at, card in enumerate(PACK) if at % 4][::turn])
        server.board.deck.stacked.append(
            tuple(next(theirs) if at % 4 else card for at, card in enumerate(PACK))
        )
        club = Club(server.board, "ann", "bob", "cat", "dan")
        callers = []
        for handle in ("ann", "eve"):
            joining = f"join {club.table.code}"
            callers.append(await Caller.open(server, handle, joining, is_text=is_text))
            await callers[-1].see("Pass three cards left" if handle == "ann" else "watching")
        starts = [len(each.client.output) for each in callers]
        for seat in (1, 2, 3):
            club.play(seat)
            for caller in callers:
                await caller.see(f"{club.table.names[seat]} passes three cards")
        outputs.append(
            [
                (each.client.text, each.client.output[at:])
                for each, at in zip(callers, starts, strict=True)
            ]
        )
        for caller in callers:
            caller.client.hang_up()
        for holder in club.holders.values():
            server.board.hang_up(holder)
        await eventually(lambda: not server.board.read(roster.who))
        server.board.write(advancing.discard, StoredMatch.id == club.id)
    assert outputs[0] == outputs[1]


async def test_a_plug_in_may_have_moves_that_are_words(server, call, monkeypatch):
    monkeypatch.setitem(TABLE_GAMES, "cribbage", HIGH_CARD)
    ann = await call(server, "ann", "cribbage")
    await ann.see("fold")
    await ann.press(screen=[RIGHT * 4, ENTER], text=["fold"])
    await until(ann, "House wins the game")
    assert moves(server)[0] == "0:fold"


async def test_the_menu_starts_a_game_with_one_key_and_lists_a_slow_table(server, call):
    ann = await call(server, "ann")
    Club(server.board, "bob", "ann", game="cribbage", slow=True)
    await ann.press("5")
    await ann.see("Pass three cards left")
    await ann.press("x", "e")
    await ann.see(screen="Q goodbye", text="Menu:")
    await ann.press("y", "y")
    await ann.see("Cribbage with bob", "your turn")
    await ann.press(screen=[DOWN, ENTER], text="1")
    await ann.see("Lay two cards away to bob's crib")


async def test_commands_name_what_is_wrong(start):
    server = await start("[cribbage]\nenabled = false")
    connection = await server.connect("ann", server.register("ann"))
    for command, reason in {
        "table": "Name the game",
        "table freecell": '"freecell" is not a game for a shared table. Choose hearts.',
        "table cribbage": "Cribbage is turned off",
        "cribbage": "Cribbage is turned off",
    }.items():
        result = await connection.run(command, input="")
        assert result.exit_status
        assert reason in result.stdout + result.stderr
