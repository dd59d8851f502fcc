"""These are the ways between the league, one board's tables and everybody's."""

from carddoor.app.flows.scores import TURNS
from carddoor.app.requests import OtherTable, ScoreQuery
from carddoor.domain.accounts import boards
from carddoor.domain.transaction import Transaction


def turns(tx: Transaction, query: ScoreQuery, viewer_id: int | None) -> dict[str, OtherTable]:
    found = {}
    of_players = query._replace(kind="top-ten") if query.kind in ("league", "own") else query
    if query.kind != "league" and boards.members(tx):
        whole = query._replace(kind="league", board=None)
        found["b"] = OtherTable("boards", "the league of boards", whole)
    if query.board:
        found["o"] = OtherTable("all", "every board's players", of_players._replace(board=None))
    elif own := boards.of_account(tx, viewer_id):
        found["o"] = OtherTable("ours", "our board only", of_players._replace(board=own))
    return found


HOOKS = [TURNS(turns)]
