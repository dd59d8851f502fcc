"""The league of member boards, and tables narrowed to one of them."""

import json
from datetime import date
from typing import get_args

import pytest

from carddoor.config.values import BulletinFormat, BulletinKind
from carddoor.domain.accounts import boards, identities
from carddoor.domain.admin import administration, linking
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.reports.bulletin import compose
from carddoor.reports.formats import render
from carddoor.reports.sheets import gather
from carddoor.store.schema import Mode
from tests.support.league import play_league
from tests.support.terminals import Client


def table(board, kind="league", /, **options):
    sheet = board.read(gather, TRIPEAKS, kind, **options)
    return [(row.rank, row.user, row.points) for _, row in filter(None, (*sheet.lines, sheet.own))]


def test_only_the_best_three_count_so_a_small_board_can_win(board):
    play_league(board)
    assert table(board) == [(1, "Cove", 80), (2, "The Bunker", 70)]
    assert table(board, rows=1, viewer_id=board.player("[TB]erin").id) == table(board)
    board.score("[TB]dave", 20)
    assert table(board) == [(1, "Cove", 80), (1, "The Bunker", 80)]
    board.write(administration.edit, board.player("[CV]alice").id, ranked=False)
    assert table(board) == [(1, "The Bunker", 80), (2, "Cove", 20)]
    board.write(linking.link, board.player("[CV]finn"), board.player("ann"))
    assert table(board) == [(1, "Cove", 120), (2, "The Bunker", 80)]


def test_a_removed_board_keeps_the_seasons_that_it_saw_out_and_leaves_its_tag_nothing(board):
    cove = play_league(board)["CV"]
    board.clock.set("2026-04-02T12:00")
    play_league(board)
    board.write(administration.remove_board, cove)
    newcomer, _ = board.write(boards.add, "New Cove", "CV")
    board.score(board.write(identities.enter_from, newcomer, "alice").handle, 10)
    assert table(board) == [(1, "The Bunker", 70), (2, "New Cove", 10)]
    assert table(board, month=date(2026, 3, 1))[0] == (1, "Cove", 80)
    assert table(board, "top-ten", board=newcomer) == [(1, "[CV]alice (2)", 10)]
    assert (2, "[CV]alice", 60) in table(board, "top-ten")


def test_every_table_can_be_narrowed_and_is_ranked_afresh(board):
    bunker = play_league(board)["TB"]
    play_league(board, mode=Mode.DAILY)
    viewer = {"rows": 1, "viewer_id": board.player("[TB]erin").id, "board": bunker}
    for _ in ("as first run", "as prepared"):
        for kind in ("top-ten", "daily", "daily-deal"):
            assert table(board, kind, **viewer) == [(1, "[TB]alice", 30), (4, "[TB]erin", 10)]
            assert table(board, kind, rows=1) == [(1, "ann", 100)]
        for kind in ("champions", "all-time"):
            assert table(board, kind, **viewer) == [(1, "[TB]alice", 30)]
    for kind in set(get_args(BulletinKind)) - {"league"}:
        said = render(board.read(compose, "tripeaks", kind, board="tb"), "ascii")
        assert b"[TB]" in said
        assert b"[CV]" not in said
        assert b"by ann" not in said


def test_and_so_can_the_form_table(in_form):
    [sheet] = in_form.read(compose, "tripeaks", "form", board="tb").sheets
    assert [row.user for _, row in sheet.lines] == ["quill"]


async def test_ssh_prints_each_format_byte_for_byte(server):
    play_league(board := server.board)
    made = board.read(compose, "tripeaks", "league")
    for form in get_args(BulletinFormat):
        command = f"bulletin --game TriPeaks --kind=league --format {form}"
        result = await (await server.connect("guest")).run(command, encoding=None)
        assert (result.exit_status, result.stdout) == (0, render(made, form))
        assert b"The Bunker" in result.stdout
    guest = await server.connect("guest")
    narrowed = json.loads((await guest.run("bulletin --board cv --rows 1 --json")).stdout)
    assert narrowed["member"] == "CV"
    assert [row["user"] for row in narrowed["tables"][0]["scores"]] == ["[CV]alice"]
    terminal = await Client.open(guest, "bulletin --kind league", "syncterm", charset="cp437")
    await terminal.see("Cove [CV]")
    assert await terminal.exit_status() == 0
    assert b"SAUCE" not in terminal.output


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ("--kind best", 2, "invalid choice"),
        ("--output x.ans", 2, "unrecognized arguments"),
        ("--kind 'league", 2, "No closing quotation"),
        ("--rows 101", 2, "give 1 to 100"),
        ("--month 0001-01", 2, "invalid month"),
        ("--kind league --day 2026-03-01", 2, "does not apply to league"),
        ("--month 2027-01", 1, "has not begun"),
        ("--game chess", 1, "chess"),
        ("--board XX", 1, 'no board "XX"'),
    ],
)
async def test_a_mistake_prints_nothing_for_a_cron_job_to_publish(server, options, status, said):
    result = await (await server.connect("guest")).run(f"bulletin {options}")
    assert (result.exit_status, result.stdout) == (status, "")
    assert said in result.stderr
