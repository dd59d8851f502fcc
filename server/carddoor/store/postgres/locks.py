"""Proof of life: an advisory lock for each process, which goes when its connection does."""

import math
import socket
import threading
import time
from collections.abc import Collection
from contextlib import suppress

import psycopg
from sqlalchemy import Connection

from carddoor.store.postgres.address import Address, Driver

# Seconds without a word, after which the server frees a process's lock. Keepalives do that sooner,
# but not when a pooler or a proxy stands between and answers them for a host that has died.
SILENCE = 120.0

# Those with one key. The locks of transactions have two.
_HELD = """
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1 AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_IDS = f"SELECT objid::bigint {_HELD}"
NAMES = f"SELECT application_name FROM pg_stat_activity WHERE pid IN (SELECT pid {_HELD})"


class AdvisoryLocks:
    def __init__(self, address: Address, grace: float) -> None:
        """After an outage, other processes get `grace` seconds to reconnect before they are taken
        for dead."""
        self._address, self._grace = address, grace
        self._ours: dict[int, str] = {}
        self._connection: Driver | None = None
        self._using = threading.Lock()
        self._in_doubt = False
        self._grace_ends = self._heard_at = -math.inf

    def hold(self, process_id: int, name: str) -> None:
        with self._using:
            is_new, self._ours[process_id] = process_id not in self._ours, name
            if is_new and self._connection:
                with suppress(psycopg.OperationalError):
                    self._take(self._connection, process_id)
            self._make_sure()

    def release(self, process_id: int) -> None:
        with self._using, suppress(psycopg.OperationalError):
            if self._ours.pop(process_id, None) and self._connection:
                self._connection.execute("SELECT pg_advisory_unlock_shared(%s)", [process_id])

    def held(self, connection: Connection, process_ids: Collection[int]) -> set[int]:
        if self._in_doubt or time.monotonic() < self._grace_ends:
            return set(process_ids)
        return set(connection.exec_driver_sql(_IDS).scalars()).intersection(process_ids)

    def holders(self) -> list[str]:
        with self._address.connect() as connection:
            return [name for (name,) in connection.execute(NAMES)]

    def note_outage(self) -> None:
        self._in_doubt = True

    def mend(self) -> None:
        """Takes again any locks that were lost. It is called whenever the server answers."""
        if self._in_doubt:
            with self._using:
                if self._ours:
                    self._make_sure()
                self._grace_ends, self._in_doubt = time.monotonic() + self._grace, False
        elif self._ours and time.monotonic() > self._heard_at + SILENCE / 4:
            with self._using:  # checking in does this too, but only while it can write
                self._make_sure()

    def _make_sure(self) -> None:
        self._heard_at = time.monotonic()
        if self._connection:
            with suppress(psycopg.OperationalError):
                if self._connection.execute("SHOW transaction_read_only").fetchone() == ("off",):
                    return
            self._connection.close()
        self._connection = self._address.connect()
        self._connection.execute(f"SET idle_session_timeout = {round(SILENCE * 1000)}")
        for process_id in self._ours:
            self._take(self._connection, process_id)

    def _take(self, connection: Driver, process_id: int) -> None:
        # Shared, since the server may not yet have noticed that our last connection is dead.
        connection.execute(
            "SELECT pg_advisory_lock_shared(%s), set_config('application_name', %s, false)",
            [process_id, f"{self._ours[process_id]} on {socket.gethostname()}"],
        )

    def close(self) -> None:
        with self._using:
            if self._connection:
                with suppress(psycopg.Error):  # closing would free them too, but a moment later
                    self._connection.execute("SELECT pg_advisory_unlock_all()")
                self._connection.close()
            self._connection, self._ours = None, {}
