import asyncio
import os
import socket
from contextlib import AsyncExitStack, closing

import pytest

from carddoor.bus import Bus
from carddoor.bus.events import LARGEST
from carddoor.bus.sockets import PREFIX, SocketLink
from carddoor.errors import Refusal
from tests.support.events import Said
from tests.support.terminals import eventually


@pytest.fixture
def database(tmp_path):
    """Further down than a socket's address can reach."""
    path = tmp_path / ("long" * 40) / "carddoor.db"
    path.parent.mkdir()
    path.touch()
    return path


@pytest.fixture
async def join(database):
    """A process's bus, and all that it hears said."""
    async with AsyncExitStack() as stack:

        async def join():
            bus, heard = Bus(stack.enter_context(closing(SocketLink(database)))), []
            await stack.enter_async_context(bus.listening())
            stack.enter_context(bus.subscribed(Said, lambda said: heard.append(said.data)))
            return bus, heard

        yield join


def sockets(database):
    return sorted(database.parent.glob(f"{PREFIX}*"))


async def test_every_process_hears_a_topic_once_in_order_and_in_the_same_form(join):
    (first, here), (_, there) = await join(), await join()
    first.publish(Said("not this", about=1))
    first.publish(Said("x" * LARGEST))
    for number in range(500):
        first.publish(Said((number, "é\n")))
    assert here == []
    await eventually(lambda: len(there) == 500)
    assert here == there == [[number, "é\n"] for number in range(500)]
    _, late = await join()
    first.publish(Said(None))
    await eventually(lambda: late == [None])


async def test_a_subscription_lasts_for_its_block_and_its_faults_are_its_own(join, caplog):
    (bus, heard), brief = await join(), []
    with (
        bus.subscribed(Said, lambda data: 1 / 0),
        bus.subscribed(Said, lambda said: brief.append(said.data)),
    ):
        bus.publish(Said(1))
        await eventually(lambda: brief)
    bus.publish(Said(2))
    await eventually(lambda: heard == [1, 2])
    assert brief == [1]
    assert caplog.messages == ["Fault in a subscriber to Said"]


async def test_a_follower_is_woken_by_an_event_even_before_it_waits_and_else_by_time(join):
    bus, heard = await join()
    polls = iter([3600, 0.01])
    with bus.following(Said, lambda: next(polls)) as changes:
        bus.publish(Said(None))
        await eventually(lambda: heard)
        async with asyncio.timeout(30):
            assert [await anext(changes) for _ in range(3)] == [True, True, False]


async def test_a_transaction_publishes_once_it_has_committed_and_not_otherwise(make_board):
    server, sysop, heard = make_board(), make_board(), []

    def publish(tx, data, fail=False):
        tx.publish(Said(data))
        tx.publish(Said(data))
        if fail:
            raise Refusal("No.")

    bus = server.site.database.bus
    async with bus.listening():
        with bus.subscribed(Said, lambda said: heard.append(said.data)):
            with pytest.raises(Refusal):
                sysop.write(publish, "undone", fail=True)
            await asyncio.to_thread(server.write, publish, "ours")
            sysop.write(publish, "theirs")
            await eventually(lambda: "theirs" in heard)
    assert heard == ["ours", "theirs"]
    assert sockets(server.places.database) == []


async def test_a_stuck_process_and_a_dead_one_hold_nobody_up(join, database, monkeypatch):
    monkeypatch.chdir(database.parent)
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(f"{PREFIX}dead")
    with socket.socket(socket.AF_UNIX) as stuck:
        stuck.bind(f"{PREFIX}stuck")
        stuck.listen()
        (bus, _), (_, heard) = await join(), await join()
        for number in range(200):
            bus.publish(Said(f"{number:>5000}"))
            await asyncio.sleep(0)
        await eventually(lambda: len(heard) == 200)
    assert [int(each) for each in heard] == [*range(200)]
    assert database.with_name(f"{PREFIX}dead") not in sockets(database)
    assert database.with_name(f"{PREFIX}stuck") in sockets(database)


async def test_a_process_that_falls_behind_loses_whole_events_and_then_hears_again(join):
    (bus, _), (_, heard) = await join(), await join()
    bus.publish_committed([Said(f"{number:>5000}") for number in range(400)])
    await eventually(lambda: heard)
    await eventually(lambda: bus.publish(Said("again")) or "again" in heard)
    numbers = [int(each) for each in heard if each != "again"]
    assert numbers == [*range(len(numbers))]
    assert len(numbers) < 400


@pytest.mark.parametrize("mode", [0o600, 0o660])
async def test_a_socket_is_open_to_exactly_those_who_may_use_the_database(join, database, mode):
    group = 12345 if os.geteuid() == 0 else (os.getgroups() or [os.getgid()])[-1]
    os.chown(database, -1, group)
    database.chmod(mode)
    await join()
    assert [(s.stat().st_mode & 0o777, s.stat().st_gid) for s in sockets(database)] == [
        (mode, group)
    ]


async def test_with_no_socket_a_process_says_so_and_still_hears_itself(join, database, caplog):
    database.unlink()
    database.parent.rmdir()
    bus, heard = await join()
    bus.publish(Said(1))
    await eventually(lambda: heard == [1])
    assert "news from other processes will be slower" in caplog.text
