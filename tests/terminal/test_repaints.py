"""Paints that no key asked for take turns with everything else."""

import asyncio
from functools import partial

from carddoor.terminal.repaints import LONGEST_GAP, Repaints
from tests.support.terminals import eventually


async def test_at_ease_each_is_painted_once_in_order_and_one_to_a_turn_of_the_loop():
    repaints, done = Repaints(load=lambda: 0), []
    for whose in "abacd":
        repaints.ask(whose, partial(done.append, whose))
    repaints.withdraw("c")
    for _ in range(4):
        await asyncio.sleep(0)
        done.append("-")
    assert "".join(done) == "a-b-d--"


async def test_what_can_wait_gives_way_unless_something_else_takes_it_along():
    repaints, done = Repaints(load=lambda: 0), []
    for whose, can_wait in (("a", True), ("b", True), ("c", False), ("b", False), ("d", True)):
        repaints.ask(whose, partial(done.append, whose), can_wait)
    await eventually(lambda: "d" in done)
    assert done == ["c", "b", "a", "d"]


async def test_what_can_wait_does_not_wait_for_ever():
    repaints, done = Repaints(load=lambda: 0), []
    for whose in "abcdef":
        repaints.ask(whose, partial(done.append, whose))
    repaints.ask("clock", partial(done.append, "-"), can_wait=True)
    await eventually(lambda: len(done) == 7)
    assert "".join(done) == "abc-def"


async def test_on_a_full_core_they_are_spaced_out_and_none_is_dropped():
    repaints, times, loop = Repaints(load=lambda: 1), [], asyncio.get_running_loop()
    start = loop.time()
    for whose in range(5):
        repaints.ask(whose, lambda: times.append(loop.time()), can_wait=True)
    await eventually(lambda: len(times) == 5)
    assert times[-1] - start >= 4 * LONGEST_GAP
