"""A longer history makes no more work. Counted in SQLite's steps, which no busy machine skews."""

from contextlib import closing

import pytest
from sqlalchemy import Pool, event

from carddoor.domain.admin import score_check
from tests.bench import history
from tests.support.board import Board

GAMES, PLAYERS = 40_000, 300

# Each of these reads a row for every season, day, duel or rating of some kind, and never the games.
# The figure is the most that it may take over the long history, which has 40,000 games.
BOUNDED = {
    # A row for each season, or for each day of one player.
    **dict.fromkeys(("standings.all_time", "sheets.gather all-time"), 800),
    "statistics.of_player": 1600,
    # The table of each day that the player has played, in case they topped it.
    "earned.of_player": 6000,
    "card.of_player": 9000,
    # The player's own 8 duels, of the 400 that there are.
    "lists.latest": 300,
    "lists.head_to_head": 80,
    # A row for each rated player, to give the viewer's rank. The short history rates only a third.
    **dict.fromkeys(("ratings.top", "sheets.gather ratings"), 4 * PLAYERS),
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


@pytest.mark.slow
@pytest.mark.sqlite
def test_ten_times_the_history_is_not_twice_the_work(tmp_path, monkeypatch):
    for name, games in (("short", 4000), ("long", GAMES)):
        history.build(tmp_path / name, games, PLAYERS)
    short, long = (steps(tmp_path / name, monkeypatch) for name in ("short", "long"))
    assert all(long.values())
    most = {name: BOUNDED.get(name, 2 * short[name]) for name in long}
    assert {name: long[name] for name in long if long[name] > most[name]} == {}
    assert BOUNDED.keys() <= long.keys()


@pytest.mark.sqlite
def test_the_built_history_is_sound(tmp_path):
    history.build(tmp_path, 400, players=30)
    with closing(Board(tmp_path).site) as site:
        replayed, *faults = score_check.replay_games(site, lambda done, total: None)
        assert replayed > 400  # with those of its duels
        assert faults == [[], {}]
        assert score_check.wrong_totals(site, lambda done, total: None) == []
