"""A player's own ways in: their password and their keys."""

from carddoor.club import accounts, journal, keys
from carddoor.club.accounts import Player
from carddoor.club.books import Books
from carddoor.club.keys import Key
from carddoor.errors import Refusal
from carddoor.visit.visit import Visit


def _player(visit: Visit) -> Player:
    if visit.player is None:
        raise Refusal("Guests have no account. Join first.")
    return visit.player


async def list_keys(visit: Visit) -> list[Key]:
    return await visit.desk.read(keys.of_account, _player(visit).id)


async def set_password(visit: Visit, password: str) -> None:
    player, hashed = _player(visit), await visit.house.doorkeeper.hashed(password)

    def change(books: Books) -> Player | None:
        accounts.set_password(books, player.id, hashed)
        journal.record(books, "account", player.handle, "set a password")
        return accounts.get(books, player.id)

    visit.player = await visit.desk.write(change)


async def add_key(visit: Visit, pasted: str) -> None:
    player = _player(visit)

    def add(books: Books) -> None:
        for key in keys.parse(pasted):
            if not keys.add(books, player.id, key):
                raise Refusal("That key is already on your account.")
            journal.record(books, "account", player.handle, f"added the key {key.fingerprint}")

    await visit.desk.write(add)


async def remove_key(visit: Visit, key: Key) -> None:
    """Never the last way in."""
    player = _player(visit)

    def remove(books: Books) -> None:
        keys.remove(books, player.id, key.fingerprint)
        journal.record(books, "account", player.handle, f"removed the key {key.fingerprint}")

    await visit.desk.write(remove)
