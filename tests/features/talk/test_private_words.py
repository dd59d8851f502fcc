"""What is meant for one player reaches nobody else, and nothing reaches one who ignores it."""

import pytest

from carddoor.domain import notices
from carddoor.domain.admin import administration
from carddoor.features.company import news
from carddoor.features.matches.duels import lists
from carddoor.features.talk import addressing, ignoring, messages, wall
from carddoor.features.talk.addressing import Aim, Held
from tests.features.talk.test_talk import AT_THE_TABLE, at_the_wall, on_the_wall
from tests.support.duels import seek
from tests.support.terminals import ENTER, eventually
from tests.support.writing import SAMPLES, drawn


def enter(board, typed, at_table):
    """At a table the slash that opened the line is not part of it."""
    typed = typed.removeprefix("/") if at_table else typed
    reading = addressing.read(typed, Aim(), at_table=at_table)
    return board.write(addressing.deliver, board.player("ann").id, typed, reading)


def inbox(board, handle):
    return [line.text for line in board.read(messages.waiting_for, board.player(handle))]


def write(board, sender, text):
    board.write(messages.send, board.player(sender).id, "ann", text)


@pytest.mark.parametrize("at_table", [True, False])
def test_the_usual_aliases_are_private(board, at_table):
    board.player("bob")
    openings = ["/w ", "/PM ", "/dm ", "/tell ", "/whisper ", "/msg\u3000", "／ｍｓｇ\xa0", "/ m "]
    for opening in openings:
        enter(board, f"{opening}bob\u3000hi", at_table)
    assert (inbox(board, "bob"), on_the_wall(board)) == (["hi"] * len(openings), [])


@pytest.mark.parametrize("at_table", [True, False])
def test_a_line_that_looks_private_is_held(board, at_table):
    for handle in ("bob", "Night", "Night Owl"):
        board.player(handle)
    for typed in [
        *("/mgs bob hi", "/mgs bbo hi", "/msgbob hi", "/pmbob hi", "/w:bob hi", "/w bbo hi"),
        *("/wisper bob hi", "/tel Night Owl hi", "/dn @bob hi", "/e bob hi", "/ingore bob"),
        *("\\msg bob hi", ".w bob hi", "oops/msg bob hi", "/r hi", "/w bob", "/msg Night Owl hi"),
    ]:
        with pytest.raises(Held):
            enter(board, typed, at_table)
    assert on_the_wall(board) == inbox(board, "bob") == inbox(board, "Night") == []


@pytest.mark.parametrize("at_table", [True, False])
def test_ordinary_talk_is_public(board, at_table):
    board.player("bob")
    said = ["hello bob", "ty bob", "well bob, gg", "bob: nice run", "send help", "\\o/", "1/2 way"]
    for typed in [*said, "/wall tell bob I won"]:
        enter(board, typed, at_table)
    assert [text for _, text in on_the_wall(board)] == [*said, "tell bob I won"]


async def test_a_held_line_stays_in_the_field_with_the_reason(server):
    board = server.board
    board.player("bob")
    for command, table in zip(("tripeaks", "text tripeaks"), AT_THE_TABLE.values(), strict=True):
        ann = await server.call("ann", command)
        await ann.see(table)
        await ann.press(f"/mgs bob hi{ENTER}", "looks meant for one player", "mgs bob hi")
        await ann.press(f"{ENTER}\x01\x1b[C\x1b[3~\x1b[Cg{ENTER}", "bob will get it")
    assert (inbox(board, "bob"), on_the_wall(board)) == (["hi", "hi"], [])
    assert server.games()[0].moves == ""


async def test_after_a_message_lines_answer_it_until_the_player_turns_back(server, call):
    board = server.board
    ann = await call(server, "ann", "tripeaks")
    await ann.see(**AT_THE_TABLE)
    write(board, "bob", "Your number?")
    await ann.see("Your number? (/r replies)")
    await ann.press("/")
    await ann.see(screen="To bob", text="To bob alone. Say:")
    await ann.press("555", screen=[ENTER])
    await ann.press("/0123", screen=[ENTER])
    await ann.press("/wall Good game", screen=[ENTER])
    await ann.press("/all of you", screen=[ENTER])
    await ann.press("/r bye", screen=[ENTER])
    await eventually(lambda: inbox(board, "bob") == ["555", "0123", "bye"])
    assert on_the_wall(board) == [("ann", "Good game"), ("ann", "all of you")]


@pytest.mark.parametrize("command", ["tripeaks", "text tripeaks"])
async def test_a_message_does_not_take_over_a_line_that_was_begun(server, command):
    board, ann = server.board, await server.call("ann", command)
    await ann.see("23")
    write(board, "bob", "first")
    await ann.see("first")
    await ann.press("/for bob", "for bob")
    write(board, "cy", "second")
    await ann.see("second")
    await ann.press(f" only{ENTER}/r for cy{ENTER}", "cy will get it")
    assert (inbox(board, "bob"), inbox(board, "cy")) == (["for bob only"], ["for cy"])


