"""Paints that no key asked for take turns with everything else."""

import asyncio
from functools import partial

from carddoor.terminal.repaints import repaints_of


async def test_each_is_painted_once_in_order_and_one_to_a_turn_of_the_loop():
    repaints, done = repaints_of(asyncio.get_running_loop()), []
    for whose in "abacd":
        repaints.ask(whose, partial(done.append, whose))
    repaints.withdraw("c")
    for _ in range(4):
        await asyncio.sleep(0)
        done.append("-")
    assert "".join(done) == "a-b-d--"
