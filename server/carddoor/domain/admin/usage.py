"""Counts how much the board has been used lately, day by day."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import bindparam, exists, func, select

from carddoor.domain.clock import DAY, month_of
from carddoor.domain.transaction import Transaction
from carddoor.store.schema import Account, Call, Mode, Moment, StoredGame, StoredHand, StoredMatch

DAYS = 30


@dataclass
class DayOfUse:
    day: date
    calls: int = 0
    new_players: int = 0  # accounts that were made that day
    returning_players: int = 0  # older accounts that called
    games: int = 0
    calls_by_way_in: Counter[str] = field(default_factory=Counter)
    games_by_kind: Counter[str] = field(default_factory=Counter)
    games_by_mode: Counter[str] = field(default_factory=Counter)
    games_by_way_in: Counter[str] = field(default_factory=Counter)


_START, _END = bindparam("start", type_=Moment), bindparam("end", type_=Moment)
_THAT_DAY = (Call.started_at >= _START, Call.started_at < _END)
_CALLS = select(Call.via, func.count()).where(*_THAT_DAY).group_by(Call.via)
_RETURNING = (
    select(func.count(Call.account_id.distinct()))
    .join_from(Call, Account)
    .where(*_THAT_DAY, Account.created_at < _START)
)
_JOINED = select(Account.created_at).where(Account.created_at >= _START)
_KINDS = (StoredGame.dealt_on, StoredGame.game, StoredGame.mode, Call.via)
# The house's games were dealt in no call. Practice is left out, as only the latest game is kept.
_GAMES = (
    select(*_KINDS, func.count())
    .join_from(StoredGame, Call, Call.id == StoredGame.dealt_in)
    .where(StoredGame.dealt_on >= bindparam("first"), StoredGame.mode != Mode.PRACTICE.value)
    # Only `day` has an index, and a game counts for a day of the month in which it was dealt.
    .where(StoredGame.day >= bindparam("month"), StoredGame.day <= bindparam("today"))
    .group_by(*_KINDS)
)
# A game at a shared table is stored as hands. It counts once, under its opener's way in.
_TABLES = (
    select(StoredMatch.started_at, StoredMatch.game, StoredMatch.kind, Call.via)
    .join_from(StoredMatch, Call, Call.id == StoredMatch.call_id)
    .where(StoredMatch.started_at >= _START, exists().where(StoredHand.match_id == StoredMatch.id))
)


def lately(tx: Transaction) -> list[DayOfUse]:
    """Counts the calls, players and games of each of the last 30 days, ending with today."""
    first = tx.today - (DAYS - 1) * DAY
    days = {day: DayOfUse(day) for day in (first + later * DAY for later in range(DAYS))}
    for day, use in days.items():
        between = {"start": tx.end_of(day - DAY), "end": tx.end_of(day)}
        use.calls_by_way_in.update(dict(tx.rows(_CALLS, **between)))
        use.calls = use.calls_by_way_in.total()
        use.returning_players = tx.row(_RETURNING, **between)[0]
    start = tx.end_of(first - DAY)
    joined = Counter(map(tx.day_of, tx.values(_JOINED, start=start)))
    for day, use in days.items():
        use.new_players = joined[day]
    games = tx.rows(_GAMES, first=first, month=month_of(first), today=tx.today)
    games += ((tx.day_of(at), *kinds, 1) for at, *kinds in tx.rows(_TABLES, start=start))
    for day, game, mode, via, count in games:
        if dealt := days.get(day):
            dealt.games += count
            dealt.games_by_kind[game] += count
            dealt.games_by_mode[mode] += count
            dealt.games_by_way_in[via] += count
    return list(days.values())
