import subprocess
import sys
from datetime import date
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.config.values import BulletinKind
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.plaintext import printable, width
from carddoor.reports.bulletin import medal
from carddoor.reports.columns import shorten, without_extras
from carddoor.reports.rendering import plain
from carddoor.reports.sheets import gather

JANUARY, NINTH = date(2026, 1, 1), date(2026, 3, 9)


def cells(sheet):
    return [line.cells for line in sheet.lines]


def highlights(sheet):
    return {each.label: each.text for each in sheet.highlights}


def test_the_top_ten_as_plain_lines(busy):
    viewer = busy.player("quill").id
    assert plain.lines(busy.read(gather, TRIPEAKS, rows=2, viewer_id=viewer)) == [
        "TriPeaks - Top 2 - March 2026",
        "All-time high: 4,000 by mossback, February 2026",
        "Last month: 4,000 by mossback, February 2026",
        "",
        "Rank  Player    Points  Played  Won",
        "   1  nightowl   2,010       2    1",
        "   2  kestrel       30       2    0",
        "",
        "   2  quill         30       1    0",
    ]


def test_each_game_has_its_own_sheet(busy):
    assert cells(busy.read(gather, BACKHOUSE)) == [("1", "juniper", "13,600", "1", "0")]


def test_last_month_names_its_winner(busy):
    sheet = busy.read(gather, TRIPEAKS, "last-month")
    assert (sheet.title, sheet.period) == ("Last month", "February 2026")
    assert highlights(sheet)["Winner"] == "4,000 by mossback"
    assert cells(sheet) == [("1", "mossback", "4,000", "2", "2"), ("2", "quill", "10", "1", "0")]


def test_a_month_is_called_final_only_when_it_is_over(busy):
    running = busy.read(gather, TRIPEAKS, "last-month", month=NINTH)
    assert (running.title, running.highlights[0].label) == ("Table so far", "Leader")
    assert busy.read(gather, TRIPEAKS, "last-month", month=JANUARY).title == "Final table"


def test_a_made_up_score_is_marked_and_takes_no_honour(busy):
    sheet = busy.read(gather, TRIPEAKS, "daily", day=NINTH)
    assert sheet.period == "Monday 9 March 2026"
    assert [row[1:4] for row in cells(sheet)] == [
        ("nightowl", "2,000", "*"),
        ("quill", "30", ""),
        ("kestrel", "20", ""),
    ]
    assert highlights(sheet) == {"Champion": "30 by quill"}
    assert sheet.footnote.startswith("* Made up")
    assert [medal(sheet, line) for line in sheet.lines] == [0, 1, 2]


def test_equal_points_share_the_lead(busy):
    sheet = busy.read(gather, TRIPEAKS, "daily")
    assert highlights(sheet) == {"Leader": "10 by kestrel and nightowl"}
    assert [medal(sheet, line) for line in sheet.lines] == [1, 1]
    assert not sheet.footnote


def test_champions_list_the_whole_month_whatever_the_rows(busy):
    sheet = busy.read(gather, TRIPEAKS, "champions", rows=1)
    assert [row[:3] for row in cells(sheet)] == [
        ("Mon  9", "quill", "30"),
        ("Tue 10", "kestrel", "10"),
        ("Tue 10", "nightowl", "10"),
    ]
    assert highlights(sheet) == {"Most days": "1 by quill and others", "Best day": "30 by quill"}


def test_all_time_dates_each_total(busy):
    assert [row[1:4] for row in cells(busy.read(gather, TRIPEAKS, "all-time", rows=2))] == [
        ("mossback", "4,000", "Feb 2026"),
        ("nightowl", "2,010", "Mar 2026"),
    ]


def test_the_daily_deal_shows_streaks_as_they_stood_that_day(busy):
    today = busy.read(gather, TRIPEAKS, "daily-deal")
    assert cells(today) == [
        ("1", "quill", "2,000", "6", "yes", "2"),
        ("2", "kestrel", "20", "", "no", "1"),
    ]
    assert highlights(today) == {"Best score": "2,000 by quill", "Finished": "2 players, 1 win"}
    before = busy.read(gather, TRIPEAKS, "daily-deal", day=NINTH)
    assert cells(before) == [("1", "quill", "10", "no", "1")]


@pytest.mark.parametrize(
    ("kind", "first", "lower"),
    [
        ("top-ten", "nightowl", "quill"),
        ("last-month", "mossback", "quill"),
        ("daily", "kestrel", "nightowl"),
        ("daily-deal", "quill", "kestrel"),
    ],
)
def test_a_viewer_gets_their_own_line_only_when_below_the_table(busy, kind, first, lower):
    def seen_by(handle):
        return busy.read(gather, TRIPEAKS, kind, rows=1, viewer_id=busy.player(handle).id)

    assert seen_by(first).own is None
    assert seen_by("juniper").own is None
    narrow = without_extras(seen_by(lower))
    assert narrow.own.cells[1] == lower
    assert len(narrow.own.cells) == len(narrow.columns) < len(seen_by(lower).columns)


@pytest.mark.parametrize("kind", get_args(BulletinKind))
def test_an_empty_sheet_says_so(board, kind):
    sheet = board.read(gather, TRIPEAKS, kind)
    for label, text in highlights(sheet).items():
        assert text == ("nobody" if label in ("Last month", "Winner") else "nobody yet")
    assert plain.lines(sheet)[-1] == sheet.empty != ""


def test_long_and_wide_names_keep_the_columns_straight(board, score):
    for handle in ("山" * 30 + " (north)", "山" * 30 + " (south)", "q\u0323\u0307x", "Bob"):
        score(board, handle, 10)
    lines = plain.lines(board.read(gather, TRIPEAKS))
    assert max(map(width, lines)) == 79
    assert {width(line) for line in lines[-5:]} == {79}
    assert "(north)" in lines[-2]
    assert "(south)" in lines[-1]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from("a 山\u0301é") | st.characters(), max_size=70), st.integers(0, 40))
def test_shortened_text_fits_and_what_fits_is_untouched(text, columns):
    text = printable(text)
    assert width(shorten(text, columns)) <= columns
    assert shorten(text, width(text)) == text


@pytest.mark.slow
def test_plain_sheets_load_no_drawing_code():
    check = "import sys, carddoor.reports.rendering.plain; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert not {"rich", "prompt_toolkit", "carddoor.reports.rendering.poster"} & set(loaded)
