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


def go_on(tx: Transaction, account_id: int | None = None) -> bool:
    """Does a little of the work, for this player if one is named. Says whether to go on soon."""
    oldest_open = tx.value(_OLDEST_OPEN, installed=list(GAMES)) or date.max
    first_unsettled = min(oldest_open, tx.day_of(tx.now - _MARGIN))
    if form.sum_a_day(tx, first_unsettled):
        return True
    # These come last, so that a season's `summed_before` shows whether any of them holds it.
    month = month_of(first_unsettled)
    if account_id is None:
        players = summaries.due(tx, month)
    else:  # They may have been summed, or deleted, since the caller looked.
        players = [account_id] if summaries.are_missing(tx, account_id) else []
    for player in players:
        summaries.store(tx, player, month)
    return False