async def test_the_line_at_the_wall_turns_to_a_sender(server, call):
    ann = await at_the_wall(call, server, "ann")
    write(server.board, "bob", "psst")
    await ann.see("To bob", "/r replies")
    await ann.press("yes?", screen=[ENTER])
    await eventually(lambda: inbox(server.board, "bob") == ["yes?"])
    assert on_the_wall(server.board) == []


async def test_one_who_goes_to_the_wall_to_answer_a_message_answers_it(server, call):
    ann = await call(server, "ann")
    write(server.board, "bob", "psst")
    await ann.see("/r replies, at the wall or a table")
    await ann.press("c")
    await ann.see("To bob")
    await ann.press("yes?", screen=[ENTER])
    await eventually(lambda: inbox(server.board, "bob") == ["yes?"])


@pytest.mark.slow
async def test_say_keeps_private_words_off_the_wall_and_any_script_whole(start):
    server = await start()
    server.board.player("bob")
    ann = await server.connect("ann", server.register("ann"))
    assert (await ann.run("say /w bob hi")).stdout == "Sent to bob.\n"
    for typed in ("/mgs bob hi", "/r hi", "/ignore bob", "msg bob hi", "\u200b\u3000"):
        assert (await ann.run(f"say {typed}")).exit_status == 1
    for text in SAMPLES:
        await ann.run(f"say {text}")
    assert [text for _, text in on_the_wall(server.board)] == SAMPLES
    listed = (await ann.run("wall")).stdout.splitlines()
    assert [line.partition("ann: ")[2] for line in listed] == SAMPLES


async def test_a_line_in_any_script_is_typed_stored_and_shown_whole(server, call):
    bob, ann = await at_the_wall(call, server, "bob"), await at_the_wall(call, server, "ann")
    for text in SAMPLES:
        await ann.press(text, screen=[ENTER])
        await eventually(lambda text=text: drawn(text) in drawn(bob.client.output.decode()))
    assert [line.text for line in server.board.read(wall.latest)] == SAMPLES


@pytest.mark.parametrize("flag", ["muted", "locked"])
def test_waiting_messages_are_withheld_while_their_sender_is_silenced(board, flag):
    board.player("ann")
    write(board, "bob", "rude")
    board.write(administration.edit, board.player("bob").id, **{flag: True})
    assert inbox(board, "ann") == []
    board.write(administration.edit, board.player("bob").id, **{flag: False})
    assert inbox(board, "ann") == ["rude"]


@pytest.mark.parametrize("live", [True, False])
def test_no_offer_of_an_ignored_player_reaches_one_who_ignores_them(board, live):
    ann, bob = board.call("ann"), board.call("bob")
    own, other = ann.player.id, bob.player.id
    board.write(ignoring.change, own, other, True)
    seek(board, bob, "ann", live)
    assert [
        word for word in board.read(notices.since, 0) if word.kind == notices.Kind.PERSONAL
    ] == []
    assert board.read(lists.on_offer, own) == board.read(lists.latest, own) == []
    assert board.read(news.since, own, None) == []
    seek(board, ann, None, live)
    assert board.read(lists.on_offer, other) == []
    board.write(ignoring.change, own, other, False)
    assert len(board.read(lists.on_offer, own)) == len(board.read(lists.on_offer, other)) == 1


async def test_an_ignored_player_cannot_watch_and_their_wins_are_no_news(server):
    board = server.board
    bob = board.player("bob").id
    board.write(ignoring.change, board.player("ann").id, bob, True)
    ann = await server.call("ann", "text tripeaks")
    await ann.see("Move:")
    board.write(notices.post, notices.Kind.NEWS, "bob won", account_id=bob)
    board.write(notices.post, notices.Kind.MESSAGE, "that is all")
    await ann.see("that is all")
    assert b"bob won" not in ann.output
    watcher = await server.call("bob", "text")
    await watcher.press(f"w{ENTER}1{ENTER}", "ann prefers not to be watched")


async def test_ignoring_holds_on_every_call_of_the_player(server):
    board, bob = server.board, server.board.player("bob").id
    ann = await server.call("ann", "text tripeaks")
    await ann.see("Move:")
    board.write(ignoring.change, board.player("ann").id, bob, True)
    await eventually(lambda: server.dispatcher.crowd.where(lambda each: each.preferences.ignoring))
    write(board, "bob", "from a bore")
    write(board, "cy", "from a friend")
    await ann.see("from a friend")
    assert b"bore" not in ann.output
