"""When Python looks for cyclic garbage, which stops every player for as long as it takes.

Play makes none, but each key replaces some objects, which Python takes for growth. Left to itself
it would let young objects pile up, and every few minutes walk those of every session. A call that
ends is freed at once, but for a few small cycles inside asyncio and prompt_toolkit.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Sized

from carddoor.config.limits import Limits

_BURST, _NEVER = 10_000, 2**31 - 1  # thresholds
_BRIEF = 0.0005  # seconds that a young collection should take
_MOST_OFTEN = 0.1  # of the usual gap between them
_WEIGH_EVERY = 20  # usual gaps


def take_charge() -> None:
    """Turns off automatic collection. Call it after start-up, whose objects are frozen."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_BURST, _NEVER, _NEVER)


async def collect_for_ever(calls: Sized, limits: Limits) -> None:
    """Collects young objects often, and all objects only when memory outgrows the calls."""
    kept, gap, gaps = sys.getallocatedblocks(), 1.0, 0.0
    while True:
        await asyncio.sleep(gap * limits.collect_young)
        began = time.perf_counter()
        gc.collect(0)
        gaps += gap
        gap = min(1, max(_MOST_OFTEN, gap * _BRIEF / (time.perf_counter() - began)))
        if gaps >= _WEIGH_EVERY:
            gaps, allowed = 0, kept + limits.spare_blocks + limits.blocks_a_call * len(calls)
            if sys.getallocatedblocks() > allowed:
                gc.collect()
                kept = sys.getallocatedblocks()
