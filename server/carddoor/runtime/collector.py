"""When Python looks for cyclic garbage, which stops every player for as long as it takes.

Play makes none, but each key replaces some objects, which Python takes for growth. Left to itself
it would let young objects pile up, and every few minutes walk those of every session. A call that
ends does leave cycles, inside asyncssh and prompt_toolkit.
"""

import asyncio
import gc
import sys
from collections.abc import Sized
from itertools import count

from carddoor.config.limits import Limits

_BURST, _NEVER = 10_000, 2**31 - 1  # thresholds
_WEIGH_EVERY = 20  # young collections


def take_charge() -> None:
    """Once start-up is over, since what that made will never be garbage."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_BURST, _NEVER, _NEVER)


async def collect_for_ever(calls: Sized, limits: Limits) -> None:
    """The young often, while they are few. All only if the callers do not explain the memory."""
    kept = sys.getallocatedblocks()
    for turn in count(1):
        await asyncio.sleep(limits.collect_young)
        gc.collect(0)
        allowed = kept + limits.spare_blocks + limits.blocks_a_call * len(calls)
        if turn % _WEIGH_EVERY == 0 and sys.getallocatedblocks() > allowed:
            gc.collect()
            kept = sys.getallocatedblocks()
