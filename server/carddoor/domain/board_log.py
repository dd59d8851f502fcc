"""Writes to the board's log."""

from typing import Literal

from carddoor.domain.transaction import Transaction
from carddoor.plaintext import printable
from carddoor.store.schema import LogEntry

EventKind = Literal["sysop", "account", "news"]


def record(tx: Transaction, kind: EventKind, actor: str, text: str) -> None:
    tx.insert(LogEntry, at=tx.now, kind=kind, actor=printable(actor), text=printable(text))
