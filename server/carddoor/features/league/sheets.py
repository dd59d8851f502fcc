"""This is the league's sheet, in which each line stands for a member board."""

from dataclasses import replace
from typing import Any

from carddoor.domain.accounts import boards
from carddoor.domain.clock import days_of
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.league import rules
from carddoor.reports.highlights import best
from carddoor.reports.sheet import (
    POINTS,
    RANK,
    Column,
    Sheet,
    SheetKind,
    SheetLine,
    SheetRequest,
    line_of,
)
from carddoor.sdk import words

_PARTS = [Column(heading, essential=False) for heading in ("1st", "2nd", "3rd", "Players")]


def _gather(asked: SheetRequest, tx: Transaction) -> Sheet:
    season, viewer_id, over = asked.season, asked.viewer_id, asked.is_over
    last_day = (season.last_day or tx.today) if season else days_of(asked.when)[-1]
    home = boards.of_account(tx, viewer_id)
    table, teams = [], {}
    for row, team in rules.table(tx, asked.season_ids(tx), last_day):
        # The viewer's line is marked out by its account id, and here their board's line is theirs.
        line_id = viewer_id if viewer_id and home and team.board.id == home.id else row.account_id
        table.append(replace(row, account_id=line_id))
        teams[line_id] = team

    def line(row: Standing) -> SheetLine:
        board, counted, players = teams[row.account_id]
        parts = [f"{each.points:,}" for each in counted] + ["-"] * (rules.COUNTED - len(counted))
        named = replace(row, user=f"{board.name} [{board.tag}]")
        return SheetLine(line_of(named, *parts, f"{players:,}").cells, row)

    def facts(row: Standing) -> list[str]:
        counted = teams[row.account_id].best
        return [words.points(row.points), *(f"{each.user} {each.points:,}" for each in counted)]

    def extras(row: Standing) -> dict[str, Any]:
        board, counted, players = teams[row.account_id]
        their_best = [each.public() for each in counted]
        return {"board": board.name, "tag": board.tag, "players": players, "best": their_best}

    return Sheet(
        asked,
        "League",
        asked.period,
        (
            best("Winner" if over else "Leader", table, over=over),
            best("Best player", [team.best[0] for team in teams.values()], over=over),
        ),
        (RANK, Column("Board", "left"), POINTS, *_PARTS),
        tuple(map(line, table[: asked.rows])),
        next((line(row) for row in table[asked.rows :] if row.account_id == viewer_id), None),
        "No member board played." if over else "No member board has scored yet.",
        "A board has the points of its best three players." if table else "",
        footnote_is_read=True,
        facts=facts,
        extras=extras,
        boards={line_id: team.board for line_id, team in teams.items()},
    )


KIND = SheetKind("league", _gather, period="month", by_season=True, of_boards=True)
