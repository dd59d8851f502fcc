"""Two servers on one board. The bus alone is enough, and so is the poll alone."""

import pytest

from carddoor.domain.play.watching import WatchedMove
from carddoor.domain.presence import interrupting
from tests.support.players import draw, seated
from tests.support.terminals import ENTER, ESCAPE, eventually

NO_POLL = {"poll": 3600, "audience_poll": 3600, "gather": 3600}
QUICK_POLL = {"poll": 0.05, "audience_poll": 0.05}


@pytest.mark.parametrize("by", ["bus", "poll"])
async def test_moves_and_notices_cross_between_processes(start, by):
    limits = NO_POLL if by == "bus" else QUICK_POLL
    here, there = await start(**limits), await start(**limits)
    if by == "poll":
        here.hold_back_the_bus()
        there.hold_back_the_bus()
    ann, bob = await seated(here, "ann"), await there.at_menu("bob")
    await bob.press("w", "ann")
    await bob.press("1" + ENTER, "Watching ann", "23 left")
    await ann.see("1 watching")
    await draw(ann)
    await bob.see("22 left")
    if by == "bus":
        assert here.games()[0].moves == ""
    there.board.write(interrupting.message, "Tea is ready")
    await ann.see("Tea is ready")
    await bob.see("Tea is ready", "22 left")
    await bob.press(ESCAPE, "WHO IS ON")
    await ann.stop_seeing("1 watching")
    await bob.press("1" + ENTER, "Watching ann")
    ann.hang_up()
    await bob.see("That caller has left")


async def test_a_move_that_nobody_watches_is_not_published(server):
    ann, heard = await seated(server), []
    bus = server.host.services.bus
    with bus.subscribed(WatchedMove, heard.append):
        await draw(ann)
        bob = await server.at_menu("bob")
        await bob.press("w", "ann")
        await bob.press("1" + ENTER, "Watching ann")
        await ann.see("1 watching")
        await draw(ann)
        await eventually(lambda: heard)
    assert [each.moves for each in heard] == ["d d"]
