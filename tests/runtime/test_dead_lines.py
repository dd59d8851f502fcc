import sys

import pytest

from carddoor.domain.presence import interrupting
from tests.support.bad_callers import pull_the_plug
from tests.support.players import draw, seated, who
from tests.support.terminals import eventually


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's socket filters")
async def test_a_dead_line_frees_its_node_whether_or_not_output_waits_and_a_quiet_one_stays(start):
    server = await start(dead_line=2)
    quiet, idle, told = [await seated(server, handle) for handle in ("ann", "bob", "cy")]
    await draw(idle)
    pull_the_plug(idle.connection)
    pull_the_plug(told.connection)
    server.board.write(interrupting.message, "Anybody there?", 3)
    await eventually(lambda: who(server) == [(1, "ann")])
    await draw(quiet)
    await server.saved(["d"], 1)
