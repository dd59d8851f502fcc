"""RLogin, with the hellos that BBS packages send, byte for byte."""

import asyncio
import logging
from ipaddress import ip_network

import pytest

from carddoor.domain.accounts import accounts, bans, boards, identities
from carddoor.domain.admin import administration, members
from carddoor.domain.presence import nodes, roster
from tests.support.plain_callers import UTF8_ANSWERS, hello
from tests.support.players import who
from tests.support.terminals import CTRL_C, eventually

ELSEWHERE = "127.0.0.8"


def session(hub):
    return list(hub.dispatcher.calls)[-1].session


async def test_each_package_reaches_the_same_account(hub):
    secret = hub.secret.encode()
    hellos = {
        b"\0alice\0[TB]alice\0xterm\0": "127.0.0.7",  # ENiGMA's door_party
        b"\0ALICE\0[tb]ALICE\0ansi\0": "127.0.0.7",
        b"\0Alice\0[" + secret + b"]Alice\0ansi-bbs/115200\0": ELSEWHERE,  # Synchronet, with -s
        b"\0hunter2\0[" + secret + b"] alice \0ansi/38400\0": ELSEWHERE,
    }
    for sent, source in hellos.items():
        caller = await hub.rlogin(sent, source)
        await eventually(lambda: who(hub) == [(1, "[TB]alice")], lambda: who(hub))
        assert hub.board.read(roster.who)[0].origin == nodes.Origin("rlogin", source, "The Bunker")
        caller.send(CTRL_C)
        assert (await caller.wait_closed()).startswith(b"\0")
        assert b"\xff" not in caller.output
        await eventually(lambda: who(hub) == [])


async def test_goldmine_alters_names_so_its_board_must_accept_that(hub, logged):
    goldmine = b"\0alice\0[TB]alice\0/\0"  # as sent for alice, and for alice* too
    said = await hub.refusal(goldmine)
    assert "door_party" in said
    assert len(said) <= 82
    await logged('"The Bunker" [TB] uses goldmine')
    assert hub.board.read(boards.callers, hub.bunker) == 0
    hub.board.write(boards.edit, hub.bunker, accept_altered_names=True)
    await hub.rlogin(goldmine)
    await eventually(lambda: who(hub) == [(1, "[TB]alice")])


async def test_xtrn_goes_to_the_table_and_nothing_but_keys_is_played(hub):
    caller = await hub.rlogin(b"")
    for byte in b"\0Zo\x89\0[TB]Zo\x89\0xtrn=TriPeaks/\0\r\0":  # with a key typed ahead
        caller.write(bytes([byte]))
        await asyncio.sleep(0)
    await caller.see("22 left", "[TB]Zoë")
    caller.write(b"\xff\xffss\0\x1e\0\x64\0\r\0\r\r\0")
    await hub.saved(["d", "d"])
    assert session(hub).connection.size == (100, 30)


async def test_the_terminal_is_asked_for_its_size_and_character_set(hub):
    sent = hello("al", "[TB]al", "xtrn=tripeaks/")
    answers = UTF8_ANSWERS.replace(b"24;80", b"37;132")
    caller = await hub.rlogin(sent, answers=answers, charset="utf8", size=(132, 37))
    await caller.see("23 left", "♥")
    connection = session(hub).connection
    assert (connection.size, connection.profile.charset) == ((132, 37), "utf8")
    await (await hub.rlogin(hello("bo", "[TB]bo", "xterm/9600"))).see("Card Door")
    assert session(hub).connection.profile.charset == "cp437"  # whatever it calls itself


@pytest.mark.parametrize("limits", [{"terminal_answer": 0.05}])
async def test_when_nothing_answers_the_caller_is_asked(hub):
    caller = await hub.rlogin(hello("al", "[TB]al", "xtrn=tripeaks/"), answers=None)
    await caller.see("Can your terminal show ANSI")
    await caller.press(b"\x1b[24;80R\x1b[1;4Ry", "23 left")
    connection = session(hub).connection
    assert (connection.size, connection.profile.charset) == ((80, 24), "cp437")


async def test_anything_else_is_told_what_to_set_and_is_never_repeated(hub, caplog):
    caplog.set_level(logging.DEBUG)
    refused = {
        b"\0hunter2\0alice\0syncterm/115200\0": "[SECRET]alias",  # SyncTERM, or Synchronet's -p
        b"\0alice\0Alice Hunter2\0ansi/38400\0": "[SECRET]alias",
        b"\0alice\0[hunter2]alice\0/\0": "your board's secret",
        b"\0hunter2\0[TB]\0/\0": "alias after the bracket",
        b"\0alice\0[TB]alice\0xtrn=hunter2/\0": "to tripeaks|backhouse",
        b"GET /hunter2 HTTP/1.1\r\n": "not RLogin",
        b"\0" + b"hunter2" * 200: "too long",
    }
    for sent, advice in refused.items():
        said = await hub.refusal(sent)
        assert said.startswith("\0Sysop: set ")
        assert advice in said
        assert said.count("\n") == 1
        assert len(said) <= 82
        assert "hunter2" not in (said + caplog.text).lower()
    assert "listed address" in await hub.refusal(hello("alice", "[TB]alice"), ELSEWHERE)
    assert hub.board.read(boards.callers, hub.bunker) == 0


