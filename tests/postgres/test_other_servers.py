"""Servers that are not as installed: a standby, one behind a pooler, one with other settings."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import Float, literal, select

from carddoor.errors import Refusal
from carddoor.store.database import Unavailable
from carddoor.store.postgres import locks
from carddoor.store.postgres.opening import open_database
from tests.support.board import Board
from tests.support.players import draw, seated
from tests.support.postgres import running
from tests.support.server import in_process
from tests.support.terminals import eventually


def board_at(tmp_path, url):
    (tmp_path / ".far.url").write_text(url)
    return Board(tmp_path / "far")


async def play_a_move(board):
    with closing(board.site):
        async with in_process(board) as server:
            await draw(await seated(server, "ann"))
            await server.saved(["d"])


def test_only_a_server_that_can_write_is_used(cluster):
    url = cluster.empty_database()
    with running() as other:
        name = url.rpartition("/")[2]
        other.sql(f"CREATE DATABASE {name} OWNER cards")
        open_database(other.url(name), create=True).close()
        other.become_standby()
        with pytest.raises(Refusal, match=r"Cannot connect to .* read-only"):
            open_database(f"{other.url(name)}?target_session_attrs=any", create=False)
        both = url.replace("@", f"@127.0.0.1:{other.port},")
        with closing(open_database(both, create=True)) as database, database.writing() as primary:
            assert primary.exec_driver_sql("SHOW port").scalar() == str(cluster.port)


async def test_a_server_that_turns_read_only_is_given_up(board, cluster):
    def write():
        try:
            with board.site.writing() as tx:
                tx.connection.exec_driver_sql("DELETE FROM event")
        except Unavailable as error:
            return getattr(error, "advice", "")
        return "written"

    reload = "SELECT pg_reload_conf()"
    cluster.sql("ALTER SYSTEM SET default_transaction_read_only = on", reload)
    try:
        await eventually(lambda: "session is read-only" in write())
    finally:
        cluster.sql("ALTER SYSTEM RESET default_transaction_read_only", reload)
    await eventually(lambda: write() == "written")


async def test_the_servers_own_settings_change_nothing(cluster, tmp_path):
    url = cluster.empty_database()
    for setting in (
        *("DateStyle = 'SQL, DMY'", "IntervalStyle = iso_8601", "TimeZone = 'Asia/Kathmandu'"),
        *("extra_float_digits = -10", "standard_conforming_strings = off", "bytea_output = escape"),
        *("client_encoding = LATIN1", "default_transaction_isolation = serializable"),
        *("statement_timeout = 500", "lock_timeout = 1", "synchronous_commit = off"),
        *("idle_session_timeout = 2000", "idle_in_transaction_session_timeout = 1"),
    ):
        cluster.sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")
    board = board_at(tmp_path, url)
    with board.site.writing() as tx:
        tx.connection.exec_driver_sql("SELECT pg_sleep(0.6)")
        assert tx.value(select(literal(1500 / 7, Float))) == 1500 / 7
        assert tx.connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
    assert abs(board.site.database.now() - datetime.now(UTC)).total_seconds() < 60
    await play_a_move(board)


@pytest.mark.parametrize("mode", ["transaction", "statement"])
@pytest.mark.parametrize("in_turn", [0, 1])
def test_a_pooler_that_shares_sessions_is_refused_by_name(board, cluster, mode, in_turn):
    settings = f"pool_mode = {mode}", f"server_round_robin = {in_turn}", "min_pool_size = 3"
    with cluster.pgbouncer(board.url, *settings) as url:
        for _ in range(5):
            with pytest.raises(Refusal, match=r"PgBouncer.* pool_mode to session"):
                open_database(url, create=False)


async def test_a_pooler_in_session_mode_carries_play(board, cluster, tmp_path):
    with cluster.pgbouncer(board.url) as url:
        await play_a_move(board_at(tmp_path, url))


async def test_a_silent_process_behind_a_pooler_loses_its_lock(board, cluster, monkeypatch):
    monkeypatch.setattr(locks, "SILENCE", 2)
    holders = board.site.database.locks.holders
    with (
        cluster.pgbouncer(board.url) as url,
        closing(open_database(url, create=False)) as reading,
        closing(open_database(url, create=False)) as silent,
    ):
        reading.locks.hold(1, "reading")
        silent.locks.hold(2, "silent")
        async with asyncio.timeout(30):
            while len(holders()) == 2:
                with reading.reading():
                    await asyncio.sleep(0.05)
        assert [name.split()[0] for name in holders()] == ["reading"]
        silent.locks.hold(2, "silent")
        assert len(holders()) == 2
