"""Changes a player's own password and keys."""

from dataclasses import replace

from carddoor.app.session import Session
from carddoor.domain import board_log
from carddoor.domain.accounts import accounts, keys, pending_keys
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.accounts.keys import Key
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal


def _player(session: Session) -> Player:
    if session.player is None:
        raise Refusal("Guests have no account. Join first.")
    return session.player


async def list_keys(session: Session) -> list[Key]:
    return await session.db.read(keys.of_account, _player(session).id)


async def set_password(session: Session, password: str) -> None:
    player, address = _player(session), session.caller.origin.address
    hashed = await session.services.password_checker.hashed(address, password)

    session.player = await session.db.write(store_password, player, hashed)


def store_password(tx: Transaction, player: Player, hashed: str) -> Player:
    accounts.set_password(tx, player.id, hashed)
    board_log.record(tx, "account", player.handle, "set a password")
    return replace(player, has_password=True)


async def add_key(session: Session, pasted: str) -> None:
    player = _player(session)

    def add(tx: Transaction) -> None:
        for key in keys.parse(pasted):
            if not keys.add(tx, player.id, key):
                raise Refusal("That key is already on your account.")
            board_log.record(tx, "account", player.handle, f"added the key {key.fingerprint}")

    await session.db.write(add)


async def remember_key(session: Session) -> None:
    """Stores the key that the client offered before the password, as pending until it signs."""
    if key := session.caller.unproven_key:
        await session.db.write(pending_keys.add, _player(session).id, key)


async def remove_key(session: Session, key: Key) -> None:
    """Removes one of the player's keys, unless it is their last way in."""
    player = _player(session)

    def remove(tx: Transaction) -> None:
        keys.remove(tx, player.id, key.fingerprint)
        board_log.record(tx, "account", player.handle, f"removed the key {key.fingerprint}")

    await session.db.write(remove)
