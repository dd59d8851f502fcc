import asyncio
from functools import partial

import psutil
import pytest

from carddoor.config.limits import Limits
from carddoor.runtime.supervisor import supervise
from tests.support import stuck_worker
from tests.support.terminals import eventually


async def test_a_stuck_worker_is_replaced_and_one_that_will_not_stop_is_killed(tmp_path, caplog):
    limits = Limits(pulse=0.1, pulses_missed=10, pulses_to_start=300, restart_gap=0)
    notes = ("new", "left by the first")
    work = partial(stuck_worker.sticks, tmp_path)
    supervising = asyncio.create_task(supervise(work, "new", 1, limits, lambda: None))
    await eventually(lambda: (tmp_path / notes[1]).exists() or supervising.done())
    supervising.cancel()
    with pytest.raises(asyncio.CancelledError):
        await supervising
    first, heir = (int((tmp_path / name).read_text()) for name in notes)
    assert caplog.messages == [
        f"Worker {first} has stopped answering, so it is being killed",
        f"Worker {first} ended with status -9; starting another",
        f"Worker {heir} did not stop when it was asked, so it is being killed",
    ]
    assert not any(map(psutil.pid_exists, (first, heir)))
