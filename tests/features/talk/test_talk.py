"""The wall, messages and news. A test that takes `call` runs in both modes."""

import json

import pytest

from carddoor.domain.admin import administration, housekeeping, linking
from carddoor.domain.presence import roster
from carddoor.errors import Refusal
from carddoor.features.company import news
from carddoor.features.talk import lines, messages, wall
from carddoor.features.talk.chat import LatestWall
from carddoor.store.schema import DoorIdentity, Message, Mode
from tests.support import deals
from tests.support.terminals import CTRL_C, ENTER, ESCAPE, TAB, eventually

AT_THE_TABLE = {"screen": "23 left", "text": "23 cards in the stock"}
AT_THE_WALL = {"screen": "THE WALL", "text": "Say:"}


def say(board, handle, text):
    board.write(wall.say, board.player(handle).id, text)


def on_the_wall(board):
    return [(line.user, line.text) for line in board.read(wall.latest)]


async def at_the_wall(call, server, handle):
    caller = await call(server, handle)
    await caller.press("c")
    await caller.see(**AT_THE_WALL)
    return caller


async def test_the_wall_is_live_between_processes_and_read_by_the_next_caller(start, call):
    one, other = await start(wall_poll=3600), await start(wall_poll=3600)
    ann, bob = await at_the_wall(call, one, "ann"), await at_the_wall(call, other, "bob")
    await ann.press("Hello, \x1b[31mBob!", screen=[ENTER])
    await bob.see("Hello, Bob!")
    guest = await at_the_wall(call, one, "guest")
    await guest.see("Hello, Bob!")
    await guest.press("me too", screen=[ENTER])
    await guest.see("Guests can read but not write")
    assert on_the_wall(one.board) == [("ann", "Hello, Bob!")]


async def test_no_key_typed_after_a_slash_reaches_the_game(server, call):
    ann, bob = await call(server, "ann", "tripeaks"), await call(server, "bob", "tripeaks")
    await bob.see(**AT_THE_TABLE)
    await ann.press("/Ten to one: xe", screen=[ENTER])
    await bob.see("Ten to one: xe")
    await ann.press("/msg BOB Just for You", screen=[ENTER])
    await bob.see("ann to bob: Just for You")
    await ann.see("Sent to bob")
    await ann.press(ENTER)
    await ann.see(screen="22 left", text="22 in the stock")
    await eventually(lambda: sorted(game.moves for game in server.games()) == ["", "d"])
    assert on_the_wall(server.board) == [("ann", "Ten to one: xe")]


async def test_a_line_is_cancelled_completed_and_recalled(server):
    say(server.board, "Wolfgang", "hello")
    await eventually(lambda: server.dispatcher.services.state(LatestWall).lines)
    ann = await server.call("ann", "tripeaks")
    await ann.press("/never", "To the wall never")
    ann.send(ESCAPE)
    await ann.stop_seeing("never")
    await ann.press(f"/hi wo{TAB}{ENTER}/\x1b[A again{ENTER}", "hi Wolfgang again")
    assert [text for _, text in on_the_wall(server.board)][1:] == [
        "hi Wolfgang",
        "hi Wolfgang again",
    ]
    assert server.games()[0].moves == ""


async def test_a_mistyped_command_is_not_posted(server, call):
    ann = await at_the_wall(call, server, "ann")
    await ann.press("/mgs bob a secret", screen=[ENTER])
    await ann.see('"/mgs"?')
    assert on_the_wall(server.board) == []


async def test_a_message_waits_for_the_next_call_and_is_shown_once(server, call):
    server.board.player("Night Owl")
    ann = await at_the_wall(call, server, "ann")
    await ann.press('/msg "night owl" Your move', screen=[ENTER])
    await ann.see("Night Owl will get it at their next call")
    owl = await server.call("Night Owl", "text" if ann.is_text else None)
    await owl.press("" if ann.is_text else " ", "ann wrote to you: Your move")
    await owl.press("" if ann.is_text else " ", "Menu:" if ann.is_text else "Q goodbye")
    assert server.board.read(messages.waiting_for, server.board.player("Night Owl")) == []


