"""One `carddoor serve` on the lived-in board, and a caller who knows it only through SSH."""

import asyncio
import os
import re
import sqlite3
import subprocess
import time
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

import asyncssh

from tests.released.programs import CARDDOOR, lived_in_board
from tests.support.machine import quiet_zone

PATIENCE = 30  # seconds; reached only by a test that is failing
TERMINAL = {"term_type": "xterm-256color", "term_size": (200, 100)}  # too tall to need paging

_PLAYERS = 80
_OPEN_GAMES = (74, 76, 78)  # Back-house for points and as practice, and face-down TriPeaks
_WINNABLE_GAME = 70


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def public(key):
    return key.export_public_key().decode().strip()


class Board:
    """What it adds to the dump is in the release's schema, before anything has migrated it."""

    def __init__(self, data_dir):
        zone = quiet_zone()  # On the 1st there would be no days to make up.
        self.sysop, self.port = lived_in_board(data_dir, zone), None
        self.today = datetime.now(ZoneInfo(zone)).date()
        self.keys = {f"Player{number}": new_key() for number in range(_PLAYERS)}
        self.unused_handles = list(self.keys)
        self.keys["Keeper"] = new_key()
        with closing(sqlite3.connect(self.sysop.database)) as database, database:
            ids = {handle: self._add_player(database, handle) for handle in self.keys}
            self._reopen_games(database, ids["Keeper"])
            database.execute(
                "INSERT INTO daily_deal SELECT game, ?, cards FROM game WHERE id = ?",
                (str(self.today), _WINNABLE_GAME),
            )

    def _add_player(self, database, handle):
        key, long_ago = self.keys[handle], "2025-05-26 12:00:00.000000"
        account_id = database.execute(
            "INSERT INTO account (handle, handle_key, locked, ranked, preferences, created_at)"
            " VALUES (?, ?, 0, 1, '{}', ?)",
            (handle, handle.lower(), long_ago),
        ).lastrowid
        database.execute(
            "INSERT INTO public_key (account_id, fingerprint, key, comment, added_at)"
            " VALUES (?, ?, ?, 'first-laptop', ?)",
            (account_id, key.get_fingerprint(), public(key), long_ago),
        )
        return account_id

    def _reopen_games(self, database, account_id):
        """Copies of games that the release left open, as if it had done so today."""
        days = {"today": str(self.today), "month": str(self.today.replace(day=1))}
        for game in ("tripeaks", "backhouse"):
            database.execute(
                "INSERT INTO season (game, month, first_day) VALUES (:game, :month, :month)",
                days | {"game": game},
            )
        database.execute(
            "INSERT INTO game (game, mode, account_id, season_id, day, dealt_on, face_down, cards,"
            " moves, score, free_games, voided, started_at)"
            " SELECT game, mode, :account, (SELECT max(id) FROM season WHERE season.game = old.game"
            " AND old.mode = 'scored'), :today, :today, face_down, cards, moves, score, free_games,"
            f" voided, started_at FROM game AS old WHERE id IN {_OPEN_GAMES}",
            days | {"account": account_id},
        )

    @contextmanager
    def serving(self):
        data_dir = self.sysop.data_dir
        log, settings = data_dir.with_name("server.log"), data_dir / "carddoor.toml"
        flags = ["--host", "127.0.0.1", "--port", "0", "--workers", "1", "--config", settings]
        outside = {name: value for name, value in os.environ.items() if "CARDDOOR_" not in name}
        with log.open("w") as output:
            process = subprocess.Popen(
                [CARDDOOR, "serve", "--data-dir", data_dir, *flags],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=outside,
            )
        try:
            deadline = time.monotonic() + 2 * PATIENCE
            while not (opened := re.search(r"127\.0\.0\.1(?: port |:)(\d+)", log.read_text())):
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.02)
            self.port = int(opened[1])
            yield self
            process.terminate()
            assert process.wait(PATIENCE) == 0, log.read_text()
        finally:
            process.kill()
            process.wait()

    def connect(self, login, key=None, password=None):
        key = key or self.keys.get(login)
        return asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=login,
            password=password,
            client_keys=[key] if key else None,
            known_hosts=None,
            agent_path=None,
            config=None,
            encryption_algs=["aes128-gcm@openssh.com"],  # much the cheapest for short lines
        )

    async def run(self, command, login="guest", password=None, **options):
        async with self.connect(login, password=password) as connection:
            return await connection.run(command, timeout=PATIENCE, **options)

    @asynccontextmanager
    async def call(self, login, command=None, key=None, password=None, **terminal):
        async with self.connect(login, key, password) as connection:
            yield Call(await connection.create_process(command, **terminal), bool(terminal))

    async def ask_sysop(self, command):
        return await asyncio.to_thread(self.sysop.json, command)


class Call:
    def __init__(self, process, has_terminal):
        self.process, self.enter = process, "\r" if has_terminal else "\n"
        self.reply = ""  # since the last thing typed

    def send(self, keys):
        self.reply = ""
        self.process.stdin.write(keys)

    def type(self, line):
        self.send(f"{line}\n".replace("\n", self.enter))

    def says(self, *facts):
        return all(fact in " ".join(self.reply.split()) for fact in facts)

    async def until(self, condition, wanted):
        while not condition():
            try:
                async with asyncio.timeout(PATIENCE):
                    more = await self.process.stdout.read(65536)
            except TimeoutError:
                more = ""
            self.reply += more
            assert more or condition(), f"Wanted {wanted} after:\n{self.reply}"

    async def asks(self, prompt, *facts):
        """The board is waiting at exactly this prompt, having mentioned these things."""
        await self.until(
            lambda: self.reply.rpartition("\n")[2] == f"{prompt}: " and self.says(*facts),
            f"the prompt {prompt!r} and {facts}",
        )

    async def ends(self, *facts):
        """Of its own accord, reading nothing more."""
        await self.until(self.process.stdout.at_eof, "the end of the call")
        assert self.says(*facts), self.reply
        assert (await self.process.wait()).exit_status == 0


async def eventually(faults):
    """Wait until this coroutine function finds none."""
    deadline = time.monotonic() + PATIENCE
    while found := await faults():
        assert time.monotonic() < deadline, found
        await asyncio.sleep(0.02)
