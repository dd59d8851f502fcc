"""Deals and endings share the commit of the moves that are waiting, and of each other."""

import asyncio
import threading

import pytest

from carddoor.app.batches import MOST_JOBS
from carddoor.app.database import AsyncDatabase
from carddoor.config.limits import Limits
from carddoor.domain.accounts import accounts
from carddoor.domain.play import records
from carddoor.errors import Refusal
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.database import Unavailable
from carddoor.store.moves import Save
from carddoor.store.schema import Account
from tests.support.board import moves_worth
from tests.support.deals import WINNABLE
from tests.support.players import write_lock

pytestmark = pytest.mark.sqlite


@pytest.fixture
async def db(board):
    db = AsyncDatabase(board.site, Limits(gather=3600, save_retry=3600))
    yield db
    await db.close()


def with_a_move_waiting(board, db):
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    db.save(Save(table.id, holder.call_id, TRIPEAKS.play(WINNABLE, moves_worth(30))))
    return table.id


async def while_the_thread_is_busy(db, *jobs):
    """They all arrive during one commit, and so share the next."""
    free = threading.Event()
    db._saver.submit(free.wait)
    asked = [asyncio.create_task(db.write_with_moves(*job)) for job in jobs]
    await asyncio.sleep(0)
    asyncio.get_running_loop().call_later(0, free.set)
    return asked


async def test_one_whose_caller_has_gone_is_left_out(board, db):
    ann, bob = await while_the_thread_is_busy(db, (accounts.create, "ann"), (accounts.create, "bo"))
    ann.cancel()
    await bob
    assert [each for each in ("ann", "bo") if board.read(accounts.find, each)] == ["bo"]


async def test_one_commit_holds_them_all_but_one_that_fails_leaves_nothing(board, db):
    game_id = with_a_move_waiting(board, db)

    def join(tx, handle, failure=None):
        accounts.create(tx, handle)
        if failure:
            raise failure
        return tx, records.get(tx, game_id).score

    failures = {"ann": None, "bob": Refusal("No."), "cy": KeyError("a fault"), "di": None}
    asked = await while_the_thread_is_busy(db, *((join, *each) for each in failures.items()))
    ann, bob, cy, di = await asyncio.gather(*asked, return_exceptions=True)
    assert (bob, cy) == (failures["bob"], failures["cy"])
    assert ann == di == (ann[0], 30)
    assert [each for each in failures if board.read(accounts.find, each)] == ["ann", "di"]
    assert (board.read(records.get, game_id).score, len(db.batches.moves)) == (30, 0)


async def test_moves_are_saved_though_the_only_deal_beside_them_is_refused(board, db):
    game_id = with_a_move_waiting(board, db)
    with pytest.raises(Refusal, match="taken"):
        await db.write_with_moves(accounts.create, "owl")
    assert board.read(records.get, game_id).score == 30


async def test_behind_a_held_lock_the_deal_is_refused_and_the_moves_are_kept(board, db):
    board.site.database.lock_wait = 0.05
    board.site.database.close()  # connections that are already open keep the old patience
    game_id = with_a_move_waiting(board, db)
    with write_lock(board), pytest.raises(Unavailable):
        await db.write_with_moves(accounts.create, "ann")
    assert db.batches.cannot_save
    board.site.database.lock_wait = 15
    await db.write_with_moves(accounts.create, "cy")
    assert (board.read(records.get, game_id).score, db.batches.cannot_save) == (30, False)
    assert [each for each in ("ann", "cy") if board.read(accounts.find, each)] == ["cy"]


async def test_a_rush_is_committed_in_parts(board, db):
    def count_those_committed(tx, handle):
        accounts.create(tx, handle)
        return board.read(lambda other: other.count(Account.ranked))

    handles = [f"owl {number}" for number in range(MOST_JOBS + 1)]
    asked = await while_the_thread_is_busy(db, *((count_those_committed, it) for it in handles))
    assert await asyncio.gather(*asked) == [0] * MOST_JOBS + [MOST_JOBS]


async def test_behind_a_held_lock_a_whole_rush_is_refused_after_one_wait(board, db, monkeypatch):
    board.site.database.lock_wait = 0.05
    board.site.database.close()
    tries, writing = [], board.site.writing
    monkeypatch.setattr(board.site, "writing", lambda: tries.append(1) or writing())
    with write_lock(board):
        jobs = [(accounts.create, f"owl {number}") for number in range(3 * MOST_JOBS)]
        asked = await while_the_thread_is_busy(db, *jobs)
        answers = await asyncio.gather(*asked, return_exceptions=True)
    assert ({type(each) for each in answers}, len(tries)) == ({Unavailable}, 1)
