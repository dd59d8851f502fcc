"""The limits on a call's length, on idleness, and on the time before signing up."""

import math
from typing import NamedTuple

from carddoor.plaintext import plural
from carddoor.visit.visit import Visit

WARNING = 60  # seconds ahead
SIGN_UP_MINUTES = 5


class Ending(NamedTuple):
    reason: str  # for the log
    words: str = ""  # for the caller


class TimeLimits:
    def __init__(self, visit: Visit, now: float) -> None:
        self._visit, self._began, self._active_at = visit, now, now
        self._arrivals = visit.line.arrivals
        self._time_out = math.inf if visit.minutes is None else now + visit.minutes * 60
        self._idle_limit = visit.settings.idle_minutes * 60 or math.inf
        self._warned_of_time = self._warned_of_idling = False

    def check(self, now: float) -> Ending | None:
        """Called at least every few seconds, which saves setting a timer at each key."""
        visit = self._visit
        if visit.line.arrivals != self._arrivals:
            self._arrivals, self._active_at = visit.line.arrivals, now
            self._warned_of_idling = False
        time_left, idle_left = self._time_out - now, self._active_at + self._idle_limit - now
        if time_left <= 0:
            return Ending("out of time", "Your time is up. Any game in progress is kept.")
        if idle_left <= 0:
            idled = plural(visit.settings.idle_minutes, "minute")
            return Ending("idle", f"No key for {idled}. Any game in progress is kept.")
        if visit.is_newcomer and now - self._began >= SIGN_UP_MINUTES * 60:
            return Ending("did not sign up", "Signing up took too long. Please call again.")
        if time_left <= WARNING and not self._warned_of_time:
            self._warned_of_time = True
            visit.announce("One minute left on this call. Your game will be kept.")
        # A limit of one minute would otherwise warn straight after every key.
        if idle_left <= min(WARNING, self._idle_limit / 2) and not self._warned_of_idling:
            self._warned_of_idling = True
            visit.announce("Still there? Press a key within a minute, or the call ends.")
        return None
