import asyncssh
import pytest

from carddoor.domain.accounts import accounts, keys, passwords
from carddoor.domain.accounts.keys import Key
from carddoor.games.backhouse.spec import BACKHOUSE


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def test_one_enter_signs_up_a_newcomer_with_a_key_and_carries_on(board, dial):
    key = Key.of(new_key())
    phone = await dial(is_guest=False, login="nightowl", new_key=key, game=BACKHOUSE)
    assert 'Press Enter to join as "nightowl"' in phone.greeting
    assert (await phone.type("")).startswith(
        "Welcome! Come back with: ssh -p 2222 nightowl@cards.example\nBack-house, for points."
    )
    assert board.read(keys.owner, key.fingerprint) == board.player("nightowl").id


async def test_a_newcomer_without_a_key_chooses_a_handle_and_a_password(board, dial):
    board.player("taken")
    phone = await dial(is_guest=False, login="root", terminal="dumb")
    assert "Type the handle" in phone.greeting
    assert "Type the handle" in await phone.type("")
    assert '"taken" is taken.' in await phone.type("first try", "TAKEN")
    assert "first try" not in await phone.type("")
    assert "Choose a password" in await phone.type("nightowl", "")
    assert "6 to 128 characters" in await phone.type("short")
    assert "Those two differ." in await phone.type("open sesame", "open sesamy")
    assert "Main menu." in await phone.type("open sesame", "open sesame")
    assert "sesam" not in phone.heard
    assert passwords.matches(board.read(accounts.password_hash, "nightowl")[1], "open sesame")


async def test_signing_in_binds_the_new_key(board, dial):
    player = board.write(accounts.create, "nightowl", passwords.hashed("open sesame"))
    key = Key.of(new_key())
    phone = await dial(is_guest=False, login="laptop", new_key=key)
    assert "cannot hide what you type" in await phone.type("i", "NightOwl")
    assert "do not match" in await phone.type("wrong one")
    assert "10 games left today" in await phone.type("i", "nightowl", "open sesame")
    assert board.read(keys.owner, key.fingerprint) == player.id


async def test_a_newcomer_may_be_a_guest_and_join_later(dial):
    phone = await dial(is_guest=False, login="nightowl", new_key=Key.of(new_key()))
    assert "Practice, as a guest." in await phone.type("g")
    assert not phone.call.session.is_newcomer
    assert "A: account." in await phone.type("j", "", "")


@pytest.mark.parametrize("settings", ["[ssh]\nsignup = false"])
async def test_a_closed_board_offers_no_handle(board, dial):
    phone = await dial(is_guest=False, login="nightowl", new_key=Key.of(new_key()))
    assert "not taking new players" in phone.greeting
    assert (await phone.type("", "nightowl", "")).startswith("Type I if you have an account")
    assert board.read(accounts.find, "nightowl") is None


async def test_keys_are_added_and_removed_but_never_the_last_way_in(board, dial):
    phone, key = await dial("nightowl"), new_key()
    assert "no password and 0 keys" in await phone.type("a")
    assert "not a public key" in await phone.type("a", "hello")
    pasted = key.export_public_key().decode().strip().replace(" ", "\t") + " laptop"
    assert "The key is added." in await phone.type("a", pasted)
    assert f"laptop, ssh-ed25519, {key.get_fingerprint()}." in await phone.type("k")
    assert "the only way in" in await phone.type("r", "1")
    assert "Your password is set." in await phone.type("p", "open sesame", "open sesame")
    assert "a password and 0 keys" in await phone.type("r", "1")


async def test_a_key_pasted_as_a_block_is_read_to_its_end(dial):
    phone, key = await dial("nightowl", terminal="dumb"), new_key()
    private = key.export_private_key().decode().strip()
    said = await phone.type("a", "a", private)
    assert "That is a private key" in said
    assert private.splitlines()[1] not in said
    assert "not one of the choices" not in said
    assert "The key is added." in await phone.type(
        "a", key.export_public_key("rfc4716").decode().strip()
    )
