"""Finds a screen's art: the sysop's file if there is a good one, else the one we ship."""

import logging
import stat
import threading
from functools import cache
from importlib import resources
from pathlib import Path

from carddoor.errors import Refusal
from carddoor.terminal.artwork.art import MAX_BYTES, Picture, read_art

log = logging.getLogger(__name__)


class Gallery:
    """Loads and caches art, for any thread. An unchanged file gives the same Picture object."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._lock = threading.Lock()
        self._seen: dict[Path, tuple[tuple[int, ...], Picture | None]] = {}

    def picture(self, *names: str) -> Picture | None:
        """Returns the first of `names` that the sysop has drawn, or else the first we ship."""
        wanted = [f"{name}.ANS".upper() for name in names]
        files = self._files()
        for name in wanted:
            for path in files:
                if path.name.upper() == name and (picture := self._sysops(path)):
                    return picture
        with self._lock:
            return next(filter(None, map(_shipped, wanted)), None)

    def faults(self) -> dict[Path, str]:
        """Returns each of the sysop's screens that cannot be shown, with the reason."""
        faults = {}
        for path in self._files():
            try:
                if path.suffix.upper() == ".ANS":
                    _read(path)
            except (OSError, Refusal) as problem:
                faults[path] = str(problem)
        return faults

    def _files(self) -> list[Path]:
        try:
            return sorted(self._directory.iterdir())
        except OSError as problem:
            if not isinstance(problem, FileNotFoundError) and self._directory not in self._seen:
                self._seen[self._directory] = ((), None)
                log.warning("Skipping the art in %s: %s", self._directory, problem.strerror)
            return []

    def _sysops(self, path: Path) -> Picture | None:
        try:
            status = path.stat()
            # The change time also moves when a sysop mends a file's permissions.
            version: tuple[int, ...] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        except OSError:
            version = ()  # reading it will say why
        with self._lock:
            if path not in self._seen or self._seen[path][0] != version:
                self._seen[path] = (version, _load(path))
            return self._seen[path][1]


def _read(path: Path) -> Picture:
    if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
        raise Refusal("It is not an ordinary file.")
    with path.open("rb") as file:
        return read_art(file.read(MAX_BYTES + 1))


def _load(path: Path) -> Picture | None:
    try:
        return _read(path)
    except (OSError, Refusal) as problem:
        log.warning("Skipping %s: %s", path, problem)
        return None


@cache
def _shipped(name: str) -> Picture | None:
    file = resources.files("carddoor_ansi") / name
    return read_art(file.read_bytes()) if file.is_file() else None
