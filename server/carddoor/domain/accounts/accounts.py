"""Makes, finds and changes accounts."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from difflib import get_close_matches
from functools import lru_cache
from string import ascii_lowercase, digits
from typing import Any, Self

from sqlalchemy import bindparam, delete, func, select

from carddoor.domain import board_log, maintenance
from carddoor.domain.accounts import addresses, browsers, handles, lookalikes, measures
from carddoor.domain.accounts.preferences import Preferences
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.hooks import BoardHook
from carddoor.plaintext import printable
from carddoor.store.schema import Account, PendingKey

# Each answer is given a new handle, and raises Refusal if nobody may have it.
VETTING_HANDLE = BoardHook[Callable[[Transaction, str], None]]()


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    handle: str
    locked: bool
    ranked: bool
    has_password: bool
    preferences: Preferences
    moderator: bool = False  # This only decides what is offered. Each act checks the stored right.

    @classmethod
    def of(cls, tx: Transaction, row: Any) -> Self:
        has_password, chosen = row.password_hash is not None, Preferences.from_json(row.preferences)
        is_locked = measures.holds(tx, row, "locked")
        return cls(row.id, row.handle, is_locked, row.ranked, has_password, chosen, row.moderator)


_BY_HANDLE = select(Account).where(Account.handle_key == bindparam("key"))


def get(tx: Transaction, account_id: int) -> Player | None:
    row = tx.get(Account, account_id)
    return Player.of(tx, row) if row else None


def find(tx: Transaction, handle: str) -> Player | None:
    row = tx.row(_BY_HANDLE, key=handles.key(printable(handle)))
    return Player.of(tx, row) if row else None


def by_login(tx: Transaction, login: str) -> Player | None:
    """A login name is a handle, or the spelling of one that OpenSSH would otherwise refuse."""
    spelt = handles.of_login(login)
    return find(tx, login) or (find(tx, spelt) if spelt != login else None)


def require(tx: Transaction, handle: str) -> Player:
    """Returns the player with this handle, or refuses and suggests the nearest handles."""
    if player := find(tx, handle):
        return player
    # Only its neighbours in the alphabet: comparing every handle takes seconds on a large board.
    key, some = Account.handle_key, select(Account.handle_key, Account.handle).limit(500)
    wanted = handles.key(printable(handle))
    known = dict(tx.rows(some.where(key < wanted).order_by(key.desc())))
    known.update(tx.rows(some.where(key > wanted).order_by(key)))
    close = [f'"{known[each]}"' for each in get_close_matches(wanted, known)]
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    raise Refusal(f'There is no user "{printable(handle, 60)}".{hint}')


def row_of(tx: Transaction, account_id: int) -> Any:
    if account := tx.get(Account, account_id):
        return account
    raise Refusal("That account no longer exists.")


def available(tx: Transaction, text: str, *, owner_id: int | None = None) -> str:
    """Returns the handle tidied, or refuses one that is invalid or somebody else's."""
    handle = handles.checked(text)
    for vet in VETTING_HANDLE:
        vet(tx, handle)
    holder = find(tx, handle)
    if holder and holder.id != owner_id:
        raise Refusal(f'"{holder.handle}" is taken.')
    if not holder and (other := lookalike(tx, handle, owner_id)):
        raise Refusal(f'That looks too much like "{other}", which is taken.')
    return handle


# Folding every handle is slow on a large board, and most begin or end with the wrong letter.
_NEAR = select(Account.handle).where(
    func.substr(Account.handle_key, 1, 1).not_in(bindparam("first", expanding=True)),
    func.substr(Account.handle_key, func.length(Account.handle_key), 1).not_in(
        bindparam("last", expanding=True)
    ),
    Account.id != bindparam("owner"),
)


@lru_cache(maxsize=64)
def _unlike(letter: str) -> list[str]:
    return [each for each in ascii_lowercase + digits if lookalikes.folded(each) != letter]


def lookalike(tx: Transaction, handle: str, owner_id: int | None = None) -> str | None:
    """Finds another player's handle, or a reserved name, that this could be taken for."""
    fold = lookalikes.folded(handle)
    near = tx.values(_NEAR, first=_unlike(fold[:1]), last=_unlike(fold[-1:]), owner=owner_id or 0)
    others = [*handles.official(tx.settings.board_name), *near]
    same = (other for other in others if lookalikes.folded(other) == fold)
    return next((other for other in same if lookalikes.alike(handle, other)), None)


def create(tx: Transaction, handle: str, password_hash: str | None = None) -> Player:
    return insert(tx, available(tx, handle), password_hash=password_hash)


def insert(tx: Transaction, handle: str, **columns: Any) -> Player:
    """Store an account under a handle that the caller has already checked."""
    # Leaving the preferences to their default would keep the statement from being prepared.
    usual = {"handle_key": handles.key(handle), "created_at": tx.now, "preferences": {}}
    account_id = tx.insert(Account, handle=handle, **usual | columns)
    return Player.of(tx, tx.get(Account, account_id))


_MADE_FROM = select(func.count()).where(
    Account.created_from == bindparam("source"), Account.created_at > bindparam("since")
)


def check_signup(tx: Transaction, address: str | None) -> None:
    """Raises Refusal if a newcomer from this address may not make an account just now."""
    maintenance.check_open(tx)
    ssh = tx.settings.ssh
    if not ssh.signup:
        raise Refusal("This board is not taking new players just now.")
    if address is None or addresses.within(address, ssh.trusted):
        return
    [recent] = tx.values(
        _MADE_FROM, source=addresses.source(address), since=tx.now - timedelta(hours=24)
    )
    if recent >= ssh.signups_per_address:
        raise Refusal("Too many new accounts from your address today. Try tomorrow.")


def for_newcomer(tx: Transaction, text: str, address: str | None) -> str:
    """Returns the handle tidied, or refuses if a newcomer from this address may not have it."""
    check_signup(tx, address)
    return available(tx, text)


@concurrent
def sign_up(tx: Transaction, handle: str, password_hash: str | None, address: str | None) -> Player:
    tx.lock("sign-up")  # wider than one handle, for look-alikes and the limit by address
    handle, source = for_newcomer(tx, handle, address), address and addresses.source(address)
    player = insert(tx, handle, password_hash=password_hash, created_from=source)
    board_log.record(
        tx, "account", player.handle, f"signed up from {address}" if address else "signed up"
    )
    return player


def password_hash(tx: Transaction, handle: str) -> tuple[int, str] | None:
    """Returns the id and the hash of the account with this handle, if it has a password."""
    row = tx.row(_BY_HANDLE, key=handles.key(printable(handle)))
    return (row.id, row.password_hash) if row and row.password_hash else None


def set_password(tx: Transaction, account_id: int, password_hash: str) -> None:
    tx.update(Account, row_of(tx, account_id).id, password_hash=password_hash)
    # Whoever knew the old one may have left a key waiting, or a browser signed in.
    tx.run(delete(PendingKey).where(PendingKey.account_id == account_id))
    browsers.sign_out_all(tx, account_id)


@concurrent
def set_preferences(tx: Transaction, account_id: int, changes: dict[str, Any]) -> Preferences:
    """Only what changed is written, so two calls of one player do not undo each other."""
    tx.lock("player", account_id)
    account = row_of(tx, account_id)
    preferences = replace(Preferences.from_json(account.preferences), **changes)
    tx.update(Account, account_id, preferences=account.preferences | asdict(preferences))
    return preferences
