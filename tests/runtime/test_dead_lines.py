import ctypes
import socket
import struct
import sys

import pytest

from carddoor.domain.presence import nodes
from tests.support.players import draw, seated, who
from tests.support.terminals import eventually

SO_ATTACH_FILTER = 26


def pull_the_plug(client):
    """The client's own socket drops every packet from now on, so nothing is acknowledged."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))  # BPF: return 0
    program = struct.pack("HP", 1, ctypes.addressof(drop_all))
    own = client.connection.get_extra_info("socket")
    own.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's socket filters")
async def test_a_dead_line_frees_its_node_whether_or_not_output_waits_and_a_quiet_one_stays(start):
    server = await start(dead_line=2)
    quiet, idle, told = [await seated(server, handle) for handle in ("ann", "bob", "cy")]
    await draw(idle)
    pull_the_plug(idle)
    pull_the_plug(told)
    server.board.write(nodes.message, "Anybody there?", 3)
    await eventually(lambda: who(server) == [(1, "ann")])
    await draw(quiet)
    await server.saved(["d"], 1)
