"""Where a door, or local play, logs. A BBS shows standard error to its caller, or loses it."""

import logging
from contextlib import suppress

from carddoor.config.places import Places
from carddoor.logs import log_to


class _DoorLog(logging.FileHandler):
    """Opens its file at the first line, as the data directory may be made after logging starts."""

    def __init__(self, places: Places) -> None:
        super().__init__(places.door_log, encoding="utf-8", errors="backslashreplace", delay=True)
        self._places = places

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # no log is no reason to turn a caller away
            if self.stream is None and not self._places.door_log.exists():
                self._create()
            super().emit(record)

    def _create(self) -> None:
        """Makes the log as private as the database or, with none yet, as the directory."""
        places = self._places
        places.door_log.touch(0o600)
        if places.database.exists():
            places.door_log.chmod(places.database.stat().st_mode & 0o666)
        else:
            places.door_log.chmod(places.data_dir.stat().st_mode & 0o660)


def start(places: Places) -> None:
    log_to(_DoorLog(places))


def note_bad_command(places: Places, problem: str) -> None:
    start(places)
    logging.getLogger(__name__).error("The BBS's command line is wrong: %s", problem)
