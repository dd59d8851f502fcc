"""Choosing among the workers of a real `carddoor serve`."""

from contextlib import contextmanager

import psutil

from carddoor.domain.presence import processes
from tests.support.players import write_lock


def workers(server):
    live = server.board.read(processes.running).values()
    return [
        each
        for each in psutil.Process(server.process.pid).children()
        if processes.name("ssh", each.pid) in live
    ]


@contextmanager
def only(server, worker):
    """The other is held still, so this one takes the next call."""
    (other,) = [each for each in workers(server) if each != worker]
    with write_lock(server.board):  # or it might be stopped while holding that
        other.suspend()
        while other.status() != psutil.STATUS_STOPPED:
            pass
    try:
        yield
    finally:
        other.resume()
