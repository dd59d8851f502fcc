"""Files made aside and then moved into place, and asking whether a file is there."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def is_there(path: Path) -> bool:
    """Says whether a file exists. Unlike Python 3.14's `exists`, it raises if it may not look."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


@contextmanager
def draft_in(directory: Path) -> Iterator[Path]:
    """Yields an empty, private file, which is deleted afterwards unless it has been moved."""
    sweep_drafts(directory)
    with ExitStack() as stack:
        while True:
            folder = Path(tempfile.mkdtemp(dir=directory, prefix=".draft-"))
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            with suppress(FileNotFoundError, BlockingIOError):  # swept before we had locked it
                stack.enter_context(_locked(folder))
                (folder / "draft.db").touch(mode=0o600)
                break
        yield folder / "draft.db"


def sweep_drafts(directory: Path) -> None:
    """Deletes the drafts left by killed processes, whose locks the kernel has released."""
    for folder in list(directory.glob(".draft-????????")):
        with suppress(OSError), _locked(folder):
            if all(each.name.startswith(("draft.db", ".draft-")) for each in folder.iterdir()):
                shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
