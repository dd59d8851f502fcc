"""Play leaves the collector nothing to find, and what an ended call leaves is found in time."""

import asyncio
import gc
import weakref

import pytest

from carddoor.app.session import Session
from carddoor.config.limits import Limits
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.runtime.collector import collect_for_ever
from carddoor.transports.ssh.connection import BoundedConnection
from tests.support import deals, players
from tests.support.keyboard import keys_for
from tests.support.terminals import eventually


@pytest.fixture
def uncollected():
    gc.disable()
    yield
    gc.enable()


def garbage():
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    found, gc.garbage[:] = list(gc.garbage), []
    return found


@pytest.mark.sqlite
async def test_play_makes_no_cyclic_garbage(server, uncollected):
    server.board.deck.stacked.extend([deals.WINNABLE] * 4)
    player = await server.call("nightowl", "tripeaks", size=(160, 48))
    winning = keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES)
    for game in range(3):  # SQLAlchemy leaves some when it first meets a statement
        await player.see("23 left")
        gc.collect()
        await player.press("z", "does nothing here")
        await player.press(winning, "YOU WIN")
        await player.press("n", f"Game {game + 2} of")
    assert not garbage()


async def test_a_call_that_has_ended_is_freed_without_the_collector(server, uncollected):
    def kept():
        return [each for each in gc.get_objects() if isinstance(each, Session | BoundedConnection)]

    gc.collect()
    before = len(kept())
    await asyncio.gather(*(players.come_and_go(server, number) for number in range(8)))
    await eventually(lambda: len(kept()) <= before, kept)


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("calls", "is_found"), [(0, True), (1000, False)])
async def test_old_objects_are_walked_only_if_callers_do_not_explain_the_memory(
    uncollected, calls, is_found
):
    limits = Limits(collect_young=0, spare_blocks=1000)
    collecting = asyncio.create_task(collect_for_ever(range(calls), limits))
    await asyncio.sleep(0)
    knots, young = [Knot() for _ in range(20_000)], weakref.ref(Knot())
    await eventually(lambda: young() is None)
    old = weakref.ref(knots[0])
    knots.clear()
    ballast = [object() for _ in range(20_000)]
    for _ in range(100):
        await asyncio.sleep(0)
    collecting.cancel()
    assert ballast
    assert (old() is None) == is_found
