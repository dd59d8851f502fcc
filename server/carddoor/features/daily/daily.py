"""This module stores each day's deal, and reads the attempts at it, their table and streaks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Date, Integer, bindparam, case, func, select, tuple_, union_all

from carddoor.domain import maintenance
from carddoor.domain.clock import DAY
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing, cut_at, is_listed
from carddoor.domain.transaction import Transaction
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.rules import AnyPlay, Ending
from carddoor.sdk.spec import AnySpec
from carddoor.store.database import Query
from carddoor.store.schema import Account, DailyDeal, Mode, Node, StoredGame


@dataclass(frozen=True)
class Attempt:
    game_id: int
    score: int
    finished: bool


class Turnout(NamedTuple):
    players: int
    wins: int


_DAY = bindparam("day", type_=Date)
_DEAL = select(DailyDeal).where(DailyDeal.game == bindparam("game"), DailyDeal.day == _DAY)


def deal_of(tx: Transaction, game: AnySpec, day: date) -> tuple[AnySpec, Deal] | None:
    """Gives the rules and the cards of the deal's first dealing, which stand for everybody."""
    if row := tx.row(_DEAL, game=game.key, day=day):
        return game.under(row.version, row.options), parse_deal(row.cards)
    return None


def settle(
    tx: Transaction, rules: AnySpec, day: date, cards: Deal | None
) -> tuple[AnySpec, Deal] | None:
    """Makes these cards under these rules the day's deal, unless somebody was first."""
    tx.lock("daily deal", rules.key)
    if (deal := deal_of(tx, rules, day)) or not cards:
        return deal
    terms = {"version": rules.version, "options": dict(rules.chosen), "breaks_ties": True}
    tx.insert(DailyDeal, game=rules.key, day=day, cards=" ".join(cards), **terms)
    return rules, cards


def break_tie(tx: Transaction, game_id: int, day: date, play: AnyPlay) -> None:
    """Store what parts this finished attempt from others with its score."""
    game = play.game
    if game.tie_break and (deal := tx.row(_DEAL, game=game.key, day=day)) and deal.breaks_ties:
        tx.update(StoredGame, game_id, tie_break=play.tie_break)


_DAILY = (StoredGame.game == bindparam("game"), StoredGame.mode == Mode.DAILY.value)
_THE_PLAYERS = (*_DAILY, StoredGame.account_id == bindparam("account"))
_IS_LIVE = StoredGame.held_by.in_(select(Node.call_id))
# One that was left open is over with its day, whether or not anything has swept it up.
IS_OVER = case(
    (StoredGame.ended_at.is_not(None), True),
    (_IS_LIVE, False),
    else_=StoredGame.day < bindparam("today"),
)
_ATTEMPT = select(StoredGame.id, StoredGame.score, IS_OVER).where(
    *_THE_PLAYERS, StoredGame.dealt_on == _DAY
)
_ON_SCREEN = select(StoredGame.id).where(*_DAILY, StoredGame.day == _DAY, _IS_LIVE)


def attempt(tx: Transaction, account_id: int, game: str, day: date | None = None) -> Attempt | None:
    row = tx.row(_ATTEMPT, account=account_id, **_of(tx, game, day or tx.today))
    return Attempt(*row) if row else None


def _of(tx: Transaction, game: str, day: date) -> dict[str, Any]:
    return {"game": game, "day": day, "today": tx.today}


def is_secret(tx: Transaction, game: str, day: date) -> bool:
    """A deal is kept secret through its day, and while anyone is finishing it after midnight."""
    return day >= tx.today or tx.row(_ON_SCREEN, game=game, day=day) is not None


_WON = case((StoredGame.ending == Ending.WON.value, 1), else_=0)
_LINES = select(
    StoredGame.id, StoredGame.account_id, StoredGame.score, StoredGame.tie_break, _WON.label("won")
).where(*_DAILY, ~StoredGame.voided, is_listed(StoredGame.account_id))
_OWN = _LINES.where(*_THE_PLAYERS, StoredGame.dealt_on == _DAY, IS_OVER)
# Ended attempts and open ones are asked for apart, each in the terms of its own index.
_ALL = union_all(
    _LINES.where(
        StoredGame.day == _DAY,
        StoredGame.ended_at.is_not(None),
        StoredGame.season_id.is_(None),
    ),
    _LINES.where(StoredGame.dealt_on == _DAY, StoredGame.ended_at.is_(None), IS_OVER),
).subquery()
_BEST = (
    select(_ALL)
    .order_by(_ALL.c.score.desc(), _ALL.c.tie_break.desc(), _ALL.c.id)
    .limit(bindparam("limit", type_=Integer))
)
_AHEAD = select(func.count()).where(
    tuple_(_ALL.c.score, _ALL.c.tie_break)
    > tuple_(bindparam("points", type_=Integer), bindparam("tie", type_=Integer))
)
_TURNOUT = select(func.count(), func.coalesce(func.sum(_ALL.c.won), 0))
_AVERAGE = select(func.avg(_ALL.c.score))


def _named(lines: Query) -> Query:
    """Handles are joined on after the cut, so that only those shown are looked up."""
    line = lines.subquery()
    query: Query = select(
        line.c.account_id, Account.handle, line.c.score, line.c.won, line.c.tie_break
    )
    return query.join_from(line, Account).order_by(
        line.c.score.desc(), line.c.tie_break.desc(), line.c.id
    )


_TABLE, _OWN_LINE = _named(_BEST), _named(_OWN)


def _standings(rows: Iterable[Any], day: date) -> list[Standing]:
    return standings.renumbered(
        Standing(0, who, user, score, 1, won, day, tie_break=tie)
        for who, user, score, won, tie in rows
    )


def table(tx: Transaction, game: str, day: date, limit: int | None = None) -> list[Standing]:
    """Lists the finished attempts, best first."""
    return _standings(tx.rows(_TABLE, limit=cut_at(limit), **_of(tx, game, day)), day)


def own_line(tx: Transaction, game: str, day: date, account_id: int) -> Standing | None:
    """Gives one player's line of `table`, however far down."""
    which = _of(tx, game, day)
    if not (lines := _standings(tx.rows(_OWN_LINE, account=account_id, **which), day)):
        return None
    (ahead,) = tx.row(_AHEAD, points=lines[0].points, tie=lines[0].tie_break, **which)
    return replace(lines[0], rank=ahead + 1)


def turnout(tx: Transaction, game: str, day: date) -> Turnout:
    """Counts the finished attempts, and the wins among them."""
    return Turnout(*tx.row(_TURNOUT, **_of(tx, game, day)))


def average(tx: Transaction, game: str, day: date) -> int:
    return round(float(tx.value(_AVERAGE, **_of(tx, game, day)) or 0))


_DAYS_PLAYED = (
    select(StoredGame.dealt_on)
    .where(*_THE_PLAYERS, StoredGame.dealt_on <= _DAY)
    .distinct()  # Linking two accounts can leave two attempts.
    .order_by(StoredGame.dealt_on.desc())
    .limit(10)
)


def streak(tx: Transaction, account_id: int, game: str, day: date | None = None) -> int:
    """Counts the days in a row up to `day` with a daily deal played. Today may still be to come.

    A day on which the board was closed for maintenance breaks no streak.
    """
    day, length = day or tx.today, 0
    while latest_first := tx.values(_DAYS_PLAYED, account=account_id, game=game, day=day):
        for played in latest_first:
            while played < day and (day == tx.today or day in maintenance.closed_days(tx)):
                day -= DAY
            if played != day:
                return length
            day, length = day - DAY, length + 1
    return length
