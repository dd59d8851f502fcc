"""The score tables, and from a line of one, the games that made it."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from datetime import date
from typing import NamedTuple

from carddoor.app import remarks
from carddoor.app.flows import replays
from carddoor.app.flows.replays import Retry
from carddoor.app.flows.room import badges, league
from carddoor.app.port import UI
from carddoor.app.requests import CardOf, ScoreQuery, ScoreRow, ScoreTable, TableKind
from carddoor.domain.clock import days_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import statistics
from carddoor.domain.transaction import Transaction
from carddoor.reports import sheets
from carddoor.sdk import AnySpec
from carddoor.store.schema import Mode


class Listing(NamedTuple):
    tab: str  # on the full screen, which numbers them in this order
    letter: str  # in text mode
    said: str


TABLES: dict[TableKind, Listing] = {
    "top-ten": Listing("Top ten", "t", "this month's top ten"),
    "daily": Listing("By day", "d", "a day's scores"),
    "champions": Listing("Champions", "c", "daily champions of the month"),
    "all-time": Listing("All-time", "a", "all-time highs"),
    "daily-deal": Listing("Daily deal", "e", "a day's daily deal"),
    "own": Listing("You", "y", "your statistics"),
    "form": Listing("Form", "f", "form, which counts each day's first three games"),
    "ratings": Listing("Duels", "u", "duel ratings"),
}
_ROWS_OF_A_DAY = 50


async def browse(
    ui: UI,
    game: AnySpec,
    kind: TableKind = "top-ten",
    day: date | None = None,
    *,
    at_a_glance: bool = False,
    then: Callable[[Retry], Awaitable[None]] | None = None,
) -> Retry | None:
    """A deal that the player wants to practise is given to `then`, or else returned."""
    session, view = ui.session, ui.scores(at_a_glance)
    query = ScoreQuery(game, kind, day or session.today)
    table = await session.db.read(_find, query, session.account_id)
    with nullcontext() if session.seat else session.doing("Reading the scores"):
        while wish := await view.present(table):
            with ui.refusals():
                if isinstance(wish, CardOf):
                    await badges.show_card(ui, wish.account_id, table.query.game)
                elif isinstance(wish := league.behind(wish), ScoreQuery):
                    table = await session.db.read(_find, wish, session.account_id)
                elif wanted := await _games_behind(ui, wish):
                    if then is None:
                        return wanted
                    await then(wanted)
    return None


def _find(tx: Transaction, query: ScoreQuery, viewer_id: int | None) -> ScoreTable:
    game, kind, day, board = query
    months, turns = seasons.past_months(tx, game.key), league.turns(tx, query, viewer_id)
    if kind == "own":
        own = statistics.of_player(tx, viewer_id, game.key) if viewer_id else None
        return ScoreTable(query, None, remarks.statistics(game, own) if own else [], months, turns)
    rows = _ROWS_OF_A_DAY if kind == "daily" else 10
    sheet = sheets.gather(
        tx, game, kind, month=day, day=day, rows=rows, viewer_id=viewer_id, board=board
    )
    return ScoreTable(query, sheet, [], months, turns)


async def _games_behind(ui: UI, row: ScoreRow) -> Retry | None:
    sheet, standing = row
    period = None
    if when := standing.when or sheet.when:
        days = [when] if sheet.kind in (*sheets.BY_DAY, "champions") else days_of(when)
        period = days[0], days[-1]
    mode = {"daily-deal": Mode.DAILY, "ratings": Mode.DUEL}.get(sheet.kind, Mode.SCORED)
    return await replays.games_of(ui, standing.account_id, standing.user, sheet.game, mode, period)
