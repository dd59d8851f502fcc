"""Tells the front page who is on, and who came last."""

from collections.abc import Iterator

from sqlalchemy import bindparam, select

from carddoor.app import remarks
from carddoor.app.front import Sighting
from carddoor.app.front_page import MOST_SIGHTINGS
from carddoor.domain.clock import DAY
from carddoor.domain.presence import roster
from carddoor.domain.scores.standings import UNRANKED
from carddoor.domain.transaction import Transaction
from carddoor.features.company import news
from carddoor.store.schema import DayTotal
from carddoor.store.totals import DAYS_ON_SHOW

QUIET = 4  # With no more callers than this, the page has room for those who have left.

_LAST_SCORE = (
    select(DayTotal.day, DayTotal.points)
    .where(DayTotal.account_id == bindparam("account"), DAYS_ON_SHOW, DayTotal.points > 0)
    .where(DayTotal.account_id.not_in(UNRANKED))
    .order_by(DayTotal.day.desc())
    .limit(1)
)


def on_and_last(tx: Transaction) -> Iterator[Sighting]:
    callers, in_all = roster.a_few(tx, 2 * MOST_SIGHTINGS), roster.count_by_way_in(tx).total()
    for each in callers:
        yield Sighting("On now", each.user, each.doing, each.account_id, each.call_id, in_all)
    if len(callers) <= QUIET:
        on = {each.account_id for each in callers}
        gone = (call for call in news.last_callers(tx, QUIET + 2) if call.account_id not in on)
        lines = [Sighting("Last here", it.user, _left(tx, it), it.account_id) for it in gone]
        yield from sorted(lines, key=lambda line: line.text.startswith("came"))


def _left(tx: Transaction, call: news.LastCall) -> str:
    """Say when a player came, and the score that they left for others to beat."""
    day = tx.day_of(call.at)
    named = {tx.today: "today", tx.today - DAY: "yesterday"}
    when = named.get(day, f"on {remarks.short_date(day)}")
    scores = (
        (row.day, row.points, game.title)
        for game in tx.settings.games
        if (row := tx.row(_LAST_SCORE, account=call.account_id, game=game.key))
    )
    if not (latest := max(scores, default=None)):
        return f"came {when}"
    return f"left {latest[1]:,} to beat at {latest[2]}{f', {when}' * (latest[0] == day)}"
