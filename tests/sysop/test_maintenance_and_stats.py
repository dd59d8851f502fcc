"""`cardsysop maintenance`, `stats` and `user export`."""

import json

from carddoor.domain import maintenance
from carddoor.store.schema import Mode


def test_maintenance_is_planned_changed_and_ended_and_each_is_logged(sysop, board):
    assert sysop("maintenance", "off") == "Maintenance was not on.\n"
    assert "closes at 2026-03-10 12:20" in sysop("maintenance", "on", "--in", "20m")
    assert "12:20" in sysop("maintenance", "on", "--message", "New  disk")
    assert "The board is closed." in sysop("maintenance", "on")
    assert "closed for maintenance. New disk" in sysop("doctor")
    assert sysop("maintenance", "off") == "The board is open.\n"
    assert sysop.actions() == [
        "turned maintenance on from 2026-03-10 12:20",
        "turned maintenance on from 2026-03-10 12:20: New disk",
        "turned maintenance on from 2026-03-10 12:00: New disk",
        "turned maintenance off",
    ]


def test_a_wrong_span_or_message_is_named_and_changes_nothing(sysop, board):
    assert "'soon' is not a length" in sysop.refused("maintenance", "on", "--in", "soon", status=2)
    assert "201 characters" in sysop.refused("maintenance", "on", "--message", "x" * 201)
    assert (board.read(maintenance.current), sysop.actions()) == (None, [])
    sysop("maintenance", "on")
    assert "closed already" in sysop.refused("maintenance", "on", "--in", "5m")


def test_stats_count_each_of_thirty_days_in_the_boards_zone(sysop, make_board, board):
    board = make_board('timezone = "Asia/Tokyo"', board.clock)
    board.score("old", 10)
    board.clock.advance(days=30)  # It is 21:00 there, on 9 April.
    board.score("ann", 10)
    board.clock.advance(hours=4)
    for handle, mode in (("ann", Mode.SCORED), ("ann", Mode.DAILY), ("bob", Mode.PRACTICE)):
        board.play(handle, mode=mode)
    *earlier, yesterday, today = sysop.json("stats")
    assert (len(earlier), sum(day["calls"] + day["games"] for day in earlier)) == (28, 0)
    assert (yesterday["new_players"], yesterday["returning_players"]) == (1, 0)
    assert today == {
        "day": "2026-04-10",
        "calls": 3,
        "new_players": 1,
        "returning_players": 1,
        "games": 2,
        "calls_by_way_in": {"ssh": 3},
        "games_by_kind": {"tripeaks": 2},
        "games_by_mode": {"daily": 1, "scored": 1},
        "games_by_way_in": {"ssh": 2},
    }
    [calls] = (line for line in sysop("stats").splitlines() if line.startswith("  Calls"))
    assert calls.split() == ["Calls", "|", "▃▇|", "3", "3", "4"]


def test_an_export_is_json_and_is_logged(sysop, board):
    board.score("Ann Lee", 10)
    assert json.loads(sysop("user", "export", "ann lee"))["games"][0]["score"] == 10
    assert 'no user "nobody"' in sysop.refused("user", "export", "nobody")
    assert sysop.actions() == ['exported the data of "Ann Lee"']
