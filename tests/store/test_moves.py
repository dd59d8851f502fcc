import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from carddoor.domain.accounts import accounts
from carddoor.domain.play import records, seating
from carddoor.domain.scores import standings
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.database import Unavailable
from carddoor.store.moves import MoveWriter, Save
from carddoor.store.schema import Mode
from carddoor.store.sqlite.database import SqliteDatabase
from tests.support.board import in_processes
from tests.support.deals import WINNABLE, WINNING_MOVES


@pytest.fixture
def holder(board):
    return board.call("nightowl")


@pytest.fixture
def table(board, holder):
    return board.sit(holder, cards=WINNABLE)


def save(table, holder, count, **more):
    return Save(table.id, holder.call_id, TRIPEAKS.play(WINNABLE, WINNING_MOVES[:count]), **more)


def stored(board, table):
    """Moves in the game, and points in the standings."""
    moves = board.read(records.get, table.id).moves.split()
    return len(moves), board.read(standings.of_month, "tripeaks")[0].points


@contextmanager
def locked(board):
    with closing(sqlite3.connect(board.places.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_points_count_as_they_are_saved(board, holder, table):
    writer = MoveWriter(board.site.database)
    writer.submit(save(table, holder, 2))
    assert stored(board, table) == (0, 0)
    writer.flush()
    assert (stored(board, table), len(writer)) == ((2, 20), 0)
    writer.submit(save(table, holder, 3))
    writer.flush()
    assert stored(board, table) == (3, 30)


@pytest.mark.sqlite
def test_under_a_held_lock_one_save_a_game_waits_and_readers_carry_on(board, holder, table):
    with closing(SqliteDatabase(board.places.database, lock_wait=0.01)) as database:
        writer = MoveWriter(database)
        with locked(board):
            for count in range(1, 4):
                writer.submit(save(table, holder, count))
                with pytest.raises(Unavailable, match="locked"):
                    writer.flush()
            assert (stored(board, table), len(writer)) == ((0, 0), 1)
        writer.flush()
    assert (stored(board, table), len(writer)) == ((3, 30), 0)


@pytest.mark.sqlite
def test_a_move_made_during_a_flush_is_kept_for_the_next(board, holder, table):
    flushing = threading.Event()

    class Watched(SqliteDatabase):
        def writing(self, concurrent=False):
            flushing.set()
            return super().writing()

    with closing(Watched(board.places.database)) as database, ThreadPoolExecutor(1) as pool:
        writer = MoveWriter(database)
        writer.submit(save(table, holder, 1))
        with locked(board):
            flush = pool.submit(writer.flush)
            assert flushing.wait(30)
            writer.submit(save(table, holder, 2))
        flush.result()
        assert (stored(board, table), len(writer)) == ((1, 10), 1)
        writer.flush()
    assert stored(board, table) == (2, 20)


def test_a_call_that_lost_its_game_does_not_displace_the_new_holder(board, holder, table):
    second = board.call("nightowl")
    board.take_over(second, seating.DealRequest(TRIPEAKS, Mode.SCORED, WINNABLE))
    writer = MoveWriter(board.site.database)
    writer.submit(save(table, second, 3))
    writer.submit(save(table, holder, 1, release=True))
    writer.flush()
    assert (stored(board, table), len(writer)) == ((3, 30), 0)


def test_a_late_save_does_not_reopen_a_finished_game(board, holder, table):
    board.finish(holder, table, WINNING_MOVES)
    assert not board.save(holder, table, WINNING_MOVES[:2])
    assert stored(board, table) == (len(WINNING_MOVES), 2000)


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_full_disk_deals_nothing_and_keeps_moves_until_there_is_room(board, holder, table):
    script = """
        from pathlib import Path
        from resource import RLIM_INFINITY, RLIMIT_FSIZE, setrlimit
        from carddoor.games.backhouse.spec import BACKHOUSE
        from carddoor.games.tripeaks.spec import TRIPEAKS
        from carddoor.store.database import Unavailable
        from carddoor.store.moves import MoveWriter, Save
        from tests.support.board import Board
        from tests.support.deals import WINNABLE, WINNING_MOVES

        board = Board(Path(sys.argv[1]))
        writer, other = MoveWriter(board.site.database), board.call("other")
        writer.submit(Save(*map(int, sys.argv[2:]), TRIPEAKS.play(WINNABLE, WINNING_MOVES[:3])))
        go()
        for room in (0, RLIM_INFINITY):
            setrlimit(RLIMIT_FSIZE, (room, RLIM_INFINITY))
            for attempt in (writer.flush, lambda: board.sit(other, BACKHOUSE)):
                try:
                    attempt()
                    print("done", len(writer))
                except Unavailable:
                    print("refused", len(writer))
    """
    [printed] = in_processes(script, [board.places.data_dir, table.id, holder.call_id])
    assert printed.splitlines() == ["refused 1", "refused 1", "done 0", "done 0"]
    assert stored(board, table) == (3, 30)
    assert [row.played for row in board.read(standings.of_month, "backhouse")] == [1]


def test_a_transaction_is_all_or_nothing(board, holder):
    def fail_late(tx):
        accounts.create(tx, "latecomer")
        seating.sit(tx, holder, seating.DealRequest(TRIPEAKS, Mode.SCORED, WINNABLE))
        raise LookupError

    with pytest.raises(LookupError):
        board.write(fail_late)
    assert board.read(accounts.find, "latecomer") is None
    assert board.read(standings.of_month, "tripeaks") == []


def test_a_reader_keeps_one_view(board, holder, table):
    with board.site.reading() as tx:
        before = records.get(tx, table.id)
        board.save(holder, table, WINNING_MOVES[:3])
        assert records.get(tx, table.id) == before
    assert stored(board, table) == (3, 30)
