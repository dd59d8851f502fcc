"""Word for live calls, from any process. Each process polls for it once, for all its nodes."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, func, insert, select
from sqlmodel import col

from carddoor.club.books import Books
from carddoor.plaintext import printable
from carddoor.store.tables import Notice

LONGEST_MESSAGE = 200


class Kind(StrEnum):
    MESSAGE = "message"  # from the sysop
    KICK = "kick"
    TAKEOVER = "takeover"  # another node wants `game_id`
    CHANGED = "changed"  # an account or the standings: read them again
    NEWS = "news"  # about `account_id`, for everybody else
    BANS = "bans"


class Word(NamedTuple):
    id: int
    kind: str
    text: str
    call_id: int | None
    account_id: int | None
    game_id: int | None


_POST = insert(Notice)
_SINCE = (
    select(*(getattr(Notice, name) for name in Word._fields))
    .where(col(Notice.id) > bindparam("after"))
    .order_by(col(Notice.id))
)


def post(
    books: Books,
    kind: Kind,
    text: str = "",
    *,
    call_id: int | None = None,
    account_id: int | None = None,
    game_id: int | None = None,
) -> None:
    """For one call, for an account's calls, or with neither for all."""
    about = {"call_id": call_id, "account_id": account_id, "game_id": game_id}
    books.run(_POST, at=books.now, kind=kind.value, text=printable(text), **about)


def account_changed(books: Books, account_id: int) -> None:
    """Its calls read it and its scores again, and end if it is locked or gone."""
    post(books, Kind.CHANGED, account_id=account_id)


def standings_changed(books: Books, account_id: int | None = None) -> None:
    """Every call shows ranks and leaders. The player concerned, if any, hears first."""
    if account_id is not None:
        account_changed(books, account_id)
    post(books, Kind.CHANGED)


def latest_id(books: Books) -> int:
    return books.run(select(func.max(Notice.id))).scalar() or 0


def since(books: Books, after: int) -> list[Word]:
    return [Word(*row) for row in books.run(_SINCE, after=after)]