async def test_news_does_not_stand_before_a_table_that_was_asked_for(server, call):
    server.board.player("ann")
    server.board.write(messages.send, server.board.player("bob").id, "ann", "Good luck")
    ann = await call(server, "ann", "tripeaks")
    await ann.see(**AT_THE_TABLE)
    await ann.see(screen="1 message for you", text="bob wrote to you: Good luck")


async def test_a_player_ignores_one_or_silences_the_lot(server, call):
    board, bob = server.board, server.board.player("bob").id
    ann = await call(server, "ann", "tripeaks")
    await ann.press("/ignore Bob", screen=[ENTER])
    await ann.see("You are now ignoring bob")
    say(board, "bob", "from a bore")
    board.write(messages.send, bob, "ann", "from a bore")
    say(board, "cy", "from a friend")
    await ann.see("from a friend")
    await ann.press("/quiet", screen=[ENTER])
    await ann.see("Talk will wait for you")
    board.write(messages.send, board.player("cy").id, "ann", "while hushed")
    say(board, "cy", "while hushed")
    await eventually(lambda: len(server.dispatcher.services.state(LatestWall).lines) == 3)
    await ann.press(ENTER)
    await ann.see(screen="22 left", text="22 in the stock")
    assert not any(words in ann.client.output for words in (b"bore", b"hushed"))
    assert len(board.read(messages.waiting_for, board.player("ann"))) == 1


async def test_a_removed_line_leaves_the_screen(server):
    say(server.board, "bob", "regrettable")
    ann = await server.at_menu("ann")
    await ann.press("c", "regrettable")
    server.board.write(wall.remove, 1)
    await ann.stop_seeing("regrettable")


async def test_scripts_say_and_read(start):
    server = await start()
    ann = await server.connect("ann", server.register("ann"))
    assert (await ann.run("say  Scores --json \x07tripeaks")).exit_status == 0
    [line] = json.loads((await ann.run("wall --json")).stdout)
    at = "2026-03-10T12:00:00+00:00"
    assert line == {"id": 1, "at": at, "user": "ann", "text": "Scores --json ?tripeaks"}
    assert (await ann.run("wall")).stdout == "2026-03-10 12:00  ann: Scores --json ?tripeaks\n"
    too_long = await ann.run("say " + "x" * 201)
    assert (too_long.exit_status, "the most is 200" in too_long.stderr) == (1, True)
    assert (await (await server.connect("guest")).run("say hello")).exit_status == 1


async def test_a_wall_that_is_off_is_not_offered(start, call):
    server = await start("[wall]\nenabled = false")
    ann = await call(server)
    assert "wall" not in ann.shown
    await ann.press("t", screen="n")
    await ann.press("/hello", screen=[ENTER])
    await ann.see("The wall is turned off")


@pytest.mark.slow
def test_lines_are_limited_in_rate_and_number(board):
    for _ in range(lines.MOST_LINES):
        say(board, "ann", "again")
    with pytest.raises(Refusal, match="Not so fast"):
        board.write(messages.send, board.player("ann").id, "ann", "and so")
    ann = board.player("ann").id
    with board.site.writing() as tx:
        for number in range(wall.KEPT + 1):
            tx.now += lines.WITHIN * 2
            wall.say(tx, ann, str(number))
    assert [text for _, text in on_the_wall(board)] == [str(n) for n in range(1, wall.KEPT + 1)]


def test_an_inbox_is_bounded_and_shown_messages_are_tidied(board):
    ann, bob = board.player("ann"), board.player("bob")
    for _ in range(messages.MOST_WAITING):
        board.write(messages.send, ann.id, "bob", "hello")
        board.clock.advance(minutes=1)
    with pytest.raises(Refusal, match="has yet to read"):
        board.write(messages.send, ann.id, "bob", "hello")
    board.write(
        messages.mark_shown, [line.id for line in board.read(messages.waiting_for, bob)[1:]]
    )
    board.write(housekeeping.tidy)
    assert board.read(lambda tx: tx.count(Message.to_id == bob.id)) == 1


