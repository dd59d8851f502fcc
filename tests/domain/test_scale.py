"""A longer history makes no more work. Counted in SQLite's steps, which no busy machine skews."""

from contextlib import closing

import pytest
from sqlalchemy import Pool, event

from carddoor.domain.admin import score_check
from carddoor.features.matches.contests import fixtures
from carddoor.features.matches.duels import lists as duel_lists
from carddoor.features.tables import lists as table_lists
from tests.bench import history
from tests.support.board import Board

GAMES, PLAYERS = 40_000, 300

# A record may lie in any season, so these look at the top of each one's index. The figure is the
# most that they may take over the long history, which has 20 seasons where the short one has 3.
EACH_SEASON = {"standings.all_time": 230, "sheets.gather all-time": 420}


def steps(data_dir, monkeypatch):
    """`history.measure`, with a clock that ticks once for every ten instructions SQLite runs."""
    ticks = 0

    def tick():
        nonlocal ticks
        ticks += 1

    def listen(connection, _record):
        connection.set_progress_handler(tick, 10)

    monkeypatch.setattr(history, "process_time", lambda: ticks / 1000)
    monkeypatch.setattr(history, "SAMPLES", 3)
    monkeypatch.setattr(history, "NODES", 5)
    for lists in (duel_lists, table_lists, fixtures):  # The short history must fill a list too.
        monkeypatch.setattr(lists, "MOST_LISTED", 2)
    event.listen(Pool, "connect", listen)
    try:
        return history.measure(data_dir, writes=False) | history.measure(data_dir, writes=True)
    finally:
        event.remove(Pool, "connect", listen)


@pytest.mark.slow
@pytest.mark.sqlite
def test_ten_times_the_history_is_not_twice_the_work(tmp_path, monkeypatch):
    for name, games in (("short", 4000), ("long", GAMES)):
        history.build(tmp_path / name, games, PLAYERS)
    short, long = (steps(tmp_path / name, monkeypatch) for name in ("short", "long"))
    assert all(long.values())
    most = {name: 2 * short[name] for name in long} | EACH_SEASON
    assert {name: (long[name], most[name]) for name in most if long[name] > most[name]} == {}


@pytest.mark.sqlite
def test_the_built_history_is_sound(tmp_path):
    history.build(tmp_path, 400, players=30)
    with closing(Board(tmp_path).site) as site:
        replayed, *faults = score_check.replay_games(site, lambda done, total: None)
        assert replayed > 400  # with those of its duels
        assert faults == [[], {}]
        assert score_check.wrong_totals(site, lambda done, total: None) == []
