import socket

from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import Profile
from carddoor.transports.descriptors import Descriptors


async def test_a_line_is_slow_once_output_waits_in_the_kernel():
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as caller:
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        caller.connect(listener.getsockname())
        with listener.accept()[0] as ours, Descriptors(*[ours.fileno()] * 2, raw=False) as line:
            connection = Connection(line.write, Profile(), backlog=line.backlog)
            connection.write(b"x" * 700)
            assert not connection.is_slow
            connection.write(b"x" * 10_000)
            assert connection.is_slow
