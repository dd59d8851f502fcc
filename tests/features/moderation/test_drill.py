"""This is the drill of the sysop's guide, on a real server with two workers."""

import pytest

from carddoor.domain.clock import Clock
from carddoor.features.moderation import reports
from tests.features.moderation.test_staff import SYSOP, appointed, log
from tests.features.talk.test_talk import on_the_wall
from tests.support.terminals import ENTER
from tests.support.workers import only
from tests.transports.ssh.test_workers import two_workers

PESTS = ("pest1", "pest2", "pest3")


async def at_the_wall(server, worker, handle):
    with only(server, worker):
        caller = await server.at_menu(handle, size=(100, 50))
    await caller.press("c", "THE WALL")
    return caller


@pytest.mark.slow
async def test_a_moderator_ends_a_raid_from_inside_the_room(make_board):
    board = make_board(clock=Clock())
    appointed(board, "mod")
    async with two_workers(board) as (server, first, second):
        ann, mod = await at_the_wall(server, first, "ann"), await at_the_wall(server, second, "mod")
        workers = (first, second, first)
        pests = [await at_the_wall(server, *each) for each in zip(workers, PESTS, strict=True)]
        await ann.press(f"Good evening{ENTER}", "ann Good evening")
        for name, pest in zip(PESTS, pests, strict=True):
            for number in range(3):
                await pest.press(f"junk {number}{ENTER}", f"{name} junk {number}")
            await pest.press(f"/msg ann junk for you{ENTER}", "Sent to ann")
            await ann.see(f"{name} to ann")
        for name in PESTS:
            await ann.press(f"/report {name} Flooding{ENTER}", f"what {name} wrote")

        await mod.see("There is a new report")
        mod.send(f"/reports{ENTER}")
        for name in PESTS:
            await mod.see(f"ann on {name}: Flooding")
            await mod.press(f"1{ENTER}", "to the wall: junk 2", "to ann: junk for you")
            await mod.press(" ", "Stop them")
            await mod.press("s", f"{name} will be told")
            mod.send(f"flooding{ENTER}")
        await mod.see("pest3 is muted, and their lines are gone")
        for caller in (ann, mod, *pests):
            await caller.stop_seeing("junk")

        for pest in pests:
            await pest.see("muted you for 1 day", "flooding")
            await pest.press(f"more{ENTER}", "You can still read and play")
            assert b"Flooding" not in pest.output
    assert on_the_wall(board) == [("ann", "Good evening")]
    assert board.read(reports.listed, SYSOP) == []
    assert sum('(by "mod")' in line for line in log(board)) == 9
