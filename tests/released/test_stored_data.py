"""A lived-in board of each release opens and restores whole.

Each was played by that release's own code on a set clock. Of `data/board-SCHEMA.*`, `.sql` is its
dump, `.backup` is the file that `cardsysop backup` wrote, and `.json` is what `cardsysop --json`
answered. None is ever made again: a later release adds a board of its own.

0001 (1.0.0, e5dea87) has keys, passwords, door and linked accounts, bans, resets, corrections, a
voided game, make-up days, daily deals, and open games of every mode.

0008 (1.1.0, 190522f) has duels that are waiting, in play, declined, lapsed and finished (rated,
drawn, voided, against the house and against a deleted player), the wall, waiting messages, an
ignore, badges, daily and shared deals, member boards, door users, and kept games of all four kinds.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.released.programs import BOARDS, DATA, empty_board, lived_in_board, lost, recorded

# Duels have become matches with two seats, and `face_down` is only an option. These views put
# them back in their old columns.
AS_THEY_WERE = """
    CREATE TEMP VIEW game AS
    SELECT *, match_id duel_id, match_seat duel_side, match_deal duel_deal,
        coalesce(options ->> 'face_down', 0) face_down
    FROM main.game;
    CREATE TEMP VIEW duel AS
    SELECT m.*, a.account_id challenger_id, b.account_id opponent_id, b.house, (
        SELECT replace(json_group_array(IIF(value, 0, 2 - (b.marks ->> key))), ',', ', ')
        FROM json_each(a.marks) WHERE m.outcome IS NOT NULL HAVING count(*)
    ) takers
    FROM match m
    JOIN seat a ON a.match_id = m.id AND a.number = 0
    JOIN seat b ON b.match_id = m.id AND b.number = 1
"""


def opened(tmp_path, schema):
    sysop = lived_in_board(tmp_path / "board", schema=schema)
    sysop.run("user list")
    return sysop


def restored(tmp_path, schema, sysop=None):
    sysop = sysop or empty_board(tmp_path / "board", schema=schema)
    backup = shutil.copy(DATA / f"board-{schema}.backup", tmp_path / "cards.db")
    sysop.run(f"restore '{backup}'")
    assert backup.read_bytes() == (DATA / f"board-{schema}.backup").read_bytes()
    return sysop


def restored_over_a_board_in_use(tmp_path, schema):
    sysop = opened(tmp_path, schema)
    sysop.run("user delete Ada --yes")
    return restored(tmp_path, schema, sysop)


def backed_up_again_and_restored(tmp_path, schema):
    backup = shutil.copy(DATA / f"board-{schema}.backup", tmp_path / "cards.db")
    # A nightly job replaces the release's own file.
    opened(tmp_path, schema).run(f"backup '{backup}'")
    sysop = empty_board(tmp_path / "elsewhere", schema=schema)
    sysop.run(f"restore '{backup}'")
    return sysop


@pytest.mark.parametrize("schema", BOARDS)
@pytest.mark.parametrize(
    "arrive", [opened, restored, restored_over_a_board_in_use, backed_up_again_and_restored]
)
def test_every_row_and_value_is_kept(arrive, schema, tmp_path):
    original, sysop = lived_in_board(tmp_path / "original", schema=schema), arrive(tmp_path, schema)
    with (
        closing(sqlite3.connect(original.database)) as then,
        closing(sqlite3.connect(sysop.database)) as now,
    ):
        tables = {
            name for [name] in then.execute("SELECT name FROM sqlite_master WHERE type='table'")
        }
        assert {"account", "game", "correction", "door_identity"} < tables
        if arrive is not opened:
            tables.remove("notice")  # word to live calls, which a restore drops on purpose
        now.executescript(AS_THEY_WERE)
        tables -= {"rating", "rating_mark"}  # which are worked out again from the duels
        for table in tables - {"alembic_version", "sqlite_sequence"}:
            columns = ", ".join(
                f"[{row[1]}]" for row in then.execute(f"PRAGMA table_info({table})")
            )
            query = f"SELECT {columns} FROM {table}"
            assert set(then.execute(query)) - set(now.execute(query)) == set(), table

        # The newest player was deleted, and a table rebuilt carelessly would give out their ids.
        query = "SELECT name, seq FROM sqlite_sequence"
        highest = dict(now.execute(query))
        highest["duel"] = highest.get("match", 0)
        assert [name for name, id_ in then.execute(query) if highest.get(name, 0) < id_] == []


@pytest.mark.parametrize("schema", BOARDS)
@pytest.mark.parametrize("arrive", [opened, restored])
def test_it_gives_the_answers_that_it_gave_and_the_doctor_is_content(arrive, schema, tmp_path):
    sysop = arrive(tmp_path, schema)
    answers = list(recorded(f"board-{schema}.json").items())
    for command, answer in answers if arrive is opened else answers[::4]:  # its rows are the same
        assert lost(answer, sysop.json(command), command) == []

    findings = {each["check"]: each["status"] for each in sysop.json("doctor")}
    assert findings.pop("host keys") == "warning"  # a board's identity is in no backup
    assert set(findings.values()) == {"ok"}
    assert findings.keys() >= {"settings", "permissions", "integrity", "schema", "totals", "games"}


def test_its_reset_and_its_voiding_can_still_be_undone(tmp_path):
    sysop = opened(tmp_path, "0001")

    def april():
        return {row["user"]: row for row in sysop.json("scores --game tripeaks --month 2025-04")}

    before = april()
    [voided] = [game for game in sysop.json("game list") if game["voided"]]
    sysop.run(f"game void {voided['id']} --undo")
    assert april()["Mallory"]["points"] == before["Mallory"]["points"] + 2000
    sysop.run("reset --undo --yes")
    assert (before["Ada"]["played"], april()["Ada"]["played"]) == (1, 2)
    sysop.run("doctor")


def test_its_voided_duel_can_be_reinstated_and_the_ratings_are_worked_out_the_same(tmp_path):
    sysop, ladder = opened(tmp_path, "0008"), "ratings --game tripeaks"
    then = recorded("board-0008.json")[ladder]
    sysop.run("duel void 4 --undo")
    assert lost(then, sysop.json(ladder))
    sysop.run("duel void 4")
    assert lost(then, sysop.json(ladder)) == []


@pytest.mark.parametrize(
    ("now", "is_whole"),
    [
        ({"won": 1, "rows": [{"a": 1, "b": 2}], "log": [1, 3, 2], "new": 0}, True),
        ({"rows": [{"a": 1}], "log": [1, 2]}, False),
        ({"won": True, "rows": [{"a": 1}], "log": [1, 2]}, False),
        ({"won": 1, "rows": [{"a": 2}], "log": [1, 2]}, False),
        ({"won": 1, "rows": [{"a": 1}, {"a": 1}], "log": [1, 2]}, False),
        ({"won": 1, "rows": [{"a": 1}], "log": [2, 1]}, False),
    ],
)
def test_the_comparison_allows_additions_and_nothing_else(now, is_whole):
    assert (lost({"won": 1, "rows": [{"a": 1}], "log": [1, 2]}, now) == []) is is_whole
