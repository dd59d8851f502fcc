"""A process whose core is full keeps newcomers out, and "auto" gives each core a worker."""

import asyncio
import os
import time

import pytest
from click.testing import CliRunner

from carddoor import cli
from carddoor.config.settings import SSHSettings
from carddoor.errors import Refusal
from carddoor.runtime import cores, crowding
from carddoor.runtime.crowding import Crowding
from tests.support.terminals import ENTER, eventually


class Core:
    """Stands for the process's CPU clock, which runs flat out until it is told to stop."""

    stopped_at = None

    def __call__(self):
        return self.stopped_at or time.monotonic()


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    monkeypatch.setattr(crowding, "_MEMORY", 0.01)


async def full(door):
    await eventually(lambda: not door.weigh())
    return door


async def test_newcomers_hear_that_the_board_is_full_and_those_inside_play_on(server, monkeypatch):
    monkeypatch.setattr(crowding, "CROWD", 1)
    monkeypatch.setattr(crowding, "FULL_AFTER", 0.05)
    player = await server.call("nightowl", "tripeaks")
    await player.see("23 left")
    door = server.dispatcher.crowding = Crowding(server.dispatcher.crowd, core := Core())
    await full(door)
    await (await server.call("late", "tripeaks")).see("the board is full just now")
    await player.press(ENTER, "22 left")
    assert len(server.games()) == 1
    core.stopped_at = core()
    await eventually(door.weigh)
    await (await server.call("late", "tripeaks")).see("23 left")


async def test_a_rush_is_held_at_the_door_and_then_let_in_by_turns(monkeypatch):
    monkeypatch.setattr(crowding, "FULL_AFTER", 60)
    door, let_in = await full(Crowding(range(crowding.CROWD), core := Core())), []

    async def arrive(number):
        await door.wait_for_room()
        let_in.append(number)

    arrivals = asyncio.gather(*map(arrive, range(5)))
    await asyncio.sleep(0.05)
    assert not let_in
    core.stopped_at = core()
    await arrivals
    assert let_in == [0, 1, 2, 3, 4]


async def test_a_rush_is_not_blamed_on_play_while_its_own_work_could_fill_the_core(monkeypatch):
    monkeypatch.setattr(crowding, "FULL_AFTER", 0)
    monkeypatch.setattr(crowding, "_ARRIVAL", 1)
    door = await full(Crowding(range(crowding.CROWD), core := Core()))
    arrivals = asyncio.gather(*(door.wait_for_room() for _ in range(20)))
    await asyncio.sleep(0.05)
    assert not arrivals.done()
    core.stopped_at = core()
    await arrivals


async def test_nobody_is_kept_at_the_door_for_ever(monkeypatch):
    monkeypatch.setattr(crowding, "FULL_AFTER", 60)
    monkeypatch.setattr(crowding, "LONGEST_WAIT", 0.02)
    door = await full(Crowding(range(crowding.CROWD), Core()))
    with pytest.raises(Refusal, match="the board is full"):
        await door.wait_for_room()


async def test_a_few_callers_who_fill_the_core_shut_nobody_out():
    door = await full(Crowding(calls := list(range(crowding.CROWD)), Core()))
    calls.pop()
    assert door.weigh()
    await door.wait_for_room()


@pytest.mark.parametrize(
    ("visible", "quota", "max_nodes", "workers"),
    [
        (2, "max 100000", 1000, 2),
        (32, "max 100000", 1000, 4),
        (32, "max 100000", 20, 1),
        (32, "250000 100000", 1000, 2),
        (32, "50000 100000", 1000, 1),
        (128, None, 100_000, 64),
    ],
)
def test_automatic_workers(monkeypatch, tmp_path, visible, quota, max_nodes, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(visible), raising=False)
    monkeypatch.setattr(cores, "_QUOTA", tmp_path / "cpu.max")
    if quota:
        (tmp_path / "cpu.max").write_text(f"{quota}\n")
    assert cores.automatic_workers(max_nodes) == workers


def test_workers_is_a_number_or_auto():
    assert [SSHSettings(workers=each).workers for each in ("auto", " Auto", "3")] == [
        "auto"
    ] * 2 + [3]
    with pytest.raises(ValueError, match='from 1 to 64, or "auto"'):
        SSHSettings(workers="all")
    assert cli.serve.make_context("serve", ["--workers", "auto"]).params["workers"] == "auto"
    assert CliRunner().invoke(cli.main, ["serve", "--workers", "0"]).exit_code == 2
