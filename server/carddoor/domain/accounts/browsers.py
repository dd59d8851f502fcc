"""Keeps the browsers that are signed in to an account, and the one-time links that sign one in."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, select

from carddoor.domain import notices
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.store.schema import Account, SignInLink, StoredBrowser

SIGNED_OUT = "This browser has been signed out."
LINK_MINUTES = 10
MOST_BROWSERS = 20  # on an account; one more signs out whichever has gone longest unused


class Browser(NamedTuple):
    id: int
    account_id: int
    name: str
    signed_in_at: datetime
    used_at: datetime

    def public(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "account_id"}


class LinkOwner(NamedTuple):
    id: int
    handle: str


_BROWSERS = select(*(getattr(StoredBrowser, name) for name in Browser._fields))
_BY_TOKEN = _BROWSERS.where(StoredBrowser.token_hash == bindparam("hashed"))


def hashed(token: str) -> str:
    """A token or a board's secret is too long to guess, so a slow hash would add only a cost."""
    return sha256(token.encode(errors="replace")).hexdigest()


def by_token(tx: Transaction, token: str) -> Browser | None:
    row = tx.row(_BY_TOKEN, hashed=hashed(token))
    return Browser(*row) if row else None


def of_account(tx: Transaction, account_id: int) -> list[Browser]:
    """Lists an account's browsers, with the most recently used first."""
    theirs = _BROWSERS.where(StoredBrowser.account_id == account_id)
    order = (StoredBrowser.used_at.desc(), StoredBrowser.id.desc())
    return [Browser(*row) for row in tx.rows(theirs.order_by(*order))]


def is_signed_in(tx: Transaction, browser_id: int) -> bool:
    return tx.get(StoredBrowser, browser_id) is not None


def note_use(tx: Transaction, browser_id: int) -> bool:
    """Records that the browser has called, or returns False if it has been signed out."""
    return bool(tx.update(StoredBrowser, browser_id, used_at=tx.now))


def sign_in(tx: Transaction, account_id: int, name: str) -> str:
    """Signs a browser in, and returns the token that it is to keep."""
    for unused in of_account(tx, account_id)[MOST_BROWSERS - 1 :]:
        sign_out(tx, unused)
    token = secrets.token_urlsafe(32)
    times = {"signed_in_at": tx.now, "used_at": tx.now}
    tx.insert(StoredBrowser, account_id=account_id, token_hash=hashed(token), name=name, **times)
    return token


def sign_out(tx: Transaction, browser: Browser) -> None:
    """Signs the browser out, and ends any call that it has in progress."""
    tx.run(delete(StoredBrowser).where(StoredBrowser.id == browser.id))
    notices.account_changed(tx, browser.account_id)


def sign_out_all(tx: Transaction, account_id: int) -> None:
    """Signs out every browser of the account, and cancels its link."""
    for table in (StoredBrowser, SignInLink):
        tx.run(delete(table).where(table.account_id == account_id))
    notices.account_changed(tx, account_id)


def new_link(tx: Transaction, account_id: int) -> str:
    """Makes a sign-in link in place of the account's last one, and returns its token."""
    token, expiry = secrets.token_urlsafe(16), tx.now + timedelta(minutes=LINK_MINUTES)
    tx.run(delete(SignInLink).where(SignInLink.account_id == account_id))
    tx.insert(SignInLink, account_id=account_id, token_hash=hashed(token), expires_at=expiry)
    return token


def link_owner(tx: Transaction, token: str) -> LinkOwner:
    """Finds whose link this is, without using it up. Raises Refusal."""
    is_good = (SignInLink.token_hash == hashed(token), SignInLink.expires_at > tx.now)
    query = select(Account.id, Account.handle).join_from(SignInLink, Account).where(*is_good)
    if row := tx.row(query):
        return LinkOwner(*row)
    raise Refusal(f"A link works once, within {LINK_MINUTES} minutes. Please ask for a new one.")


def use_link(tx: Transaction, token: str) -> int:
    """Uses the link up, and returns the id of its account. Raises Refusal."""
    owner = link_owner(tx, token)
    tx.run(delete(SignInLink).where(SignInLink.account_id == owner.id))
    return owner.id
