"""Nobody is refused for being new, and only proof makes a caller somebody."""

import subprocess

import asyncssh
import pytest

from carddoor.domain.accounts import accounts, keys
from carddoor.domain.admin import archive
from carddoor.domain.presence import roster
from carddoor.transports.ssh.signin import PASSWORD_PROMPT
from tests.support.server import new_key
from tests.support.signing_in import (
    CLOSED,
    FAILURE,
    GO_ON,
    NEWCOMER,
    SUCCESS,
    Stepwise,
    greeted,
    identity,
)
from tests.support.terminals import ENTER, TAB, Client, eventually

PROMPT = PASSWORD_PROMPT.strip()


async def whom(terminal):
    return await eventually(lambda: greeted(terminal.text), lambda: terminal.text)


def owner(server, key):
    return server.board.read(keys.owner, key.get_fingerprint())


@pytest.mark.parametrize("login", ["guest", "GUEST"])
async def test_a_guest_needs_no_authentication(server, login):
    caller = await Stepwise.open(server)
    assert await caller.request(login, "none").reply() == SUCCESS
    assert await identity(caller) == "guest"


@pytest.mark.parametrize("login", ["ann", "bob", "nobody", "root", ""])
async def test_a_registered_key_goes_straight_in_whatever_the_login_name(server, login):
    key, _ = server.register("ann"), server.register("bob")
    caller = await Stepwise.open(server)
    assert await caller.sign(login, key).reply() == SUCCESS
    assert await identity(caller) == "ann"


@pytest.mark.parametrize(
    ("login", "reply"), [("zoé", FAILURE), ("ZOE\u0301", FAILURE), ("zoe", SUCCESS)]
)
async def test_an_unknown_key_is_accepted_only_for_a_name_that_is_nobodys(server, login, reply):
    server.register("Zoé")
    assert await (await Stepwise.open(server)).sign(login, new_key()).reply() == reply


@pytest.mark.parametrize("count", [7, 20])
async def test_the_right_key_may_be_the_last_in_the_agent(server, tmp_path_factory, count):
    ring = [*(new_key() for _ in range(count - 1)), server.register("ann")]
    socket = tmp_path_factory.mktemp("a") / "s"  # the path of a socket must be short
    server.run(["ssh-agent", "-D", "-a", socket])
    await eventually(socket.exists)
    files = [server.key_file(key) for key in ring]
    subprocess.run(["ssh-add", "-q", *files], env={"SSH_AUTH_SOCK": socket}, check=True)
    caller = server.ssh("ann", "text", options=[f"IdentityAgent={socket}", "BatchMode=yes"])
    assert await whom(caller) == "ann"


async def test_with_no_key_a_free_name_is_let_in_without_a_question(server):
    caller = server.ssh("nightowl", "text")
    assert await whom(caller) == NEWCOMER
    assert PROMPT not in caller.text


@pytest.mark.parametrize(("typed", "expected"), [("sésame ouvre", "ann"), ("", NEWCOMER)])
@pytest.mark.parametrize(
    ("method", "prompt"), [("keyboard-interactive", PROMPT), ("password", "password:")]
)
async def test_a_handle_is_asked_for_its_password(server, method, prompt, typed, expected):
    server.register("ann", "sésame ouvre")
    options = [f"PreferredAuthentications=publickey,{method}", "LogLevel=info"]
    caller = server.ssh("ann", "text", key=new_key(), options=options)
    await caller.see(prompt)
    caller.send("not the one" + ENTER)
    await eventually(lambda: caller.text.count(prompt) == 2, lambda: caller.text)
    assert ("do not match" in caller.text) == (method == "keyboard-interactive")
    caller.send(typed + ENTER)
    assert await whom(caller) == expected


async def test_a_bbs_terminal_may_send_any_password_for_a_free_name(server):
    caller = await Stepwise.open(server)
    assert await caller.password("nightowl", "whatever").reply() == SUCCESS
    assert await identity(caller) == NEWCOMER


async def test_no_password_opens_an_account_that_has_none(server):
    server.register("ann")
    assert await (await Stepwise.open(server)).password("ann", "anything").reply() == FAILURE


async def test_a_key_offered_without_signing_makes_the_caller_nobody(server):
    key = server.register("ann")
    caller = await Stepwise.open(server)
    assert await caller.offer("nightowl", key).reply() == GO_ON
    assert await caller.interactive("nightowl").reply() == SUCCESS
    assert await identity(caller) == NEWCOMER


async def test_a_strangers_key_that_never_signed_is_not_bound_on_signing_up(server):
    offered, signed = new_key(), new_key()
    caller = await Stepwise.open(server)
    assert await caller.offer("nightowl", offered).reply() == GO_ON
    assert await caller.sign("nightowl", signed).reply() == SUCCESS
    client = await Client.open(caller, "tripeaks")
    await client.see("nightowl_")
    await client.press(ENTER, "23 left")
    assert owner(server, signed) == server.board.player("nightowl").id
    assert owner(server, offered) is None


@pytest.mark.slow
@pytest.mark.parametrize("waits", [True, False], ids=["in turn", "all at once"])
async def test_no_order_of_keys_passwords_and_names_lets_a_caller_in_as_another(server, waits):
    anns, own, unknown = server.register("ann", "ann's secret"), server.register("eve"), new_key()
    feints = {
        "offer her key": lambda caller: caller.offer("ann", anns),
        "offer it under a free name": lambda caller: caller.offer("free", anns),
        "forge her signature": lambda caller: caller.offer("ann", anns, signer=own),
        "guess": lambda caller: caller.password("ann", "a guess"),
        "be asked for her password": lambda caller: caller.interactive("ann"),
    }
    entries = [
        ("guest", lambda caller: caller.offer("guest", anns)),
        ("eve", lambda caller: caller.sign("ann", own)),
        (NEWCOMER, lambda caller: caller.sign("free", unknown)),
        (NEWCOMER, lambda caller: caller.interactive("free")),
        (NEWCOMER, lambda caller: caller.password("ann", "")),
        (NEWCOMER, lambda caller: caller.password("free", "ann's secret")),
    ]
    for order in [*([name] for name in feints), list(feints), list(reversed(feints))]:
        for expected, enter in entries:
            caller = await Stepwise.open(server)
            for name in order:
                feints[name](caller)
                assert not waits or await caller.reply() in (GO_ON, FAILURE)
            enter(caller)
            while (reply := await caller.reply()) != SUCCESS:
                assert reply != CLOSED
            assert await identity(caller) == expected, order


