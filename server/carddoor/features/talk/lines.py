"""These rules hold for every line of talk: who may say what, and how often."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import select

from carddoor.domain.accounts import accounts, measures
from carddoor.domain.accounts.preferences import Preferences
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.hooks import BoardHook
from carddoor.plaintext import INVISIBLE, harmless
from carddoor.store.database import Query
from carddoor.store.schema import Account, Message, WallLine

LONGEST = 200  # characters
MOST_LINES, WITHIN = 10, timedelta(seconds=30)  # of both kinds, over all of a player's calls
TOO_FAST = f"Not so fast: the most is {MOST_LINES} lines in {WITHIN.seconds} seconds."

_GAP = re.compile("[ \t-\r\x85\u2028\u2029]+")  # no-break and wide spaces are part of the text

# Each answer is given the speaker's row of Account, or None for a guest, and the text. It raises
# Refusal to stop the line.
VETTING_LINE = BoardHook[Callable[[Transaction, Any, str], None]]()
# Each answer takes back what a player has put before others besides talk, from a time on if given.
WITHDRAWING = BoardHook[Callable[[Transaction, int, datetime | None], None]]()


class Held(Refusal):
    """The line went nowhere, and stays in its field to be mended."""


class TalkLine(NamedTuple):
    id: int
    at: datetime
    account_id: int
    user: str
    text: str
    to: str | None = None  # of a message

    @property
    def speaker(self) -> str:
        return f"{self.user} to {self.to}" if self.to else self.user

    def public(self) -> dict[str, Any]:
        at = self.at.isoformat(timespec="seconds")
        return {"id": self.id, "at": at, "user": self.user, "text": self.text}

    def reaches(self, preferences: Preferences) -> bool:
        return self.account_id not in preferences.ignoring


def lines_of(table: type[WallLine] | type[Message]) -> Query:
    columns = select(table.id, table.at, table.account_id, Account.handle, table.text)
    return columns.join_from(table, Account, Account.id == table.account_id)


def tidied(typed: str, noun: str = "line") -> str:
    """Return what was typed as one harmless line, or refuse it for being too long or empty."""
    if len(typed) > LONGEST:
        raise Refusal(f"That {noun} has {len(typed):,} characters; the most is {LONGEST}.")
    text = harmless(_GAP.sub(" ", typed.strip()))
    if all(each.isspace() or each in INVISIBLE for each in text):
        raise Refusal("There is nothing to say.")
    return text


def vet(tx: Transaction, account: Any, text: str) -> None:
    """Refuse words that this row of Account, or with None a guest, may not put before others."""
    for measure in measures.MEASURES if account else ():
        measures.check(tx, account, measure)
    for check in VETTING_LINE:
        check(tx, account, text)


def checked(tx: Transaction, account_id: int | None, typed: str) -> tuple[Any, str]:
    """Return the speaker's account and the text to store, or refuse a line that may not be said."""
    if account_id is None:
        raise Refusal("Guests can read but not write. Join to have your say.")
    tx.lock("talk", account_id)
    text, account = tidied(typed), accounts.row_of(tx, account_id)
    vet(tx, account, text)
    # A line that was said while this one waited for the lock may bear a later time.
    lately = sum(
        tx.count(table.account_id == account_id, table.at.between(tx.now - WITHIN, tx.now + WITHIN))
        for table in (WallLine, Message)
    )
    if lately >= MOST_LINES:
        raise Refusal(TOO_FAST)
    return account, text
