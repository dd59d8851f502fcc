"""The short codes by which a match is joined. They can be read aloud, but not guessed."""

import secrets
from collections import deque
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

from sqlalchemy import select

from carddoor.domain.accounts import addresses
from carddoor.domain.play.codes import SIGNS
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.match import Match
from carddoor.plaintext import printable
from carddoor.store.database import Database
from carddoor.store.schema import StoredMatch

# Each process counts wrong codes for itself. With a hundred codes open, an address that used the
# allowance of the most workers that a board can have would still guess for eight years.
LENGTH, MOST_WRONG, WITHIN = 8, 10, timedelta(minutes=1)
_MOST_REMEMBERED = 10_000

_WRONG: WeakKeyDictionary[Database, deque[tuple[str, datetime]]] = WeakKeyDictionary()


def new(tx: Transaction) -> str:
    while tx.count(StoredMatch.code == (code := "".join(map(secrets.choice, [SIGNS] * LENGTH)))):
        pass
    return code


def find(tx: Transaction, typed: str, address: str | None) -> Match:
    """Gives the open match with this code. Case, gaps and a link around the code are ignored."""
    wrong = _WRONG.setdefault(tx.database, deque(maxlen=_MOST_REMEMBERED))
    source = addresses.source(address) if address else ""
    if sum(who == source and at > tx.now - WITHIN for who, at in tuple(wrong)) >= MOST_WRONG:
        raise Refusal("That is too many wrong codes. Please try again in a minute.")
    readings = [typed, *typed.replace("/", " ").split()[-1:]]
    spellings = ["".join(filter(str.isalnum, each.upper())) for each in readings]
    if not (match_id := tx.value(select(StoredMatch.id).where(StoredMatch.code.in_(spellings)))):
        wrong.append((source, tx.now))
        raise Refusal(f'Nothing on this board has the code "{printable(typed.strip(), 24)}".')
    match = Match.get(tx, match_id)
    match.check_joinable(tx)
    return match
