"""The two programs as a script meets them, and how a recorded answer is held against today's."""

import json
import shlex
import sqlite3
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

from click.testing import CliRunner

import cardsysop.cli
from tests.support.board import SetClock

DATA = Path(__file__).with_name("data")
CARDDOOR = Path(sys.executable).with_name("carddoor")

# Each release's lived-in board, by its schema. The second has duels and games in play, so it is
# read at the moment when it was left.
BOARDS = {"0001": None, "0008": SetClock(datetime.fromisoformat("2025-10-08T10:29:30Z"))}

ANYTHING = "..."  # recorded for a value that depends on the date, or is a sentence for people
# Lists that may gain entries. Any other must have exactly the recorded ones.
_GROWING = ("highlights", "log", "ban list", "doctor")


def recorded(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


class Sysop:
    """`cardsysop` on one data directory."""

    def __init__(self, data_dir, clock=None):
        self.data_dir, self.database, self.clock = data_dir, data_dir / "carddoor.db", clock

    def run(self, command, status=0, **options):
        arguments = ["--data-dir", str(self.data_dir), *shlex.split(command)]
        result = CliRunner().invoke(
            cardsysop.cli.main, arguments, catch_exceptions=False, obj=self.clock, **options
        )
        assert result.exit_code == status, f"{command}: {result.output}"
        return result

    def json(self, command, **options):
        return json.loads(self.run(f"{command} --json", **options).stdout)


def empty_board(data_dir, timezone="UTC", schema="0001"):
    data_dir.mkdir(mode=0o700)
    (data_dir / "carddoor.toml").write_text(f'timezone = "{timezone}"\n')
    return Sysop(data_dir, BOARDS[schema])


def lived_in_board(data_dir, timezone="UTC", schema="0001"):
    """As the release left it: no later program has opened it yet."""
    sysop = empty_board(data_dir, timezone, schema)
    sysop.database.touch(0o600)
    with closing(sqlite3.connect(sysop.database)) as database:
        database.executescript((DATA / f"board-{schema}.sql").read_text(encoding="utf-8"))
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
