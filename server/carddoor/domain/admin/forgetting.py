"""Takes a deleted player out of the log and the notices, which name people by handle alone."""

import re
from collections.abc import Iterator
from typing import Any

from sqlalchemy import delete, select

from carddoor.domain.notices import Kind
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import LogEntry, StoredNotice

NOBODY = "a former player"
# The sysop's lines that name several players. Any other is about the first that it names.
_OF_SEVERAL = re.compile(r"reset |(voided|reinstated) ")


def forget(tx: Transaction, last_handle: str) -> None:
    """Delete the lines that are about the player, and take their handles out of the others."""
    mentions = list(_mentions(tx, last_handle))
    for handle, line in mentions:
        if _is_about(line, handle):
            tx.run(delete(LogEntry).where(LogEntry.id == line.id))
        elif latest := tx.get(LogEntry, line.id):  # it may name two of their handles
            tx.update(LogEntry, line.id, text=_without(handle, latest))
    for handle in {last_handle, *(handle for handle, _ in mentions)}:
        named = re.compile(rf"(?<!\w){re.escape(handle)}(?!\w)")
        for notice in tx.rows(
            select(StoredNotice).where(StoredNotice.text.contains(handle, autoescape=True))
        ):
            if notice.kind in (Kind.NEWS, Kind.PERSONAL, Kind.MESSAGE):
                tx.update(StoredNotice, notice.id, text=named.sub(NOBODY, notice.text))


def own_lines(tx: Transaction, handle: str) -> list[Any]:
    """Lists the log's lines of what a player did, under any handle of theirs, oldest first."""
    own = (
        line for name, line in _mentions(tx, handle) if line.kind != "sysop" and line.actor == name
    )
    return sorted(own, key=lambda line: line.id)


def _mentions(tx: Transaction, handle: str, until: Any = None) -> Iterator[tuple[str, Any]]:
    """Yields each line that names the account, with the handle that it then had.

    It goes back through renames and links, and stops where a handle was somebody else's.
    """
    naming = (LogEntry.actor == handle) | LogEntry.text.contains(handle, autoescape=True)
    earlier = [LogEntry.id < until.id] if until else []
    quoted = re.escape(f'"{handle}"')
    for line in tx.rows(select(LogEntry).where(naming, *earlier).order_by(LogEntry.id.desc())):
        done = line.text if line.kind == "sysop" else ""
        if re.match(rf'edited {quoted}: renamed "|linked {quoted} to "', done):
            return
        if _is_about(line, handle) or _without(handle, line) != line.text:
            yield handle, line
        if linked := re.match(rf'linked "(.+)" to {quoted}, ', done):
            yield from _mentions(tx, linked[1], line)
        if renamed := re.match(rf'edited "(.+)": renamed {quoted}', done):
            yield from _mentions(tx, renamed[1], line)
            return


def _is_about(line: Any, handle: str) -> bool:
    if line.kind != "sysop":
        return bool(line.actor == handle)
    quoted = re.escape(f'"{handle}"')
    is_subject = re.match(rf'([^"]*|linked ".+" to |edited ".+": renamed ){quoted}', line.text)
    return bool(is_subject) and not _OF_SEVERAL.match(line.text)


def _without(handle: str, line: Any) -> str:
    """A handle may be an ordinary word, so it is replaced only where a name stands."""
    name = re.escape(handle)
    in_news = rf"(?:(?<=^beat )|(?<=^drew with )){name}(?= at )"
    return re.sub(f'"{name}"' if line.kind == "sysop" else in_news, NOBODY, line.text)
