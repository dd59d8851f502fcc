"""Gives a caller an account, by making a new one or signing them in to an old one."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict

from carddoor.app.services import Services
from carddoor.app.session import Session
from carddoor.domain.accounts import accounts, boards, handles, keys, measures
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.hooks import CallHook

WRONG_PASSWORD = "That handle and password do not match."

# Each answer gives paragraphs for a newcomer to read on a sign-up form, which has no call.
BEFORE_JOINING = CallHook[Callable[[Services], Awaitable[list[str]]]]()


def has_own_login(session: Session) -> bool:
    """Says whether the login name could be a handle, which `new` and `guest` are not meant as."""
    return handles.key(session.caller.login) not in ("", handles.NEW, handles.GUEST)


def needs_password(session: Session) -> bool:
    return session.caller.new_key is None


async def sign_up(session: Session, handle: str, password: str | None) -> None:
    """Makes the account, and adds to it any key that the caller signed with."""
    checker, address = session.services.password_checker, session.caller.origin.address
    hashed = None if password is None else await checker.hashed(address, password)

    @concurrent
    def create(tx: Transaction) -> Player:
        return _claim(tx, session, accounts.sign_up(tx, handle, hashed, address))

    chosen = session.preferences  # as a guest
    _become(session, await session.db.write_with_moves(create))
    session.has_signed_up = True
    if chosen != session.preferences:
        await session.prefer(**asdict(chosen))


async def sign_in(session: Session, handle: str, password: str) -> None:
    """Signs the caller in and adds their new key, so a new laptop means no second account."""
    address = session.caller.origin.address
    account_id = await session.services.password_checker.verify(address, handle, password)

    if account_id is None:
        raise Refusal(WRONG_PASSWORD)
    _become(session, await session.db.write(lambda tx: _claim(tx, session, let_in(tx, account_id))))


def let_in(tx: Transaction, account_id: int) -> Player:
    """Returns the account's player, unless it has been locked or shut out. Raises Refusal."""
    account = accounts.row_of(tx, account_id)
    measures.check(tx, account, "locked")
    boards.check_not_shut_out(tx, account_id)
    return Player.of(tx, account)


def _claim(tx: Transaction, session: Session, player: Player) -> Player:
    if session.caller.new_key:
        keys.add(tx, player.id, session.caller.new_key)
    nodes.name_caller(tx, session.call_id, player.id)
    return player


def _become(session: Session, player: Player) -> None:
    session.player, session.is_newcomer = player, False
    session.adopt(player.preferences)
    command = session.caller.command_to_return(player.handle)
    session.announce(f"Welcome! Come back with: {command}" if command else "Welcome!")
