"""Where the server is, and connecting to it. The password never leaves this module."""

import re
from typing import Any

import psycopg
from psycopg.adapt import Buffer, Loader
from psycopg.conninfo import conninfo_to_dict

from carddoor.errors import Refusal
from carddoor.plaintext import printable

Driver = psycopg.Connection[tuple[Any, ...]]

# A host that dies closes no connection, so each end gives up on the other after 11 silent seconds.
_UNLESS_CHOSEN = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 11_000,
    "application_name": "carddoor",
}
# Of several hosts in a URL, this also picks the primary.
_ALWAYS = {"client_encoding": "utf8", "target_session_attrs": "read-write"}

# Whatever the server, the database or the user has been set to, the board's sessions have these.
_SETTINGS = {
    "tcp_keepalives_idle": "5",
    "tcp_keepalives_interval": "2",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "11s",
    # A pooler or a proxy answers keepalives for a dead host, whose transaction must end even so.
    "idle_in_transaction_session_timeout": "5min",
    "idle_session_timeout": "0",
    "lock_timeout": "0",
    "statement_timeout": "0",
    "transaction_timeout": "0",  # new in PostgreSQL 17
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "TimeZone": "UTC",
    "extra_float_digits": "1",
    "standard_conforming_strings": "on",
    "jit": "off",
}
_ROWS = ", ".join(map(str, _SETTINGS.items()))
SESSION = f"""
    SELECT set_config(name, wanted, false) FROM (VALUES {_ROWS}) AS ours (name, wanted)
    WHERE current_setting(name, true) IS NOT NULL;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""


class _WholeSums(Loader):
    """Reads a sum of whole numbers as an int, as SQLite does, and not as a `numeric`."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return float(text) if b"." in text else int(text)


class Address:
    def __init__(self, url: str) -> None:
        try:
            chosen = conninfo_to_dict(url)
        except psycopg.Error:  # its message may quote the password
            raise Refusal(
                "database.url is not a URL that PostgreSQL understands. Check the names after its"
                " ?, and write a % in the password as %25."
            ) from None
        self.parameters: dict[str, Any] = _UNLESS_CHOSEN | chosen | _ALWAYS
        self._keeps_sessions = False  # until that has been seen

    def __str__(self) -> str:
        given = self.parameters.get
        host = f"{given('host') or 'this machine'}, port {given('port') or 5432}"
        return printable(f'the database "{given("dbname") or given("user") or ""}" on {host}')

    def connect(self) -> Driver:
        """Opens a connection in autocommit mode, so its user must begin each transaction."""
        connection = psycopg.connect(autocommit=True, **self.parameters)
        try:
            if not self._keeps_sessions:
                self._check_pooler(connection)
            connection.adapters.register_loader("numeric", _WholeSums)
            connection.execute(SESSION)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_pooler(self, connection: Driver) -> None:
        """Refuses a pooler that lends a session for one transaction: it would lose our locks."""
        if _session_of(connection) != connection.info.backend_pid:  # a pooler makes that one up
            with psycopg.connect(autocommit=True, **self.parameters) as other:
                # It lends either the session that was used last, or each of them in turn.
                ours = {_session_of(connection) for _ in range(4)}
                if len(ours) > 1 or _session_of(other) in ours:
                    raise Refusal(
                        "database.url leads to a pooler, such as PgBouncer, in transaction or"
                        " statement mode. Set its pool_mode to session, or connect directly."
                    )
        self._keeps_sessions = True


def _session_of(connection: Driver) -> int:
    [(pid,)] = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)


def cause_of(error: BaseException) -> str:
    """Picks the one line that states the cause out of libpq's several."""
    line = next(iter(str(error).splitlines()), type(error).__name__)
    return printable(re.sub(r"^.*(failed: |FATAL: )\s*", "", line).rstrip(". "), 200)
