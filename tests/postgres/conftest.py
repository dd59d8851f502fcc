import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from carddoor.domain.transaction import is_concurrent


@pytest.fixture
def race(board, cluster):
    """Of two functions, each with its arguments: both results, and whether the second waited."""

    def is_waiting():
        return bool(cluster.sql("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount)

    def race(first, second):
        with ThreadPoolExecutor(1) as pool:
            with board.site.writing(is_concurrent(first[0])) as tx:
                result, later = first[0](tx, *first[1:]), pool.submit(board.write, *second)
                while not (later.done() or is_waiting()):
                    time.sleep(0.005)
                waited = not later.done()
            return result, later.exception() or later.result(), waited

    return race
