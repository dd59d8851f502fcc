"""Records the servers, doors and local games that run. One is alive while it holds its lock."""

import os
from datetime import datetime, tzinfo
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import case, delete, literal, select, update

from carddoor.domain.clock import DAY
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.store.schema import Call, Moment, Node, Process

Kind = Literal["ssh", "door", "local"]

_NAMES = {"ssh": "a server", "door": "a door", "local": "a local game"}
_ALL = select(Process.id, Process.kind, Process.pid, Process.seen_at).order_by(Process.id)


def name(kind: str, pid: int) -> str:
    return f"{_NAMES[kind]} (pid {pid})"


@concurrent
def start(tx: Transaction, kind: Kind) -> int:
    bury_the_dead(tx)
    process_id = tx.insert(Process, kind=kind, pid=os.getpid(), seen_at=tx.now)
    note_timezone(tx, process_id)
    tx.database.locks.hold(process_id, name(kind, os.getpid()))  # before anybody can see the row
    return process_id


def note_timezone(tx: Transaction, process_id: int) -> None:
    tx.update(Process, process_id, timezone=str(tx.settings.zone))


def in_other_timezone(tx: Transaction) -> Any:
    """Returns the row of a running server whose day ends at another time than ours, or None."""
    ours = tx.settings.zone
    others = tx.rows(select(Process).where(Process.kind == "ssh", Process.timezone != str(ours)))
    living = alive(tx, {row.id for row in others})
    differing = (row for row in others if _keeps_other_time(row.timezone, ours, tx.now))
    return next((row for row in differing if row.id in living), None)


def check_timezone(tx: Transaction) -> None:
    if row := in_other_timezone(tx):
        raise Refusal(
            f"The timezone here is {tx.settings.zone}, but {name(row.kind, row.pid)} goes by"
            f" {row.timezone}, so days and allowances would differ. Give every settings file"
            " the same timezone, and run `cardsysop reload`."
        )


def _keeps_other_time(zone_name: str, ours: tzinfo, now: datetime) -> bool:
    """Zones have several names, such as UTC and Etc/UTC, so the coming year's clocks decide."""
    try:
        theirs = ZoneInfo(zone_name)
    except (KeyError, ValueError):  # a machine's own zone may have no name
        return False
    moments = (now + days * DAY for days in range(366))
    return any(
        at.astimezone(theirs).utcoffset() != at.astimezone(ours).utcoffset() for at in moments
    )


def check_in(tx: Transaction, process_id: int, kind: Kind) -> bool:
    """Notes the time, which dates the process's calls if it is killed, unless it has been buried.

    Then it returns False. A live one is buried only if its lock was deleted or its connection cut.
    """
    if not tx.update(Process, process_id, seen_at=tx.now):
        tx.database.locks.release(process_id)
        return False
    tx.database.locks.hold(process_id, name(kind, os.getpid()))
    bury_the_dead(tx)
    return True


def alive(tx: Transaction, process_ids: set[int]) -> set[int]:
    return tx.database.locks.held(tx.connection, process_ids)


def running(tx: Transaction) -> dict[int, str]:
    """Returns the name of each running process, by its id."""
    rows = tx.rows(_ALL)
    living = alive(tx, {row.id for row in rows})
    return {row.id: name(row.kind, row.pid) for row in rows if row.id in living}


def bury_the_dead(tx: Transaction) -> None:
    rows = tx.rows(_ALL)
    living = alive(tx, {row.id for row in rows})
    for row in rows:
        if row.id not in living:
            _end(tx, row.id, min(row.seen_at, tx.now))  # it may have been months ago


def end(tx: Transaction, process_id: int) -> None:
    """Removes the process, which ends its calls and frees its nodes."""
    _end(tx, process_id, tx.now)
    tx.database.locks.release(process_id)


def _end(tx: Transaction, process_id: int, when: datetime) -> None:
    its_calls = select(Node.call_id).where(Node.process_id == process_id)
    began = Call.started_at
    ended_at = case((began < when, literal(when, Moment)), else_=began)
    lost = update(Call).where(Call.id.in_(its_calls), Call.ended_at.is_(None))
    tx.run(lost.values(ended_at=ended_at, ending="process ended"))
    tx.run(delete(Process).where(Process.id == process_id))
