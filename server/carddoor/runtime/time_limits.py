"""The limits on a call's length, on idleness, and on the time before signing up."""

import math

from carddoor.app.call_end import CallEnd
from carddoor.app.session import Session
from carddoor.plaintext import plural

WARNING = 60  # seconds ahead
SIGN_UP_MINUTES = 5


class TimeLimits:
    def __init__(self, session: Session, now: float) -> None:
        self._session, self._began, self._active_at = session, now, now
        self._arrivals = session.connection.arrivals
        self._time_out = math.inf if session.minutes is None else now + session.minutes * 60
        self._warned_of_time = self._warned_of_idling = False

    def check(self, now: float) -> CallEnd | None:
        """Warns the caller, or returns why the call must end. Polling it saves a timer at each
        key."""
        session = self._session
        if session.connection.arrivals != self._arrivals:
            self._arrivals, self._active_at = session.connection.arrivals, now
            self._warned_of_idling = False
        idle_limit = session.settings.idle_minutes * 60 or math.inf
        time_left, idle_left = self._time_out - now, self._active_at + idle_limit - now
        if time_left <= 0:
            return CallEnd("out of time", "Your time is up.")
        if idle_left <= 0:
            idled = plural(session.settings.idle_minutes, "minute")
            return CallEnd("idle", f"No key for {idled}.")
        if session.is_newcomer and now - self._began >= SIGN_UP_MINUTES * 60:
            return CallEnd("did not sign up", "Signing up took too long. Please call again.")
        if time_left <= WARNING and not self._warned_of_time:
            self._warned_of_time = True
            session.announce("One minute left on this call. Every move is saved.")
        # A limit of one minute would otherwise warn straight after every key.
        if idle_left <= min(WARNING, idle_limit / 2) and not self._warned_of_idling:
            self._warned_of_idling = True
            session.announce("Still there? Press a key within a minute, or the call ends.")
        return None
