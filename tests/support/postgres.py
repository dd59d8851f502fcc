"""A throwaway PostgreSQL server on a loopback port, which `--postgres` puts every board on."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from carddoor.store import transfer
from carddoor.store.postgres.opening import open_database
from tests.support.machine import unused_port

PASSWORD = "open-sesame-7"
QUICK = "-c fsync=off -c full_page_writes=off"  # the machine is never crashed


def _programs():
    """Debian keeps them off the path."""
    found = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda it: float(it.parts[4])
    )
    initdb = found[-1] if found else shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed: see .ci/run"
    return Path(initdb).parent


class Cluster:
    def __init__(self, directory, options):
        self._directory, self._options = directory, options
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        self._made, self._lent = 0, 0
        self.port = unused_port()
        (directory / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(directory, self._user)
        self._run(
            "initdb",
            "-N",
            "-U",
            "admin",
            "--pwfile=password",
            "-A",
            "password",
            "-E",
            "UTF8",
            "--locale=C",
            "--locale-provider=icu",
            "--icu-locale=en",
        )  # which sorts as people's servers do

    def _run(self, program, *arguments):
        command = [_programs() / program, "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self._directory, user=self._user, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' {self._options}"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-m", mode)

    def become_standby(self):
        """It follows no primary, so it stays as it is."""
        self.stop()
        (self._directory / "data" / "standby.signal").touch()
        self.start()

    @contextmanager
    def pgbouncer(self, url, *settings):
        """Gives the URL of the same database through a PgBouncer with these settings."""
        program, port = shutil.which("pgbouncer", path="/usr/sbin:/usr/bin"), unused_port()
        assert program, "pgbouncer is not installed: see .ci/run"
        lines = [
            *("[databases]", f"* = host=127.0.0.1 port={self.port}", "[pgbouncer]"),
            *("listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="),
            *(
                "auth_type = plain",
                "auth_file = users",
                "log_connections = 0",
                "log_disconnections = 0",
                *settings,
            ),
        ]
        (self._directory / "users").write_text(f'"cards" "{PASSWORD}"\n')
        (self._directory / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        with subprocess.Popen(
            [program, "pgbouncer.ini"], cwd=self._directory, user=self._user, stderr=subprocess.PIPE
        ) as process:
            try:
                assert any(b"process up" in line for line in process.stderr)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()

    @property
    def pid(self):
        return int((self._directory / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, name, user="cards"):
        """As a user who owns the database, and is no superuser."""
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def sql(self, *statements, name="postgres"):
        with psycopg.connect(self.url(name, "admin"), autocommit=True) as connection:
            return [connection.execute(each) for each in statements][-1]

    def empty_database(self, options=""):
        self._made += 1
        self.sql(f"CREATE DATABASE empty{self._made} OWNER cards {options}")
        return self.url(f"empty{self._made}")

    def lend_board(self):
        """A new board's URL. Emptying a used one is far quicker than making one."""
        self._lent += 1
        name = f"board{self._lent}"
        try:
            self.sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                f" WHERE datname = '{name}' AND usename = 'cards'",
                *(f'DELETE FROM "{table.name}"' for table in reversed(transfer.tables())),
                "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'",
                name=name,
            )
        except psycopg.OperationalError:
            self.sql(f"CREATE DATABASE {name} OWNER cards")
            open_database(self.url(name), create=True).close()
        return self.url(name)

    def take_back_boards(self):
        self._lent = 0


@contextmanager
def running(options=QUICK):
    with tempfile.TemporaryDirectory(prefix="carddoor-postgres-") as directory:
        cluster = Cluster(Path(directory), options)
        cluster.start()
        try:
            cluster.sql(f"CREATE USER cards PASSWORD '{PASSWORD}'")
            yield cluster
        finally:
            cluster.stop("immediate")
