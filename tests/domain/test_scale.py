"""A longer history makes no more work. Counted in SQLite's steps, which no busy machine skews."""

from contextlib import closing

import pytest
from sqlalchemy import Pool, event

from carddoor.domain.admin import score_check
from tests.bench import history
from tests.support.board import Board

# These read a row for each season, or for each day of one player: a little, and never the games.
BY_PERIOD = {
    "standings.all_time",
    "standings.highs",
    "sheets.gather all-time",
    "statistics.of_player",
}
# These grow with one player's own duels or games.
BY_PLAYER = {
    "earned.of_player",
    "lists.head_to_head",
    "lists.latest",
    "player_card.of_player",
    "tally.catch_up",
}


def steps(data_dir, monkeypatch):
    """`history.measure`, with a clock that ticks once for every ten instructions SQLite runs."""
    ticks = 0

    def tick():
        nonlocal ticks
        ticks += 1

    def listen(connection, _record):
        connection.set_progress_handler(tick, 10)

    monkeypatch.setattr(history, "perf_counter", lambda: ticks / 1000)
    monkeypatch.setattr(history, "SAMPLES", 3)
    monkeypatch.setattr(history, "NODES", 5)
    event.listen(Pool, "connect", listen)
    try:
        return history.measure(data_dir, writes=False) | history.measure(data_dir, writes=True)
    finally:
        event.remove(Pool, "connect", listen)


@pytest.mark.sqlite
def test_ten_times_the_history_is_not_twice_the_work(tmp_path, monkeypatch):
    for name, games in (("short", 4000), ("long", 40_000)):
        history.build(tmp_path / name, games, players=300)
    short, long = (steps(tmp_path / name, monkeypatch) for name in ("short", "long"))
    assert all(long.values())
    assert {name for name in long if long[name] > 2 * short[name]} <= BY_PERIOD | BY_PLAYER
    assert max(long[name] for name in BY_PERIOD) < 40_000 / 25


@pytest.mark.sqlite
def test_the_built_history_is_sound(tmp_path):
    history.build(tmp_path, 400, players=30)
    with closing(Board(tmp_path).site) as site:
        replayed, *faults = score_check.replay_games(site, lambda done, total: None)
        assert replayed > 400  # with those of its duels
        assert faults == [[], {}]
        assert score_check.wrong_totals(site, lambda done, total: None) == []
