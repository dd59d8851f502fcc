"""In the league of member boards only a board's best three count, so a small board can win."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, select

from carddoor.domain.accounts.boards import Board
from carddoor.domain.scores import standings
from carddoor.domain.scores.narrowing import HOMES
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, MemberBoard, SeasonTotal

COUNTED = 3

_SUMS = SeasonTotal.points, SeasonTotal.played, SeasonTotal.won
_TOTALS = (
    select(HOMES.c.member_id, Account.id, Account.handle, *_SUMS)
    .select_from(HOMES)
    .join(Account, Account.id == HOMES.c.account_id)
    .join(SeasonTotal)
    .where(SeasonTotal.season_id.in_(bindparam("seasons", expanding=True)), Account.ranked)
    .order_by(SeasonTotal.points.desc(), Account.handle_key)
)


class Team(NamedTuple):
    board: Board
    best: list[Standing]  # These are the players who count, best first.
    players: int


def table(tx: Transaction, season_ids: list[int], last_day: date) -> list[tuple[Standing, Team]]:
    """Ranks the boards. Each stands under its own name and its best player's account id.

    A board that was removed is in the seasons that it saw out, and not in the rest.
    """
    saw_it_out = MemberBoard.removed_at.is_(None) | (MemberBoard.removed_at >= tx.end_of(last_day))
    members = {row.id: Board.of(row) for row in tx.rows(select(MemberBoard).where(saw_it_out))}
    players = defaultdict[int, dict[int, list[object]]](dict)
    for member_id, *row in tx.rows(_TOTALS, seasons=season_ids):
        players[member_id].setdefault(row[0], row)  # Of several seasons, their best stands.
    teams = [
        Team(members[member_id], standings.ranked(list(own.values())[:COUNTED]), len(own))
        for member_id, own in players.items()
        if member_id in members
    ]
    teams.sort(key=lambda team: (-sum(row.points for row in team.best), team.board.name.casefold()))
    return list(zip(standings.ranked(map(_together, teams)), teams, strict=True))


def _together(team: Team) -> tuple[object, ...]:
    tallies = ((row.points, row.played, row.won) for row in team.best)
    return team.best[0].account_id, team.board.name, *map(sum, zip(*tallies, strict=True))
