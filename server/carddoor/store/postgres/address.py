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
SESSION = """
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 11000; SET idle_session_timeout = 0; SET jit = off
"""


class _WholeSums(Loader):
    """The sum of whole numbers is a `numeric` here, and an integer in SQLite."""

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
        self.parameters: dict[str, Any] = _UNLESS_CHOSEN | chosen | {"client_encoding": "utf8"}

    def __str__(self) -> str:
        given = self.parameters.get
        host = f"{given('host') or 'this machine'}, port {given('port') or 5432}"
        return printable(f'the database "{given("dbname") or given("user") or ""}" on {host}')

    def connect(self) -> Driver:
        """A connection that leaves transactions to its user."""
        connection = psycopg.connect(autocommit=True, **self.parameters)
        try:
            connection.adapters.register_loader("numeric", _WholeSums)
            connection.execute(SESSION)
        except psycopg.Error:
            connection.close()
            raise
        return connection


def cause_of(error: BaseException) -> str:
    """The one line that matters, of the several that libpq gives."""
    line = next(iter(str(error).splitlines()), type(error).__name__)
    return printable(re.sub(r"^.*(failed: |FATAL: )\s*", "", line).rstrip(". "), 200)
