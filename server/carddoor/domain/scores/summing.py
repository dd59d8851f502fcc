"""Housekeeping sums up the days whose games can no longer change, so that no look reads them."""

from datetime import date, timedelta

from sqlalchemy import bindparam, func, select

from carddoor.domain.clock import month_of
from carddoor.domain.scores import form, summaries
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.store.schema import StoredGame

_MARGIN = timedelta(hours=1)  # A clock that is put right may go back over midnight.
_OLDEST_OPEN = select(func.min(StoredGame.dealt_on)).where(
    StoredGame.ended_at.is_(None),
    StoredGame.season_id + 0 > 0,  # The sum keeps off the index of all scored games.
    StoredGame.game.in_(bindparam("installed", expanding=True)),
)


def go_on(tx: Transaction) -> bool:
    """Does a little of the work, and returns whether it should be called again soon."""
    oldest_open = tx.value(_OLDEST_OPEN, installed=list(GAMES)) or date.max
    first_unsettled = min(oldest_open, tx.day_of(tx.now - _MARGIN))
    if form.sum_a_day(tx, first_unsettled):
        return True
    # These come last, so that a season's `summed_before` shows whether any of them holds it.
    summaries.store_some(tx, month_of(first_unsettled))
    return False
