import pytest


@pytest.fixture
def contest(sysop, board):
    """February, then a contest that a reset ended on 10 March, then the rest of March."""
    board.clock.set("2026-02-20T12:00")
    board.score("mossback", 30)
    board.clock.set("2026-03-10T12:00")
    board.score("owl", 2000)
    board.score("wren", 20)
    sysop("reset", "--yes")
    board.score("wren", 10)
    return sysop.json("season", "list", "--game", "tripeaks")


def test_seasons_are_listed_with_how_they_ended(sysop, contest):
    assert [(e["first_day"], e["last_day"], e["ended_by"], e["players"]) for e in contest] == [
        ("2026-02-01", "2026-02-28", "month", 1),
        ("2026-03-01", "2026-03-10", "reset", 2),
        ("2026-03-10", None, None, 1),
    ]
    *_, ended, current = sysop("season", "list").splitlines()
    assert ended.endswith("ended by a reset")
    assert current.endswith("under way")
    assert "no seasons" in sysop("season", "list", "--game", "backhouse")


def test_a_contest_ended_by_a_reset_can_be_published_even_when_put_away(sysop, contest):
    february, ended, current = (entry["id"] for entry in contest)
    assert sysop.points() == sysop.points("--season", current) == {"wren": 10}
    assert sysop("scores", "--season", february).startswith("TriPeaks, February 2026\n")
    assert sysop("scores", "--season", current).startswith("TriPeaks, Since 10 March 2026\n")
    sysop("reset", "--all-time", "--yes")
    assert sysop.points("--season", ended) == {"owl": 2000, "wren": 20}
    assert "1 to 10 March 2026" in sysop("bulletin", "--season", ended)
    published = sysop.json("bulletin", "--season", ended, "--rows", 1)
    [table] = published["tables"]
    assert (published["season"], [row["user"] for row in table["scores"]]) == (ended, ["owl"])
    assert table["highlights"][0] == {"label": "Winner", "text": "2,000 by owl"}


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("scores --season 99", 1, "There is no season 99."),
        ("bulletin --season 1 --game backhouse", 1, "one of tripeaks, not of backhouse"),
        ("scores --season 1 --day 2026-03-01", 2, "not both"),
        ("bulletin --season 1 --kind daily", 2, "--season does not apply to daily"),
        ("scores", 2, "Missing option '--game'"),
    ],
)
def test_a_season_that_cannot_be_meant(sysop, board, command, status, said):
    board.score("owl", 10)
    assert said in sysop.refused(*command.split(), status=status)
