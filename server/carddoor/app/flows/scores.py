"""Shows the score tables, and from a line of one, the games that made it."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from datetime import date
from functools import cache

from carddoor.app import remarks
from carddoor.app.flows import replays
from carddoor.app.flows.replays import Retry
from carddoor.app.port import UI
from carddoor.app.requests import CardOf, OtherTable, ScoreQuery, ScoreRow, ScoreTable, TableKind
from carddoor.domain.clock import days_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import statistics
from carddoor.domain.transaction import Transaction
from carddoor.hooks import CallHook
from carddoor.reports import sheets
from carddoor.reports.sheet import Tab
from carddoor.sdk import AnySpec

# A feature offers ways, by their letters, from the table on show to others. It is given the viewer.
TURNS = CallHook[Callable[[Transaction, ScoreQuery, int | None], dict[str, OtherTable]]]()
# A feature adds a line to a player's own statistics. It is given their account and a game's key.
STATISTICS = CallHook[Callable[[Transaction, int, str], tuple[str, str]]]()
# An answer shows the card of the player with this account, starting at this game.
SHOW_CARD = CallHook[Callable[[UI, int | None, AnySpec], Awaitable[None]]]()

_ROWS_OF_A_DAY = 50


@cache
def tabs() -> dict[TableKind, Tab]:
    found: list[tuple[TableKind, Tab]] = [("own", Tab(6, "You", "y", "your statistics"))]
    found += [(kind.name, kind.tab) for kind in sheets.kinds().values() if kind.tab]
    return dict(sorted(found, key=lambda each: each[1].order))


async def browse(
    ui: UI,
    game: AnySpec,
    kind: TableKind = "top-ten",
    day: date | None = None,
    *,
    at_a_glance: bool = False,
    then: Callable[[Retry], Awaitable[None]] | None = None,
) -> Retry | None:
    """Shows the tables. A deal that is to be practised is given to `then`, or else returned."""
    session, view = ui.session, ui.scores(at_a_glance)
    query = ScoreQuery(game, kind, day or session.today)
    table = await session.db.read(_find, query, session.account_id)
    with nullcontext() if session.seat else session.doing("Reading the scores"):
        while wish := await view.present(table):
            with ui.refusals():
                if isinstance(wish, CardOf):
                    for show_card in SHOW_CARD:
                        await show_card(ui, wish.account_id, table.query.game)
                elif isinstance(wish := _board_behind(wish), ScoreQuery):
                    table = await session.db.read(_find, wish, session.account_id)
                elif wanted := await _games_behind(ui, wish):
                    if then is None:
                        return wanted
                    await then(wanted)
    return None


def _find(tx: Transaction, query: ScoreQuery, viewer_id: int | None) -> ScoreTable:
    game, kind, day, board = query
    months = seasons.past_months(tx, game.key)
    turns = {key: turn for offer in TURNS for key, turn in offer(tx, query, viewer_id).items()}
    if kind == "own":
        figures = []
        if viewer_id:
            figures = remarks.statistics(game, statistics.of_player(tx, viewer_id, game.key))
            figures += [figure(tx, viewer_id, game.key) for figure in STATISTICS]
        return ScoreTable(query, None, figures, months, turns)
    rows = _ROWS_OF_A_DAY if kind == "daily" else 10
    sheet = sheets.gather(
        tx, game, kind, month=day, day=day, rows=rows, viewer_id=viewer_id, board=board
    )
    return ScoreTable(query, sheet, [], months, turns)


def _board_behind(wish: ScoreQuery | ScoreRow) -> ScoreQuery | ScoreRow:
    """A line that stands for a member board leads to that board's top ten."""
    if isinstance(wish, ScoreRow) and (board := wish.sheet.boards.get(wish.standing.account_id)):
        return ScoreQuery(wish.sheet.game, "top-ten", wish.sheet.asked.when, board)
    return wish


async def _games_behind(ui: UI, row: ScoreRow) -> Retry | None:
    sheet, standing = row
    period = None
    if when := standing.when or sheet.when:
        days = [when] if sheet.kind.period == "day" or sheet.is_diary else days_of(when)
        period = days[0], days[-1]
    mode = sheet.kind.mode
    return await replays.games_of(ui, standing.account_id, standing.user, sheet.game, mode, period)
