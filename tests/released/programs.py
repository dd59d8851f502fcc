"""The two programs as a script meets them, and how a recorded answer is held against today's."""

import json
import shlex
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

import cardsysop.cli

DATA = Path(__file__).with_name("data")
CARDDOOR = Path(sys.executable).with_name("carddoor")

ANYTHING = "..."  # recorded for a value that depends on the date, or is a sentence for people
# Lists that may gain entries. Any other must have exactly the recorded ones.
_GROWING = ("highlights", "log", "ban list", "doctor")


def recorded(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


class Sysop:
    """`cardsysop` on one data directory."""

    def __init__(self, data_dir):
        self.data_dir, self.database = data_dir, data_dir / "carddoor.db"

    def run(self, command, status=0, **options):
        arguments = ["--data-dir", str(self.data_dir), *shlex.split(command)]
        result = CliRunner().invoke(
            cardsysop.cli.main, arguments, catch_exceptions=False, **options
        )
        assert result.exit_code == status, f"{command}: {result.output}"
        return result

    def json(self, command, **options):
        return json.loads(self.run(f"{command} --json", **options).stdout)


def empty_board(data_dir, timezone="UTC"):
    data_dir.mkdir(mode=0o700)
    (data_dir / "carddoor.toml").write_text(f'timezone = "{timezone}"\n')
    return Sysop(data_dir)


def lived_in_board(data_dir, timezone="UTC"):
    """As the release left it: no later program has opened it yet."""
    sysop = empty_board(data_dir, timezone)
    sysop.database.touch(0o600)
    with closing(sqlite3.connect(sysop.database)) as database:
        database.executescript((DATA / "board-0001.sql").read_text(encoding="utf-8"))
    return sysop


def lost(then, now, path=""):
    """Each thing in the recorded JSON that today's lacks or gives differently."""
    if then == ANYTHING:
        return []
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{path}.{key} is gone" for key in then if key not in now]
        kept = [key for key in then if key in now]
        return gone + [loss for key in kept for loss in lost(then[key], now[key], f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list):
        if path.rpartition(".")[2].startswith(_GROWING):
            rest = iter(now)  # shared, so the order is held too
            return [f"{path} lacks {old}" for old in then if all(lost(old, new) for new in rest)]
        if len(then) == len(now):
            pairs = enumerate(zip(then, now, strict=True))
            return [loss for at, pair in pairs for loss in lost(*pair, f"{path}.{at}")]
    return [] if (type(then), then) == (type(now), now) else [f"{path} was {then!r}, is {now!r}"]