async def test_the_first_name_is_the_alias_only_where_the_board_says_so(hub):
    _, secret = hub.board.write(boards.add, "Cove", "CV", alias_first=True)
    await hub.seated(f"[{secret}]Alice Liddell", first="alice")
    assert who(hub) == [(1, "[CV]alice")]
    assert "first (client) name" in await hub.refusal(hello("", f"[{secret}]alice"))


async def test_a_caller_never_lands_in_anothers_account(hub):
    board = hub.board
    others = [board.player("alice"), board.write(identities.enter, "TB", "alice", "[TB]alice")]
    others.append(board.write(identities.enter, "Member 1 [TB]", "alice", "alice"))
    _, coves = board.write(boards.add, "Cove", "CV")
    first = await hub.seated("[TB]alice")
    await hub.seated(f"[{coves}]alice")
    await first.press("\r", "22 left")
    await hub.saved(["d"], 0)

    board.write(administration.remove_board, hub.bunker)
    await first.see("no longer a member")
    await first.wait_closed()
    for bracket in ("TB", hub.secret):
        assert "Sysop: set" in await hub.refusal(hello("x", f"[{bracket}]alice"))
    _, secret = board.write(boards.add, "The Bunker", "TB")
    await hub.seated(f"[{secret}]alice")

    names = ["[TB]alice (2)", "[CV]alice", "[TB]alice (3)"]
    assert [game.user for game in hub.games()] == names
    assert not {board.read(accounts.find, name).id for name in names} & {each.id for each in others}


async def test_guessing_at_a_secret_is_penalised_and_stops_no_listed_board(hub):
    for _ in range(3):
        await hub.refusal(hello("x", "[guess]x"))
    assert "Try again in 5 seconds" in await hub.refusal(hello("x", f"[{hub.secret}]x"))
    await hub.seated("[TB]alice")
    await hub.seated(f"[{hub.secret}]bob", ELSEWHERE)


async def test_a_boards_nodes_stand_in_for_the_limit_on_an_address(hub):
    hub.board.write(boards.edit, hub.bunker, nodes=5)
    callers = [await hub.seated(f"[TB]caller{number}") for number in range(5)]
    assert "all nodes busy for your board" in await hub.refusal(hello("x", "[TB]late"))
    assert hub.board.read(members.neighbours, hub.board.player("[TB]caller0").id) == {}
    callers[0].abort()
    await eventually(lambda: len(who(hub)) == 4)
    await hub.seated("[TB]late")


async def test_a_flood_and_a_ban_each_end_the_call(hub):
    flooder, banned = await hub.seated("[TB]al"), await hub.seated("[TB]bo")
    flooder.write(b"z" * 50_000)
    await flooder.see("too much input")
    hub.board.write(bans.add, ip_network("127.0.0.7"), "", None)
    await banned.wait_closed()
    await eventually(lambda: who(hub) == [])


@pytest.mark.parametrize("limits", [{"login_time": 2}])
async def test_a_slow_hello_takes_no_node_and_only_so_many_may_wait(hub, logged):
    slow = [await hub.rlogin(b"\0ali") for _ in range(4)]
    await logged("over [ssh] connections_per_address")
    assert [await each.wait_closed() for each in slow] == [b""] * 4
    await logged("it took too long to sign in")


@pytest.mark.parametrize("limits", [{"last_words": 2}])
async def test_last_words_stay_until_a_key_since_the_bbs_will_clear_them(hub):
    caller = await hub.rlogin(hello("alice", "alice"))
    await caller.see("Sysop: set")
    await hub.seated("[TB]bob")
    assert not caller.has_ended
    await eventually(lambda: caller.write(b" ") or caller.has_ended)


async def test_the_real_rlogin_plays_a_move(hub):
    argv = ["rlogin", "-8", "-p", hub.ports["rlogin"], "-l", f"[{hub.secret}]alice", "127.0.0.1"]
    caller = hub.run(argv)
    await eventually(lambda: b"\x1b[6n" in caller.output, lambda: caller.output)
    caller.write(UTF8_ANSWERS)
    await eventually(lambda: who(hub) == [(1, "[TB]alice")])
    await caller.press(" ", "Q goodbye")
    await caller.press("t", "TriPeaks")
    await caller.press("n\r", "22 left")
    await caller.press(CTRL_C, "Goodbye")
    assert await caller.exit_status() == 0


async def test_it_is_off_unless_asked_for(server):
    assert list(server.ports) == ["ssh"]
