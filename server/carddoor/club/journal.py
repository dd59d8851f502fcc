"""Writing to the board's log."""

from typing import Literal

from sqlalchemy import insert

from carddoor.club.books import Books
from carddoor.plaintext import printable
from carddoor.store.tables import Event

EventKind = Literal["sysop", "account", "news"]

_RECORD = insert(Event)


def record(books: Books, kind: EventKind, actor: str, text: str) -> None:
    books.run(_RECORD, at=books.now, kind=kind, actor=printable(actor), text=printable(text))
