"""RLogin inside SSH, as ENiGMA's door_party module sends it."""

import socket

import asyncssh
import pytest

from carddoor.domain.accounts import boards
from carddoor.domain.admin import administration
from carddoor.terminal.pacing import Pacing
from tests.support.plain_callers import CP437_ANSWERS, Plain, hello
from tests.support.players import who
from tests.support.server import new_key
from tests.support.signing_in import FAILURE, GO_ON, Stepwise
from tests.support.terminals import CTRL_C, eventually


async def through(tunnel, second, to=("127.0.0.1", 513)):
    caller = Plain(*await tunnel.open_connection(*to))
    caller.write(hello("alice", second, "xtrn=tripeaks"))
    return caller


async def test_a_call_ends_here_whatever_address_it_names_and_needs_no_listener(start):
    server = await start(last_words=0)
    _, secret = server.board.write(boards.add, "The Bunker", "TB")
    tunnel = await server.connect("board:tb", password=secret)
    with socket.create_server(("127.0.0.1", 0)) as named:
        alice = await through(tunnel, "[TB]alice", named.getsockname())
        bob = await through(tunnel, f"[{secret}]bob", named.getsockname())
        await alice.see("23 left")
        await bob.see("23 left")
        named.setblocking(False)
        with pytest.raises(BlockingIOError):
            named.accept()
    await alice.press("\r", "22 left")
    await alice.press(CTRL_C, "Goodbye")
    assert (await alice.wait_closed()).startswith(b"\0")
    await eventually(lambda: [name for _, name in who(server)] == ["[TB]bob"])
    tunnel.abort()
    await eventually(lambda: who(server) == [])


async def test_a_boards_sign_in_can_do_nothing_else(hub):
    _, coves = hub.board.write(boards.add, "Cove", "CV", hub.bunker.networks)
    tunnel = await hub.connect("board:TB", password=hub.secret, source="127.0.0.7")
    for bracket in ("CV", coves):
        assert b"this tunnel" in await (await through(tunnel, f"[{bracket}]al")).wait_closed()
    with pytest.raises(asyncssh.ChannelOpenError):
        await tunnel.run("who")
    with pytest.raises(asyncssh.ChannelListenError):
        await tunnel.forward_remote_port("127.0.0.1", 0, "127.0.0.1", hub.port)
    hub.board.write(boards.new_secret, hub.bunker.id)
    assert b"this tunnel" in await (await through(tunnel, "[TB]al")).wait_closed()
    assert hub.board.read(boards.callers, hub.bunker) == 0


async def test_only_its_own_secret_signs_a_board_in_and_guesses_are_penalised(hub, logged):
    _, coves = hub.board.write(boards.add, "Cove", "CV")
    caller = await Stepwise.open(hub)
    assert await caller.sign("board:TB", new_key()).reply() == FAILURE
    assert await caller.interactive("board:TB").reply() == GO_ON
    assert await caller.answer("").reply() == FAILURE
    for login, secret in (("board:TB", coves), ("board:XX", "guess"), ("board:TB", hub.secret)):
        assert await caller.password(login, secret).reply() == FAILURE
    assert b"Try again in 5 seconds" in caller.last_words
    await logged("Even a right secret from 127.0.0.1 is refused for 5 seconds")


async def test_the_log_says_which_board_was_refused_and_why_but_no_secret(hub, logged, caplog):
    _, coves = hub.board.write(boards.add, "Cove", "CV")
    hub.board.write(administration.remove_board, hub.board.write(boards.add, "Old", "OLD")[0])
    faults = {
        ("board:TB", "hunter2"): '"The Bunker" [TB] sent a secret that is mistyped',
        ("board:TB", coves): '"The Bunker" [TB] sent the secret of "Cove" [CV]',
        ("board:TB", f"[{hub.secret}]"): "brackets around it",
        ("board:XX", hub.secret): "no board has the tag [XX]",
        ("board:old", "hunter2"): "[old] has been removed",
        (f"board:{hub.secret}", "hunter2"): "is not a tag",
    }
    for number, ((login, secret), fault) in enumerate(faults.items(), 20):
        with pytest.raises(asyncssh.PermissionDenied):
            await hub.connect(login, password=secret, source=f"127.0.0.{number}")
        await logged(fault)
    with pytest.raises(asyncssh.ChannelOpenError):
        await through(await hub.connect("TB", password=hub.secret), "[TB]al")
    await logged("its login is not board:TAG")
    await hub.refusal(hello("x", "[TB]al"), "127.0.0.8")
    await logged('"The Bunker" [TB] sent its tag from an address that is not listed')
    ours = " ".join(each.getMessage() for each in caplog.records if "carddoor" in each.name)
    assert not any(secret in ours for secret in (hub.secret, coves, "hunter2"))


@pytest.mark.parametrize("limits", [{"spare_for_board": 1}])
async def test_a_boards_nodes_bound_its_tunnels_and_its_address_does_not(hub):
    hub.board.write(boards.edit, hub.bunker, nodes=4)
    for number in range(4):
        tunnel = await hub.connect("board:TB", password=hub.secret)
        await (await through(tunnel, f"[TB]caller{number}")).see("23 left")
    assert b"all nodes busy" in await (await through(tunnel, "[TB]late")).wait_closed()
    for _ in range(4):
        await tunnel.open_connection("127.0.0.1", 513)
    with pytest.raises(asyncssh.ChannelOpenError):
        await tunnel.open_connection("127.0.0.1", 513)


async def test_openssh_makes_the_tunnel_as_the_recipe_says(hub, tmp_path):
    (askpass := tmp_path / "secret").write_text(f"#!/bin/sh\necho {hub.secret}\n")
    askpass.chmod(0o700)
    ssh, *rest = hub.ssh_command("board:TB", options=["PubkeyAuthentication=no"])
    env = {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}
    caller = hub.run([ssh, "-W", "127.0.0.1:513", *rest], env=env)
    caller.write(hello("alice", "[TB]alice", "xterm/38400") + b"\n")
    await eventually(lambda: who(hub) == [(1, "[TB]alice")], lambda: caller.output)


@pytest.mark.parametrize("limits", [{"unsent": 20_000, "pacing": Pacing(redraw_gap=0)}])
async def test_a_caller_who_stops_reading_is_dropped_and_the_tunnel_goes_on(hub):
    tunnel = await hub.connect("board:TB", password=hub.secret)
    await (bystander := await through(tunnel, "[TB]bob")).see("23 left")
    _, deaf = await tunnel.open_connection("127.0.0.1", 513, window=2048)
    deaf.channel.pause_reading()
    deaf.write(hello("x", "[TB]deaf", "xtrn=tripeaks") + CP437_ANSWERS)
    await eventually(lambda: len(who(hub)) == 2)
    await eventually(lambda: deaf.channel.is_closing() or deaf.write(b"\x0c"))
    await eventually(lambda: len(who(hub)) == 1)
    await bystander.press("\r", "22 left")
