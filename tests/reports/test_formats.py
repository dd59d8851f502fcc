import json
import re
from cProfile import Profile
from dataclasses import replace
from datetime import date
from html.parser import HTMLParser
from itertools import combinations, product
from typing import get_args

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carddoor.config.values import BulletinFormat, BulletinKind
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.plaintext import width
from carddoor.reports.bulletin import compose
from carddoor.reports.formats import render
from carddoor.reports.rendering import pixels
from carddoor.reports.rendering.spelling import spell
from carddoor.store.schema import Mode
from carddoor.terminal.artwork import sauce
from carddoor.terminal.artwork.art import read_art
from tests.support import contests
from tests.support.board import Board
from tests.support.deals import WINNABLE
from tests.support.league import give_a_board

KINDS, FORMATS = get_args(BulletinKind), get_args(BulletinFormat)
COLOURS = re.compile(rb"\x1b\[[0-9;]*m")
AWKWARD = [
    "|07|CL @CLS@ @X0F %UN",
    "$DATE$ !|* \\",
    "<script>&amp;\"'",
    "♥7 ←[2J →☺",
    "｜０７＠CLS＠",
    "山田太郎",
    "Łukasz Zoë",
    "W" * 30 + " (a rather long board 2)",
    "山" * 30,
]


def rip_texts(data):
    """Each run of text as (x, y, text), having checked every command's shape and bounds."""
    texts = []
    assert data.startswith(b"!|*")
    assert data.endswith(b"|g0015\r\n!|#|#|#\r\n")  # the prompt goes below, in a whole window
    for line in data.decode("ascii").removesuffix("\r\n").split("\r\n"):
        assert len(line) <= 79
        assert re.fullmatch(r"!(\|(\\[!|\\]|[^!|\\])+)+", line)
        for command in re.findall(r"\|((?:\\.|[^|\\])+)", line):
            assert re.fullmatch(r"[*#]|g0015|[YB]\w{8}|S\w{4}|c0\w|@\w{4}[ -~]+", command)
            if command[0] == "B":
                x0, y0, x1, y1 = (int(pair, 36) for pair in re.findall("..", command[1:]))
                assert x0 <= x1 < 640
                assert y0 <= y1 < 328
            elif command[0] == "@":
                x, y = int(command[1:3], 36), int(command[3:5], 36)
                texts.append((x, y, re.sub(r"\\(.)", r"\1", command[5:])))
    assert all(x + 8 * len(text) <= 640 and y + 8 <= 328 for x, y, text in texts)
    for (x0, y0, first), (x1, y1, second) in combinations(texts, 2):
        apart = abs(y0 - y1) >= 8 or x0 + 8 * len(first) <= x1 or x1 + 8 * len(second) <= x0
        assert apart, (first, second)
    return texts


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(data.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.texts.append(data)


def shown(bulletin, form):
    """The lines that a reader would see."""
    data = render(bulletin, form)
    if form == "ansi":
        return ["".join(cell.glyph for cell in row).rstrip() for row in read_art(data)]
    if form == "rip":
        return [text for _, _, text in rip_texts(data)]
    return Page(data).texts if form == "html" else data.decode().splitlines()


@pytest.fixture(scope="module")
def contested(tmp_path_factory):
    settings = 'board_name = "The Lantern"\n[cup]\nenabled = false\n'
    board = Board(tmp_path_factory.mktemp("contested"), settings)
    contest = contests.add(
        board, title="A title of sixty characters, which is the most one may have."
    )
    contests.score(board, "quill", contest, 30, 10)
    contests.score(board, "kestrel", contest, 20)
    give_a_board(board, "quill", "The Bunker", "TB")
    yield board
    board.site.close()


@pytest.fixture(scope="module")
def awkward(tmp_path_factory, score):
    board = Board(tmp_path_factory.mktemp("awkward"), 'board_name = "<i>|15@PAUSE@ ♥4"\n')
    for handle in AWKWARD:
        score(board, handle, 2000)
    yield board
    board.site.close()


@pytest.mark.parametrize("form", ["ansi", "ascii", "rip", "utf8", "html"])
def test_every_kind_shows_all_of_its_sheet(busy, in_form, contested, form):
    for kind in KINDS:
        bulletin = {"form": in_form, "contest": contested}.get(kind, busy).read(
            compose, "tripeaks", kind, day=date(2026, 3, 9)
        )
        (sheet,) = bulletin.sheets
        text = "".join(shown(bulletin, form))
        wanted = [sheet.title, sheet.period, sheet.footnote, "The Lantern", "10 Mar 2026, 12:00"]
        wanted += [cell for line in sheet.lines for cell in line.cells]
        wanted += [each.text for each in sheet.highlights]
        assert sheet.lines
        assert [part for part in wanted if part not in text] == []


@pytest.mark.parametrize("form", ["ansi", "ascii", "rip", "utf8", "html"])
def test_a_bulletin_without_a_game_holds_both_even_when_empty(board, form):
    for kind in KINDS:
        bulletin = board.read(compose, None, kind)
        text = " ".join(shown(bulletin, form))
        openings = {sheet.empty[:13] for sheet in bulletin.sheets}  # the rest may be wrapped
        assert sum(text.count(each) for each in openings) == (
            1 if kind in ("ratings", "contest") else 2
        )


def test_ansi_is_sixteen_colour_cp437_with_a_true_sauce_record(busy):
    data = render(busy.read(compose, "backhouse"), "ansi")
    art, record = sauce.split(data)
    rows = COLOURS.sub(b"", art).removesuffix(b"\r\n").split(b"\r\n")
    assert {len(row) for row in rows} == {79}
    assert (record.title, record.author, record.rows) == ("Top ten", "The Lantern", len(rows))
    assert int.from_bytes(data[-38:-34], "little") == len(art)
    for sequence in COLOURS.findall(art):
        assert re.fullmatch(rb"\x1b\[0(;1)?(;3[0-7])?(;4[0-7])?m", sequence)


def test_a_full_top_ten_leaves_a_line_for_the_prompt(board, score):
    for number in range(11):
        score(board, f"player {number}", 10)
    for form in ("ansi", "ascii"):
        assert len(shown(board.read(compose, "tripeaks"), form)) <= 23


def test_two_full_games_share_one_ansi_screen(board, score):
    for day, number in product(range(6, 11), range(11)):
        board.clock.set(f"2026-03-{day:02}T12:00")
        score(board, f"player {number}", 10)
    for number in range(11):
        score(board, f"player {number}", 10, mode=Mode.DAILY)
        give_a_board(board, f"player {number}", f"player {number}", f"P{number}")
    for kind, title in product(set(KINDS) - {"champions", "ratings", "contest"}, ("", "T" * 60)):
        lines = shown(board.read(compose, None, kind, month=date(2026, 3, 1), title=title), "ansi")
        assert len(lines) <= 23, kind
        assert sum(bool(re.match(r" +1 player \d", line)) for line in lines) == 10
        assert any("TRIPEAKS" in line and "BACK-HOUSE" in line for line in lines)


@pytest.mark.parametrize(("games", "listed"), [(3, 10), (4, 10), (5, 5), (6, 5)])
def test_three_games_or_more_still_share_one_ansi_screen(board, score, games, listed):
    for number in range(11):
        score(board, f"player {number}", 10)
    for kind in KINDS:
        one = board.read(compose, "tripeaks", kind)
        lines = shown(replace(one, sheets=one.sheets * games), "ansi")
        assert len(lines) <= 23, kind
        if kind == "top-ten":
            text = "\n".join(lines)
            assert len(re.findall(r"1 player \d", text)) == games * listed
            assert text.count("and 5 more") == games * (listed < 10)


@pytest.mark.parametrize("form", ["ansi", "ascii", "rip", "utf8", "html"])
def test_any_number_of_games_with_any_titles_fit(busy, awkward, form):
    titles = ["Forty Thieves and then some", "Réussite 21", "Golf", "Yukon", "Clock", "Spider"]
    for board, game, count in [
        (busy, "tripeaks", 3),
        (awkward, "backhouse", 6),
        (awkward, "tripeaks", 5),
    ]:
        one = board.read(compose, game)
        (sheet,) = one.sheets
        games = [replace(sheet.game, title=each) for each in titles[:count]]
        sheets = [replace(sheet, asked=sheet.asked._replace(game=each)) for each in games]
        for some in (sheets, sheets[:1], sheets[1:2]):
            lines = shown(replace(one, sheets=tuple(some)), form)
            assert form == "html" or max(map(width, lines)) <= 79
            assert re.search("FORTY|SSITE 21|S [:│] [:│] S", "\n".join(lines).upper())


def test_a_narrow_highlight_loses_its_month_before_its_name(busy):
    one = busy.read(compose, "tripeaks")
    assert "4,000 by mossback" in shown(replace(one, sheets=one.sheets * 3), "rip")


def test_rip_says_when_one_screen_is_not_enough(busy):
    one = busy.read(compose, "tripeaks")
    with pytest.raises(Refusal, match="6 games at most"):
        render(replace(one, sheets=one.sheets * 7), "rip")


@pytest.mark.parametrize("form", FORMATS)
def test_twice_as_many_joint_champions_are_twice_the_work(busy, form):
    bulletin = busy.read(compose, "tripeaks", "champions")

    def calls(champions):
        sheet = replace(bulletin.sheets[0], lines=bulletin.sheets[0].lines[:1] * champions)
        with Profile() as profile:
            render(replace(bulletin, sheets=(sheet,)), form)
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(200) < 2.1 * calls(100)


def test_each_title_has_its_letters_and_fits():
    for game in GAMES.values():
        assert len(pixels.masthead(game.title)[0]) <= 79
        assert all(any(map(any, pixels.lettering(letter))) for letter in game.title)


def test_blocks_cover_a_picture_exactly():
    picture = pixels.masthead("Quiz")
    drawn = [[pixels.Ink.BLACK] * len(row) for row in picture]
    for x, y, across, down, ink in pixels.blocks(picture):
        for row in drawn[y : y + down]:
            row[x : x + across] = [ink] * across
    assert drawn == picture


@pytest.mark.parametrize("form", ["ansi", "ascii", "utf8"])
def test_awkward_names_keep_the_columns_straight(awkward, form):
    lines = shown(awkward.read(compose, "tripeaks", title="山" * 60), form)
    assert max(map(width, lines)) == 79
    table = [line for line in lines if line.endswith("2,000       1    1")]
    assert [width(line) for line in table] == [78] * len(AWKWARD)


@pytest.mark.parametrize("form", ["ansi", "ascii", "utf8", "rip"])
def test_names_and_titles_hold_nothing_for_a_bbs_to_obey(awkward, form):
    bulletin = awkward.read(compose, "tripeaks", title="\x1b[2J\x1a|04@HANGUP@\r\n!|*")
    if form == "rip":
        data = "\n".join(shown(bulletin, form)).encode()
        assert not re.search(rb"\$.*\$", data)
    else:
        data = COLOURS.sub(b"", sauce.split(render(bulletin, form, colour=True))[0])
    assert b"| 04@ HANGUP@" in data
    assert b"| 15@ PAUSE@" in data
    assert not re.search(rb"[|@]\w|%[A-Z]{2}|[\x00-\x09\x0b\x0c\x0e-\x1f\x7f\xff]", data)


def test_rip_spells_its_own_syntax_out(awkward):
    texts = rip_texts(render(awkward.read(compose, "tripeaks"), "rip"))
    ((left, row),) = [(x, y) for x, y, text in texts if text == "$" and y < 280]
    pieces = [(x - left, text) for x, y, text in texts if y == row and x >= left]
    assert pieces[:3] == [(0, "$"), (8, "DATE$"), (48, " !| * \\")]


def test_rip_counts_what_its_one_screen_cannot_hold(board, score):
    for number in range(70):
        score(board, f"player {number}", 10)
    for game, kind in product((None, "tripeaks"), ("top-ten", "daily", "all-time")):
        for rows in (1, 20, 21, 24, 25, 31, 100):
            texts = shown(board.read(compose, game, kind, rows=rows, title="T" * 60), "rip")
            listed = sum(bool(re.fullmatch(r"player \d+", text)) for text in texts)
            more = re.findall(r"and (\d+) more", "\n".join(texts))
            assert listed + sum(map(int, more)) == min(rows, 70)
            assert listed >= min(rows, 25)


def test_rip_holds_the_longest_month_of_joint_champions(board, score):
    for day in range(1, 32):
        board.clock.set(f"2026-03-{day:02}T12:00")
        score(board, "ann", 10)
        score(board, "bob", 10)
    assert shown(board.read(compose, None, "champions"), "rip").count("ann and bob") == 31


def test_html_is_self_contained_and_keeps_names_whole(awkward):
    data = render(awkward.read(compose, title="</title><img src=x>"), "html")
    page = Page(data)
    assert {*AWKWARD, "</title><img src=x>", "<i>|15@PAUSE@ ♥4"} <= set(page.texts)
    assert not page.tags & {"script", "img", "link", "i"}
    assert not page.attributes & {"src", "href"}
    assert not re.search(rb"url\(|@import", data)


def test_coloured_utf8_paints_its_own_background_and_cleans_up(busy):
    screen = pyte.Screen(80, 24)
    data = render(busy.read(compose, "tripeaks"), "utf8", colour=True)
    pyte.ByteStream(screen).feed(data.replace(b"\n", b"\r\n"))
    (row,) = [y for y, line in enumerate(screen.display) if "1  nightowl" in line]
    assert {screen.buffer[row][x].bg for x in range(79)} == {"black"}
    assert screen.buffer[row][7].fg == "brightbrown"
    assert screen.cursor.attrs == screen.default_char


def test_json(busy):
    assert json.loads(render(busy.read(compose, "tripeaks", rows=1), "json")) == {
        "board": "The Lantern",
        "kind": "top-ten",
        "title": "Top 1",
        "period": "2026-03",
        "updated": "2026-03-10T12:00:00+00:00",
        "tables": [
            {
                "game": "tripeaks",
                "highlights": [
                    {"label": "All-time high", "text": "4,000 by mossback, February 2026"},
                    {"label": "Last month", "text": "4,000 by mossback, February 2026"},
                ],
                "scores": [{"rank": 1, "user": "nightowl", "points": 2010, "played": 2, "won": 1}],
            }
        ],
    }


@pytest.mark.parametrize(
    ("kind", "period", "key", "value"),
    [
        ("daily", "2026-03-10", "made_up", False),
        ("champions", "2026-03", "day", "2026-03-09"),
        ("all-time", None, "month", "2026-02"),
        ("daily-deal", "2026-03-10", "streak", 2),
    ],
)
def test_json_adds_what_each_kind_has(busy, kind, period, key, value):
    document = json.loads(render(busy.read(compose, None, kind), "json"))
    assert document["period"] == period
    assert document["tables"][0]["scores"][0][key] == value


@pytest.mark.parametrize("form", FORMATS)
def test_the_daily_deal_shows_no_card(busy, form):
    text = " ".join(shown(busy.read(compose, "tripeaks", "daily-deal"), form))
    assert "quill" in text
    assert not set(re.findall(r"\w+", text)) & set(WINNABLE)


@pytest.mark.parametrize(
    ("name", "in_cp437", "in_ascii"),
    [
        ("Zoe\u0308", "Zoë", "Zoe"),
        ("Łukasz Dvořák", "Lukasz Dvorák", "Lukasz Dvorak"),
        ("Søren Straße", "Soren Straße", "Soren Strasse"),
        ("Œuvre Yıldız", "OEuvre Yildiz", "OEuvre Yildiz"),
        ("Nguyễn", "Nguyen", "Nguyen"),
        ("Ｂｏｂ’s ½", "Bob's ½", "Bob's 1/2"),
        ("한글", "??", "??"),
        ("100% @ home | away", "100% @ home | away", "100% @ home | away"),
    ],
)
def test_names_take_the_nearest_spelling(name, in_cp437, in_ascii):
    assert (spell(name, "cp437"), spell(name, "ascii")) == (in_cp437, in_ascii)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.text(st.sampled_from("|@｜＠0A\u0301\ufe0f") | st.characters()),
    st.sampled_from(["ascii", "cp437", "utf8"]),
)
def test_any_text_can_be_spelt(text, charset):
    spelt = spell(text, charset)
    assert spelt.encode(charset).decode(charset).isprintable()
    assert not re.search(r"[|@][^ ]", spelt)
