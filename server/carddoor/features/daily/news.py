"""A player is told of the daily deal on their first call of a day."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import bindparam, select

from carddoor.domain.clock import DAY
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.plaintext import plural
from carddoor.store.schema import Call

_CALL_WITHIN = (
    select(Call.id)
    .where(
        Call.account_id == bindparam("account"),
        Call.started_at >= bindparam("since"),
        Call.ended_at.between(bindparam("since"), bindparam("until")),
    )
    .limit(1)
)


def since(tx: Transaction, account_id: int, last_call: datetime | None) -> Iterator[str]:
    yesterday = tx.today - DAY
    # A call that began before midnight was not given the new day's news, whenever it ended.
    midnight = tx.end_of(yesterday)
    if not last_call or tx.row(_CALL_WITHIN, account=account_id, since=midnight, until=last_call):
        return
    for game in tx.settings.games:
        if own := daily.own_line(tx, game.key, yesterday, account_id):
            players = daily.turnout(tx, game.key, yesterday).players
            place = f"you were rank {own.rank:,} of {players:,}, with {plural(own.points, 'point')}"
            yield f"In yesterday's {game.title} deal {place}."
        streak = daily.streak(tx, account_id, game.key)
        if streak > 1 and not daily.attempt(tx, account_id, game.key):
            yield f"Play today's {game.title} deal to keep your streak of {streak:,} days."
