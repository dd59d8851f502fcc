"""Where a board keeps its files. Light to import, so that `--help` stays quick."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from carddoor.errors import Refusal


def _in_full(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise Refusal(f"Cannot find {path}: {path.parts[0]} is nobody's home directory.") from None


@dataclass(frozen=True)
class Places:
    data_dir: Path
    named_config: Path | None = None  # must exist, unlike the default one

    @classmethod
    def choose(cls, data_dir: Path | None, config: Path | None) -> Self:
        data_dir = data_dir or platformdirs.user_data_path("carddoor", appauthor=False)
        return cls(_in_full(data_dir), config and _in_full(config))

    @property
    def config(self) -> Path:
        return self.named_config or self.data_dir / "carddoor.toml"

    @property
    def database(self) -> Path:
        return self.data_dir / "carddoor.db"

    @property
    def art(self) -> Path:
        return self.data_dir / "ansi"

    @property
    def door_log(self) -> Path:
        return self.data_dir / "door.log"