def test_muting_and_talk_follow_a_linked_account(board):
    caller, ann = board.player("door ann"), board.player("ann")
    board.write(
        lambda tx: tx.insert(DoorIdentity, board="b", external_id="1", account_id=caller.id)
    )
    say(board, "door ann", "before")
    board.write(messages.send, board.player("bob").id, "door ann", "waiting")
    board.write(administration.edit, caller.id, muted=True)
    board.write(linking.link, caller, ann)
    assert on_the_wall(board) == [("ann", "before")]
    assert [line.text for line in board.read(messages.waiting_for, ann)] == ["waiting"]
    with pytest.raises(Refusal, match="muted"):
        say(board, "ann", "after")


def test_news_names_who_passed_yesterdays_place_and_a_streak_at_risk(board):
    board.clock.set("2026-03-08T12:00")
    board.play("ann", cards=deals.WINNABLE, mode=Mode.DAILY)
    board.clock.set("2026-03-09T12:00")
    board.score("always ahead", 100)
    board.score("level", 50)
    board.play("level", cards=deals.WINNABLE, moves=deals.WINNING_MOVES[:1], mode=Mode.DAILY)
    board.play("ann", mode=Mode.DAILY)
    board.score("ann", 50)
    ann = board.player("ann").id
    last_call = board.read(news.last_heard, ann)
    assert board.read(news.since, ann, last_call) == []
    board.clock.set("2026-03-10T12:00")
    for handle, points in {"always ahead": 10, "level": 10, "late": 70, "behind": 50}.items():
        board.score(handle, points)
    assert board.read(news.since, ann, last_call) == [
        "late and level passed you at TriPeaks.",
        "In yesterday's TriPeaks deal you were rank 2 of 2, with 0 points.",
        "Play today's TriPeaks deal to keep your streak of 2 days.",
    ]


async def test_a_call_that_crosses_midnight_keeps_the_new_days_news(server):
    board, place = server.board, "In yesterday's TriPeaks deal you were rank 1 of 1"
    board.play("ann", mode=Mode.DAILY)
    board.clock.set("2026-03-10T23:59")
    late = board.call("ann")
    board.clock.set("2026-03-11T00:01")
    board.hang_up(late)
    await (await server.call("ann", "text")).see(place)


@pytest.mark.parametrize(("command", "seen"), [("tripeaks", "23 left"), (None, "")])
async def test_news_that_a_call_passed_by_is_kept_until_it_is_shown(server, command, seen):
    board = server.board
    board.score("ann", 50)
    board.clock.advance(minutes=1)
    board.score("bob", 70)
    board.clock.advance(minutes=1)
    for asked, words, is_owed in ((command, seen, True), ("text", "bob passed you", False)):
        ann = await server.call("ann", asked)
        await eventually(lambda ann=ann: ann.output)
        await ann.see(words)
        ann.send(CTRL_C)
        await eventually(lambda: not server.dispatcher.crowd and not board.read(roster.who))
        last_heard = board.read(news.last_heard, board.player("ann").id)
        assert (last_heard < board.clock.now()) is is_owed


async def test_the_last_callers_are_listed(server, call):
    server.board.clock.set("2026-03-09T23:05")
    server.board.play("bob")
    server.board.clock.set("2026-03-10T12:00")
    ann = await call(server)
    await ann.press("n")
    await ann.see("today at 12:00", "bob", "9 Mar at 23:05")


async def test_a_wide_window_has_the_wall_beside_the_table(server):
    ann = await server.call("ann", "tripeaks", size=(160, 48))
    await ann.see("/ to talk")
    say(server.board, "bob", "Nice run")
    await ann.see("bob: Nice run")
    assert ann.find("Nice run")[0] > 120
    assert ann.find("Nice run")[1] < ann.find("/ to talk")[1]


async def test_a_guest_is_not_asked_to_talk_beside_the_table(server):
    guest = await server.call("guest", "tripeaks", size=(160, 48))
    await guest.see("Guests can only read.")
    assert "/ to talk" not in guest.text
