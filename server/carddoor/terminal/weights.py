"""Holds the caches of drawn screens to a number of bytes.

Each cache is bounded in entries, but an entry for a large window is hundreds of times one for a
card, and every size of window has its own. So what is drawn is weighed, and when the total passes
the ceiling all the caches start again. Whatever callers are still looking at is soon drawn afresh.
"""

import sys
from functools import lru_cache
from typing import Any

BUDGET = 48_000_000  # bytes, beyond those of the screens that callers are looking at
_OVERHEAD = 400  # bytes in the objects around one drawing, and in its entry in a cache

_Cache: Any = type(lru_cache(len))
_held = _in_use = 0


class Weight(int):
    """Counts some bytes against the budget, for as long as the drawing that holds it lives."""

    __slots__ = ()

    def __init__(self, size: int) -> None:
        global _held
        _held += size + _OVERHEAD
        if _held > _in_use + BUDGET:
            empty_the_caches()

    def __del__(self) -> None:
        global _held
        _held -= self + _OVERHEAD


def empty_the_caches() -> None:
    """Empties every module's bounded `lru_cache`s, which takes in those of a plug-in's view.

    That is safe at any moment, since nothing can rely on a bounded cache to keep an entry.
    """
    global _in_use
    for module in list(sys.modules.values()):
        for value in list(getattr(module, "__dict__", {}).values()):
            if type(value) is _Cache and value.cache_info().maxsize:
                value.cache_clear()
    _in_use = _held
