"""A notice is a stored message from any process to live calls. Each process reads it once."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from carddoor.bus import Event
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import harmless
from carddoor.store import totals
from carddoor.store.schema import StoredNotice
from carddoor.store.unread import Unread

LONGEST_MESSAGE = 200


@dataclass(frozen=True)
class NoticePosted(Event):
    """There is a new notice to read."""


class Kind(StrEnum):
    MESSAGE = "message"  # from the sysop
    KICK = "kick"
    REPLACED = "replaced"  # its caller has called again, so its line is dead
    TAKEOVER = "takeover"  # another node wants `game_id`
    CHANGED = "changed"  # an account or the standings: read them again
    NEWS = "news"  # about `account_id`, for everybody else
    PERSONAL = "personal"  # for `account_id`, from a feature
    BANS = "bans"
    RELOAD = "reload"  # for processes, not calls: see reloading.py
    RELOADED = "reloaded"


class Notice(NamedTuple):
    id: int
    kind: str
    text: str
    call_id: int | None
    account_id: int | None
    game_id: int | None


_NOTICES = select(*(getattr(StoredNotice, name) for name in Notice._fields)).order_by(
    StoredNotice.id
)
_LATER = StoredNotice.id > bindparam("after")
_SINCE = _NOTICES.where(_LATER)
_UNREAD = _NOTICES.where(_LATER | StoredNotice.id.in_(bindparam("awaited", expanding=True)))


def post(
    tx: Transaction,
    kind: Kind,
    text: str = "",
    *,
    call_id: int | None = None,
    account_id: int | None = None,
    game_id: int | None = None,
) -> int:
    """Posts a notice to one call, to an account's calls, or else to all, and returns its id."""
    about = {"call_id": call_id, "account_id": account_id, "game_id": game_id}
    tx.publish(NoticePosted())
    return tx.insert(StoredNotice, at=tx.now, kind=kind.value, text=harmless(text), **about)


def account_changed(tx: Transaction, account_id: int) -> None:
    """Makes the account's calls read it and its scores again, and end if it is locked or gone."""
    post(tx, Kind.CHANGED, account_id=account_id)


def standings_changed(tx: Transaction, account_id: int | None = None) -> None:
    """Makes every call read the ranks and leaders again, starting with that player's calls.

    It follows every change to past scores, so it also drops the summaries of those.
    """
    totals.forget_summaries(tx)
    if account_id is not None:
        account_changed(tx, account_id)
    post(tx, Kind.CHANGED)


def latest_id(tx: Transaction) -> int:
    return tx.value(select(func.max(StoredNotice.id))) or 0


def since(tx: Transaction, after: int, awaited: Collection[int] = ()) -> list[Notice]:
    """Lists the notices after this id, and any `awaited` ones, since ids commit out of order."""
    if awaited:
        return [Notice(*row) for row in tx.rows(_UNREAD, after=after, awaited=list(awaited))]
    return [Notice(*row) for row in tx.rows(_SINCE, after=after)]


def read(tx: Transaction, unread: Unread) -> tuple[list[Notice], Unread]:
    """Returns the notices that have come, and what to ask for next time."""
    words = since(tx, unread.highest, unread.awaited)
    return words, unread.without((word.id for word in words), tx.now)
