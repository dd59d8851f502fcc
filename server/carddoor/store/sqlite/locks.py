"""Proof of life on one machine: each process locks a file of its own beside the database.

The kernel keeps the lock while the process is paused, starved or unable to write, and drops it
the moment that the process dies. The file says who holds it, and which database they have open.
"""

import fcntl
import json
import os
import tempfile
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from carddoor.shared_files import share_like
from carddoor.store.database import Unavailable
from carddoor.store.sqlite.heartbeats import beating


class LockHolder(NamedTuple):
    name: str
    inodes: list[int] | None = None  # of the database and its log


def inodes(database: Path) -> list[int]:
    """Returns the inodes of the database and its log, with 0 for a file that is absent."""
    found = [0, 0]
    for index, path in enumerate((str(database), f"{database}-wal")):
        with suppress(FileNotFoundError, NotADirectoryError):
            found[index] = os.stat(path).st_ino  # noqa: PTH116 - this runs for every commit
    return found


class FileLocks:
    def __init__(self, database: Path) -> None:
        self._database, self._prefix = database, f".{database.name}-live-"
        self._ours: dict[int, int] = {}  # descriptors, by process id
        self._changing = threading.Lock()

    def _path(self, process_id: int) -> Path:
        return self._database.with_name(f"{self._prefix}{process_id}")

    def hold(self, process_id: int, name: str) -> None:
        with self._changing:
            if self._is_in_place(process_id):
                return
            try:
                descriptor = self._make(self._path(process_id), name)
            except OSError as error:
                where = self._database.parent
                raise Unavailable(f"Cannot make a lock in {where}: {error.strerror}.") from None
            if process_id in self._ours:
                os.close(self._ours[process_id])
            self._ours[process_id] = descriptor

    def _is_in_place(self, process_id: int) -> bool:
        with suppress(KeyError, OSError):
            return os.path.samestat(os.fstat(self._ours[process_id]), self._path(process_id).stat())
        return False

    def _make(self, path: Path, name: str) -> int:
        """Makes a lock file. It is locked before it is named, or others would clear it as dead."""
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".new-lock-")
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            os.write(descriptor, json.dumps(LockHolder(name, inodes(self._database))).encode())
            share_like(self._database, Path(draft))
            Path(draft).rename(path)
        except OSError:
            os.close(descriptor)
            Path(draft).unlink()
            raise
        return descriptor

    def release(self, process_id: int) -> None:
        with self._changing:
            if self._is_in_place(process_id):
                with suppress(OSError):
                    self._path(process_id).unlink()
            if process_id in self._ours:
                os.close(self._ours.pop(process_id))

    def close(self) -> None:
        for process_id in list(self._ours):
            self.release(process_id)

    def held(self, connection: Connection, process_ids: Collection[int]) -> set[int]:
        return {each for each in process_ids if _holder(self._path(each))}

    def holders(self) -> list[str]:
        locking = [holder.name for holder in map(_holder, self._files()) if holder]
        return locking + beating(self._database)

    def bereft(self) -> list[str]:
        """Names the processes whose open database is no longer the file at its path."""
        # In this order, so that one who comes or goes meanwhile is not taken for such.
        files, present = self._files(), inodes(self._database)
        holders = filter(None, map(_holder, files))
        return [holder.name for holder in holders if holder.inodes not in (None, present)]

    def _files(self) -> list[Path]:
        with suppress(FileNotFoundError):
            paths = self._database.parent.iterdir()
            return sorted(path for path in paths if path.name.startswith(self._prefix))
        return []


def _holder(path: Path) -> LockHolder | None:
    """Returns who holds a lock file. If nobody does, it deletes the file and returns None."""
    try:
        with path.open("rb", buffering=0) as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return LockHolder(*json.loads(file.read()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError):  # better to wait for the dead than to bury the living
        return LockHolder("another process")
    with suppress(OSError):
        path.unlink()
    return None
