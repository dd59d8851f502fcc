"""A limit on a rate that still allows bursts."""

import time


class Bucket:
    __slots__ = ("_burst", "_filled_at", "_level", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        """Makes a full bucket of `burst` units, which refills by `rate` units a second."""
        self._rate, self._burst = rate, burst
        self._level, self._filled_at = burst, time.monotonic()

    def spend(self, amount: float) -> float:
        """Spends even into debt, and returns the seconds until that is paid off, or 0."""
        now = time.monotonic()
        self._level = min(self._burst, self._level + (now - self._filled_at) * self._rate) - amount
        self._filled_at = now
        return 0.0 if self._level >= 0 else -self._level / self._rate

    def afford(self, amount: float) -> bool:
        """Spends only if that leaves no debt, and says whether it did."""
        if self.spend(amount):
            self._level += amount
            return False
        return True
