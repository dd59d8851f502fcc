"""Finding drop files on disk and fetching their bytes."""

import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from carddoor.errors import Refusal
from carddoor.plaintext import printable

MAX_BYTES = 64 * 1024
SAME_LAUNCH_SECONDS = 5  # a BBS writes its files in a moment; a change of caller takes longer


def refusal(path: Path, problem: str) -> Refusal:
    return Refusal(printable(f"{path}: {problem}."))


def in_any_case(path: Path) -> list[Path]:
    """Returns the path if it exists, or else the files that differ from it only in case."""
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()  # since Python 3.14, `exists` says no where it may not look
        return [path]
    beside = path.parent.iterdir() if path.parent.is_dir() else ()
    found = [each for each in beside if each.name.upper() == path.name.upper()]
    if not found:
        raise refusal(path, "there is no such file or directory")
    return found


def written_with(anchor: Path, paths: Iterable[Path]) -> list[Path]:
    """Returns the paths that were written for the same launch as `anchor`, newest first."""
    moment = written_at(anchor)
    close = (path for path in paths if abs(written_at(path) - moment) <= SAME_LAUNCH_SECONDS)
    return sorted(close, key=lambda path: (-written_at(path), path))


def written_at(path: Path) -> float:
    return path.stat().st_mtime


def is_ordinary(path: Path) -> bool:
    """Says whether this is a regular file. A pipe or a device could hang the reader."""
    with suppress(FileNotFoundError):
        return stat.S_ISREG(path.stat().st_mode)
    return False


def require_ordinary(path: Path) -> None:
    if not is_ordinary(path):
        raise refusal(path, "this is not an ordinary file, so line 1 cannot be read")


def contents(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        line = data.count(b"\n", 0, MAX_BYTES) + 1
        raise refusal(path, f"line {line} goes past {MAX_BYTES // 1024} KiB, too large a drop file")
    return data
