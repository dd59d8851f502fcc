"""Writing to the board's log."""

from typing import Literal

from sqlalchemy import insert

from carddoor.domain.transaction import Transaction
from carddoor.plaintext import printable
from carddoor.store.tables import Event

EventKind = Literal["sysop", "account", "news"]

_RECORD = insert(Event)


def record(tx: Transaction, kind: EventKind, actor: str, text: str) -> None:
    tx.run(_RECORD, at=tx.now, kind=kind, actor=printable(actor), text=printable(text))