async def test_a_right_password_that_is_overtaken_lets_nobody_in_as_its_owner(server):
    server.register("ann", "ann's secret")
    caller = await Stepwise.open(server)
    assert await caller.password("ann", "ann's secret").interactive("free").reply() == SUCCESS
    assert await identity(caller) == NEWCOMER


async def test_a_certificate_for_a_registered_key_proves_nothing(server):
    key = server.register("ann")
    certificate = key.generate_user_certificate(own := new_key(), "ann", principals=["ann"])
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("ann", (own, certificate), preferred_auth="publickey")


@pytest.mark.parametrize(("login", "why"), [("root", "is reserved"), ("a/b", "cannot hold")])
async def test_a_login_name_that_cannot_be_a_handle_asks_for_another(server, login, why):
    client = await Client.open(await server.connect(login, key := new_key()), "tripeaks")
    await client.see(why)
    await client.press("Night Owl" + ENTER, "23 left", "-l 'Night Owl' localhost")
    assert owner(server, key) == server.board.player("night owl").id


async def test_a_newcomer_with_no_key_sets_a_password_and_comes_back_with_it(server):
    client = await Client.open(await server.connect("nightowl", password=""), "tripeaks")
    await client.see("nightowl_")
    await client.press(ENTER + "open sesame\ropen sesame\r", "23 left", "nightowl@localhost")
    assert await identity(await server.connect("NightOwl", password="open sesame")) == "nightowl"
    assert server.board.read(accounts.password_hash, "nightowl")[1].startswith("$argon2id$")


async def test_i_have_an_account_binds_the_new_laptops_key(server):
    server.register("ann", "open sesame")
    client = await Client.open(await server.connect("new", key := new_key()), "tripeaks")
    await client.see("I have an account")
    assert "reserved" not in client.text
    await client.press(TAB + "ann\rnot the one\r", "do not match")
    assert owner(server, key) is None
    await client.press("open sesame\r", "23 left")
    assert await identity(await server.connect("laptop", key)) == "ann"


@pytest.mark.parametrize("password", ["open sesame", ""], ids=["at the prompt", "on the screen"])
async def test_a_new_laptop_under_ones_handle_is_offered_a_place_for_its_key(server, password):
    server.register("ann", "open sesame")
    connection = await server.connect("ann", key := new_key(), password=password)
    client = await Client.open(connection, "tripeaks")
    if not password:
        await client.see("I have an account")
        client.send(TAB + "ann\ropen sesame\r")
    await client.see("Remember this machine's key?")
    await client.press("y", "23 left", f"Next time: ssh -p {server.port} ann@localhost")
    assert owner(server, key) is None
    assert await whom(server.ssh("ann", "text", key=key, options=["BatchMode=yes"])) == "ann"
    assert owner(server, key) == server.board.player("ann").id


async def test_a_key_is_remembered_only_if_asked_and_text_mode_reads_no_line_for_it(server):
    server.register("ann", "open sesame")
    connection = await server.connect("ann", key := new_key(), password="open sesame")
    screen = await Client.open(connection, "tripeaks")
    await screen.see("Remember this machine's key?")
    await screen.press("n", "23 left")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("ann", key)
    said = (await connection.run("text", input="a\nm\nq\n")).stdout
    assert "type A at the main menu, then M" in said
    assert "Remembered." in said
    assert await identity(await server.connect("ann", key)) == "ann"


async def test_a_shared_machine_is_asked_who_is_playing(server):
    shared, _ = server.register("owl"), server.register("hawk", "open sesame")
    connection = await server.connect("HAWK", shared)
    for keys_typed, who_plays in (("g", "owl"), ("pnot it\ropen sesame\r", "hawk")):
        client = await Client.open(connection)
        await client.press(" ", "Go on as owl", "Give hawk's password")
        await client.press(keys_typed, "Q goodbye", who_plays)
        assert server.board.read(roster.who)[-1].user == who_plays
    assert owner(server, shared) == server.board.player("owl").id
    table = await Client.open(await server.connect("hawk", shared), "tripeaks")
    await table.see("Go on as owl")
    assert server.board.read(archive.count) == 0
    await table.press("popen sesame\r", "23 left", "hawk")


async def test_in_text_mode_a_shared_machine_is_told_and_not_asked(server):
    shared, _ = server.register("owl"), server.register("hawk", "open sesame")
    server.board.write(accounts.set_preferences, server.board.player("owl").id, {"text_mode": True})
    client = await Client.open(await server.connect("hawk", shared))
    await client.see("Hello, owl.", "To sign in as hawk, type A at the main menu, then S", "Menu")
    await client.press("a\rs\ropen sesame\r", "Welcome!")
    assert [each.user for each in server.board.read(roster.who)] == ["hawk"]


async def test_other_keys_in_the_agent_earn_no_advice(server):
    ring = [new_key(), server.register("ann")]
    client = await Client.open(await server.connect("ann", client_keys=ring), "tripeaks")
    await client.see("23 left")
    assert "key" not in client.text
