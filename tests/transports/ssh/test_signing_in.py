"""Whatever can be made can sign in, from the clients that people have, as the right person."""

import shlex
import struct
from hashlib import sha256

import asyncssh
import pytest
from asyncssh import kex
from asyncssh.packet import String
from asyncssh.public_key import decode_ssh_public_key

from carddoor.app.caller import Caller
from carddoor.domain.accounts import accounts, identities, keys, passwords, pending_keys
from carddoor.domain.accounts.keys import Key
from carddoor.domain.admin import administration
from carddoor.domain.presence.nodes import Origin
from carddoor.transports.ssh import algorithms
from tests.support.server import new_key
from tests.support.signing_in import FAILURE, GO_ON, SUCCESS, Stepwise, greeted, identity
from tests.support.terminals import ENTER, eventually


async def test_a_client_with_no_curve25519_connects(server):
    connection = await server.connect("guest", kex_algs=["diffie-hellman-group14-sha256"])
    assert (await connection.run("who")).stdout == "Nobody is on.\n"


async def test_the_server_starts_where_there_is_no_ml_kem(start, monkeypatch):
    built = [name for name in kex.get_kex_algs() if b"mlkem" not in name]
    for module in (algorithms, asyncssh.connection):
        monkeypatch.setattr(module, "get_kex_algs", lambda: built)
    assert await identity(await (await start()).connect("guest", kex_algs="curve*")) == "guest"


@pytest.mark.parametrize(("legacy", "reply"), [("true", SUCCESS), ("false", FAILURE)])
async def test_a_sha1_signature_is_for_legacy_clients(start, legacy, reply):
    server = await start(f"[ssh]\nlegacy_clients = {legacy}")
    key = server.keys["ann"] = asyncssh.generate_private_key("ssh-rsa", key_size=1024)
    server.board.write(keys.add, server.board.player("ann").id, Key.of(key))
    key.sig_algorithms = (b"ssh-rsa",)
    assert await (await Stepwise.open(server)).sign("ann", key).reply() == reply


async def test_a_fido_key_need_not_be_touched(server):
    inner, kind = new_key(), b"sk-ssh-ed25519@openssh.com"

    class Untouched:
        sig_algorithms = (kind,)
        public_data = String(kind) + String(inner.public_data[-32:]) + String("ssh:")

        def sign(self, data, algorithm):
            flags_and_counter = struct.pack("!BI", 0, 1)
            signed = sha256(b"ssh:").digest() + flags_and_counter + sha256(data).digest()
            return (
                String(kind) + String(inner.sign(signed, b"ssh-ed25519")[-64:]) + flags_and_counter
            )

    public = Key.of(decode_ssh_public_key(Untouched.public_data))
    server.board.write(keys.add, server.board.player("ann").id, public)
    caller = await Stepwise.open(server)
    assert await caller.sign("ann", Untouched()).reply() == SUCCESS
    assert await identity(caller) == "ann"


@pytest.mark.parametrize(
    ("handle", "password", "charset"),
    [
        ("דוד7", "סיסמה 123", "utf-8"),  # SASLprep wants a right-to-left word to end as one
        ("Ȼarl ẞ", "cards 🃏🂡", "utf-8"),  # newer than Unicode 3.2
        ("Zoë", "sésame ouvre", "cp437"),
    ],
)
async def test_any_name_and_password_sign_in_by_every_method(server, handle, password, charset):
    key = server.register(handle, password)
    login, secret = handle.encode(charset), password.encode(charset)
    by_key, by_password, by_prompt = [await Stepwise.open(server) for _ in range(3)]
    assert await by_prompt.interactive(login).reply() == GO_ON
    for caller in (
        by_key.sign(login, key),
        by_password.password(login, secret),
        by_prompt.answer(secret),
    ):
        assert await caller.reply() == SUCCESS
        assert await identity(caller) == handle


@pytest.mark.parametrize("handle", ["Ace - High", "-=[ZaP]=-", "O'Neil (50%) + $1"])
async def test_openssh_takes_the_command_to_come_back_with(server, handle):
    player = server.board.write(identities.enter, "bbs", "1", handle)
    server.board.write(accounts.set_password, player.id, passwords.hashed("open sesame"))
    told = Caller(Origin("ssh"), server=("host", 22)).command_to_return(handle)
    login = shlex.split(told.replace("@host", " host").replace(" -l ", " "))[1]
    caller = server.ssh(login, "text")
    await caller.see("Password")
    caller.send("open sesame" + ENTER)
    assert await eventually(lambda: greeted(caller.text), lambda: caller.text) == handle


async def test_a_pending_key_opens_only_its_own_login_name_and_is_bound_by_signing(server):
    board, laptop = server.board, new_key()
    ann, eve = board.player("ann").id, board.player("eve").id
    board.player("bob")
    for account_id in (ann, eve):  # anybody can offer anybody's public key
        board.write(pending_keys.add, account_id, Key.of(laptop))
    caller = await Stepwise.open(server)
    assert await caller.sign("bob", laptop).reply() == FAILURE
    assert await caller.offer("eve", laptop).reply() == GO_ON
    assert await caller.offer("eve", laptop, signer=new_key()).reply() == FAILURE
    assert await caller.password("eve", "").reply() == SUCCESS
    assert await identity(await server.connect("free", laptop)) == "a newcomer"
    assert board.read(keys.owner, laptop.get_fingerprint()) is None
    assert await identity(await server.connect("ann", laptop)) == "ann"
    assert board.read(keys.owner, laptop.get_fingerprint()) == ann
    assert await identity(await server.connect("eve", laptop)) == "ann"


async def test_a_locked_players_key_does_not_shut_out_a_shared_machine(server):
    shared, _ = server.register("owl"), server.register("hawk", "open sesame")
    server.board.write(administration.edit, server.board.player("owl").id, locked=True)
    assert await identity(await server.connect("hawk", shared, password="open sesame")) == "hawk"
