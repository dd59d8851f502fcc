from datetime import date

from carddoor.domain.admin import administration, corrections, score_check
from carddoor.domain.scores import form
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.reports import sheets


def table(board, **which):
    """It must be the same before and after housekeeping has summed the past days."""
    sheet = board.read(sheets.gather, TRIPEAKS, "form", **which)
    board.tidy()
    assert board.read(sheets.gather, TRIPEAKS, "form", **which).lines == sheet.lines
    assert score_check.wrong_totals(board.site, lambda done, total: None) == []
    return [line.cells[:4] for line in sheet.lines]


def days(board, count, **games):
    for _ in range(count):
        ids = [board.score(who, each) for who, points in games.items() for each in points]
        board.clock.advance(days=1)
    return ids


def test_only_the_first_three_games_of_five_days_count(board):
    everybody = {"keen": (10, 10, 10, 250), "able": (30, 60, 90), "brief": (180,), "out": (250,)}
    days(board, 4, **everybody, late=(250,))
    assert table(board) == []
    waiting = board.read(sheets.gather, TRIPEAKS, "form", viewer_id=board.player("able").id)
    assert waiting.highlights[-1][:2] == ("Your form", "60 after 4 of 5 days")

    first_of_keen, *_ = days(board, 1, **everybody)
    board.write(administration.edit, board.player("out").id, ranked=False)
    assert table(board) == [
        ("1", "able", "60", "5"),
        ("1", "brief", "60", "5"),
        ("3", "keen", "10", "5"),
    ]
    board.write(corrections.set_voided, first_of_keen, True)  # the fourth moves up
    assert table(board)[2] == ("3", "keen", "26", "5")
    recent = board.read(form.recent, board.player("keen").id, "tripeaks", 2)
    assert recent == [(date(2026, 3, 13), 10), (date(2026, 3, 14), 90)]

    board.clock.set("2026-04-02T12:00")
    assert (table(board), len(table(board, month=date(2026, 3, 1)))) == ([], 3)


def test_a_small_allowance_divides_and_a_made_up_day_does_not_count(make_board):
    board = make_board("[tripeaks]\ngames_per_day = 1")
    days(board, 3, owl=(100,))
    board.score("owl", 100)
    board.score("owl", 250, makeup_day=date(2026, 3, 2))
    assert table(board) == []
    board.clock.advance(days=1)
    board.score("owl", 200)
    assert table(board) == [("1", "owl", "120", "5")]


def test_a_reset_parts_the_days_games_between_its_seasons(board, sysop):
    days(board, 5, owl=(30,))
    board.score("owl", 210)
    sysop("reset", "--game", "tripeaks", "--yes")
    days(board, 5, owl=(90,))
    assert table(board) == [("1", "owl", "30", "5")]
    ended = sysop.json("season", "list")[0]["id"]
    bulletin = sysop.json("bulletin", "--kind", "form", "--season", str(ended))
    totals = {"rank": 1, "user": "owl", "points": 20, "played": 6, "won": 0}
    assert bulletin["tables"][0]["scores"] == [totals | {"form": 20, "days": 6}]
    sysop("reset", "--undo", "--game", "tripeaks", "--yes")
    assert table(board) == [("1", "owl", "27", "10")]
