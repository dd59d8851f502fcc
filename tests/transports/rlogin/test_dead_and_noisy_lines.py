"""A BBS may keep its line open after its caller has gone, or pass on bytes that are no keys."""

import pytest

from carddoor.domain.accounts import boards
from tests.support.plain_callers import Plain, hello
from tests.support.players import who
from tests.support.terminals import eventually

NO_KEYS = {"0xFF": b"\xff" * 48_000, "window sizes": b"\xff\xffss\0\x18\0\x50\0\0\0\0" * 4000}


async def test_a_caller_who_calls_again_takes_the_place_of_their_own_dead_call(hub):
    hub.board.write(boards.edit, hub.bunker, nodes=2)
    dead, other = await hub.seated("[TB]alice"), await hub.seated("[TB]bob")
    await dead.press("\r", "22 left")
    assert "all nodes busy" in await hub.refusal(hello("x", "[TB]carol"))
    again = await hub.rlogin(hello("x", "[TB]alice", "xtrn=tripeaks/"))
    await again.see("22 left")
    await dead.see("called again")
    await dead.wait_closed()
    await eventually(lambda: who(hub) == [(2, "[TB]bob"), (3, "[TB]alice")])
    await other.press("\r", "22 left")


async def test_their_own_dead_call_does_not_make_the_whole_board_busy(start):
    server = await start("[ssh]\nmax_nodes = 1\n[rlogin]\nenabled = true", last_words=0)
    _, secret = server.board.write(boards.add, "The Bunker", "TB")
    for _ in range(2):
        caller = await Plain.dial(server, "rlogin", hello("x", f"[{secret}]al", "xtrn=tripeaks/"))
        await caller.see("23 left")
    await eventually(lambda: who(server) == [(2, "[TB]al")])


@pytest.mark.parametrize("flood", NO_KEYS)
@pytest.mark.parametrize("way", ["socket", "tunnel"])
async def test_bytes_that_are_no_keys_count_as_input(hub, way, flood):
    if way == "socket":
        caller = await hub.seated("[TB]alice")
    else:
        tunnel = await hub.connect("board:TB", password=hub.secret)
        caller = Plain(*await tunnel.open_connection("127.0.0.1", 513))
        caller.write(hello("alice", "[TB]alice", "xtrn=tripeaks"))
        await caller.see("23 left")
    caller.write(NO_KEYS[flood])
    await caller.see("too much input")
    await eventually(lambda: who(hub) == [])


async def test_they_count_before_the_terminal_is_known_too(hub, logged):
    caller = await hub.rlogin(hello("x", "[TB]alice") + NO_KEYS["0xFF"], answers=None)
    await logged("too much input")
    await caller.wait_closed()
