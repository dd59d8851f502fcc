"""Becoming somebody: a new account, or signing in to an old one from a new machine."""

from dataclasses import asdict

from carddoor.club import accounts, handles, keys, nodes
from carddoor.club.accounts import Player
from carddoor.club.books import Books
from carddoor.errors import Refusal
from carddoor.visit.visit import Visit

LOCKED = "This account is locked. Please ask the sysop."
WRONG_PASSWORD = "That handle and password do not match."


async def check_open(visit: Visit) -> None:
    """Raises Refusal if this caller could not sign up, whatever they chose."""
    await visit.desk.read(accounts.check_signup, visit.caller.origin.address)


async def check_handle(visit: Visit, text: str) -> str:
    """The handle, tidied. Raises Refusal if it is reserved, taken or invalid."""
    return await visit.desk.read(accounts.available, text)


def has_own_login(visit: Visit) -> bool:
    """`ssh new@HOST` is a fair way to ask for an account, and needs no telling off."""
    return handles.key(visit.caller.login) not in ("", handles.NEW, handles.GUEST)


def needs_password(visit: Visit) -> bool:
    return visit.caller.new_key is None


async def sign_up(visit: Visit, handle: str, password: str | None) -> None:
    """Binds the key that the caller signed with, if there was one."""
    hashed = None if password is None else await visit.house.doorkeeper.hashed(password)

    def create(books: Books) -> Player:
        return _claim(
            books, visit, accounts.sign_up(books, handle, hashed, visit.caller.origin.address)
        )

    chosen = visit.preferences  # as a guest
    _become(visit, await visit.desk.write(create))
    if chosen != visit.preferences:
        await visit.prefer(**asdict(chosen))


async def sign_in(visit: Visit, handle: str, password: str) -> None:
    """Binds the caller's new key too, so that a new laptop does not mean a second account."""
    address = visit.caller.origin.address
    account_id = await visit.house.doorkeeper.verify(address, handle, password)

    def enter(books: Books) -> Player:
        player = accounts.get(books, account_id or 0)
        if player is None or player.locked:
            raise Refusal(LOCKED)
        return _claim(books, visit, player)

    if account_id is None:
        raise Refusal(WRONG_PASSWORD)
    _become(visit, await visit.desk.write(enter))


def _claim(books: Books, visit: Visit, player: Player) -> Player:
    if visit.caller.new_key:
        keys.add(books, player.id, visit.caller.new_key)
    nodes.name_caller(books, visit.call_id, player.id)
    return player


def _become(visit: Visit, player: Player) -> None:
    visit.player, visit.is_newcomer = player, False
    visit.adopt(player.preferences)
    command = visit.caller.command_to_return(player.handle)
    visit.announce(f"Welcome! Come back with: {command}" if command else "Welcome!")
    mention_unproven_key(visit)


def mention_unproven_key(visit: Visit) -> None:
    """Under a name that is nobody's, the same key would be accepted and could then be bound."""
    if visit.player and visit.caller.has_unproven_key:
        command = visit.caller.command_to_return(handles.NEW)
        visit.announce(f"To add this machine's key, run {command} and sign in.")
