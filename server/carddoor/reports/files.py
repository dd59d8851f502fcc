"""This module replaces a file that a BBS or a web server may be reading at that very moment."""

import os
import shutil
import stat
import tempfile
from pathlib import Path
from typing import cast

from carddoor.errors import Refusal
from carddoor.plaintext import printable

_NEW_FILE_MODE = 0o644  # whatever the umask: the reader is usually another user


def replace_file(path: Path, content: bytes) -> None:
    """Readers get the old file or the new, whole. Raises Refusal."""
    target = Path(os.path.realpath(path))
    try:
        _check_links(path.absolute(), target, set())
        _replace(target, content)
    except FileNotFoundError:
        reason = f"there is no directory {target.parent}"
    except PermissionError:
        reason = f"this user may not replace files in {target.parent}"
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
    else:
        return
    raise Refusal(printable(f"Cannot write {path}: {reason}."))


def _check_links(path: Path, target: Path, seen: set[tuple[int, int]]) -> None:
    """Another user's link may lead only into their own directory, lest it use our rights."""
    for link in filter(Path.is_symlink, (path, *path.parents)):
        facts = link.lstat()
        if facts.st_uid not in (0, os.geteuid(), target.parent.stat().st_uid):
            raise OSError("another user's symbolic link leads there")
        if (identity := (facts.st_dev, facts.st_ino)) not in seen:
            seen.add(identity)
            _check_links(link.parent / link.readlink(), target, seen)


def _replace(target: Path, content: bytes) -> None:
    try:
        old = target.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError("it is a directory" if stat.S_ISDIR(old.st_mode) else "it is not a file")
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".bulletin-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            if old:
                # By descriptor, since others may be able to swap the draft's name for a link.
                shutil.copystat(target, cast(str, descriptor))  # writing renews the time
                _keep_readers(descriptor, old)
            else:
                os.fchmod(descriptor, _NEW_FILE_MODE)
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _keep_readers(descriptor: int, old: os.stat_result) -> None:
    """Only root can give a file away. Others can keep its group, if they belong to it."""
    if _chown(descriptor, old.st_uid, old.st_gid):
        return
    if not (_chown(descriptor, -1, old.st_gid) and old.st_mode & stat.S_IRGRP):
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode) | stat.S_IRGRP | stat.S_IROTH)


def _chown(descriptor: int, user: int, group: int) -> bool:
    try:
        os.fchown(descriptor, user, group)
    except OSError:
        return False
    return True
