"""The server's solver processes. In a thread the solver would hold the lock that Python runs by.

Each process imports this module, so it imports little.
"""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor

PROCESSES = 2


def start_pool(places: int) -> Executor:
    # Spawned, since a fork would inherit every caller's socket and keep it open.
    return ProcessPoolExecutor(places, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    os.nice(5)  # a key comes before a hint, but a busy core must not starve hints
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """Exits when the server does, since one that is killed cannot stop its pool."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
