"""Files that every process of a board must be able to use, whichever user runs it."""

import os
from contextlib import suppress
from pathlib import Path


def share_like(database: Path, path: Path) -> None:
    """Whoever may use the database may use this file, and nobody else. Raises OSError."""
    model = database.stat()
    with suppress(PermissionError):  # only root can give a file away, and a member to a group
        os.chown(path, model.st_uid if os.geteuid() == 0 else -1, model.st_gid)
    path.chmod(model.st_mode & 0o666)
