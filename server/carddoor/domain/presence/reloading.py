"""Asks every running process to read its settings again, and collects their answers."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from carddoor.domain import notices
from carddoor.domain.notices import Kind
from carddoor.domain.presence import processes
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import StoredNotice


class Outcome(NamedTuple):
    taken: Sequence[str] = ()  # names of settings
    need_restart: Sequence[str] = ()
    mistake: str = ""  # why it has changed nothing


# An answer has its request's id where another notice has a game's.
_ANSWERS = select(StoredNotice.text).where(
    StoredNotice.kind == Kind.RELOADED.value, StoredNotice.game_id == bindparam("request")
)


def ask(tx: Transaction) -> int:
    """Posts a request to reload, and returns its id."""
    return notices.post(tx, Kind.RELOAD)


def answer(tx: Transaction, request: int, process_id: int, outcome: Outcome) -> None:
    processes.note_timezone(tx, process_id)
    notices.post(tx, Kind.RELOADED, json.dumps([process_id, *outcome]), game_id=request)


def answers(tx: Transaction, request: int) -> dict[int, Outcome]:
    """Returns the answers that have come so far, by process id."""
    said = map(json.loads, tx.values(_ANSWERS, request=request))
    return {process_id: Outcome(*outcome) for process_id, *outcome in said}
