"""Counts through a player's games in the order dealt, for the badges that follow from them.

Replaying a long history on every look is too slow, so the count so far is stored. It is only a
short cut: whatever changes a past game calls `forget`, and the count starts again.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import Integer, bindparam, delete, literal_column, select

from carddoor.domain import maintenance
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.badges.catalog import BADGES, COUNTED, ListedBadge, key_of
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyPlay, Ending, Play, step_through
from carddoor.store.database import Query
from carddoor.store.schema import BadgeTally, Mode, StoredGame, StoredMatch

BATCH = 20  # games to a transaction: 30 ms of replaying at FreeCell, the slowest
_SUNDAY = 6
_EDITION = sha256(repr((*BADGES.values(), *GAMES)).encode()).hexdigest()[:16]


@dataclass
class BadgeCount:
    through: int = 0  # the id of the last game looked at
    waiting: list[int] = field(default_factory=list)  # those that were not over by then
    wins: dict[str, int] = field(default_factory=dict)  # this and the next two are by game
    wins_running: dict[str, int] = field(default_factory=dict)
    days_running: dict[str, list[int]] = field(default_factory=dict)  # the last day, and how many
    days_won: dict[str, list[int]] = field(default_factory=dict)  # of daily deals, by month
    bests: dict[str, int] = field(default_factory=dict)  # by the key of a game's badge
    earned: dict[str, list[Any]] = field(default_factory=dict)  # when, the game's id, the match's


_GAMES: Query = (
    select(StoredGame, StoredMatch.closed_at, StoredMatch.disposable)
    .outerjoin(StoredMatch, StoredMatch.id == StoredGame.match_id)
    .order_by(StoredGame.id)
)
_WAITING = _GAMES.where(StoredGame.id.in_(bindparam("ids", expanding=True)))
_NEXT_IDS = (
    select(StoredGame.id)
    .where(
        StoredGame.account_id == bindparam("account"),
        StoredGame.mode != literal_column("'practice'"),  # spelt out, to match `counted_games`
        bindparam("through") < StoredGame.id,
    )
    .order_by(StoredGame.id)
    .limit(bindparam("limit", type_=Integer))
    .correlate(None)
)
_NEXT = _GAMES.where(StoredGame.id.in_(_NEXT_IDS))
_STORED = select(BadgeTally.counts).where(
    BadgeTally.account_id == bindparam("account"), BadgeTally.edition == _EDITION
)
_FORGET = delete(BadgeTally).where(BadgeTally.account_id == bindparam("account"))


def may_earn(play: AnyPlay, mode: Mode) -> bool:
    """Says whether a game that has just ended is worth counting at once. Most are not."""
    badges = play.game.badges
    return (
        mode is Mode.DAILY or play.ending is Ending.WON or any(each.earned(play) for each in badges)
    )


def _stored(tx: Transaction, account_id: int) -> BadgeCount:
    return BadgeCount(**(tx.value(_STORED, account=account_id) or {}))


def current(tx: Transaction, account_id: int) -> BadgeCount:
    """Gives the count up to the present, which is slow if the stored one is far behind."""
    tally = _stored(tx, account_id)
    while _advance(tx, account_id, tally, 500):
        pass
    return tally


def if_near(tx: Transaction, account_id: int) -> BadgeCount | None:
    """Gives the count if the stored one is nearly current, or None if it needs `catch_up`."""
    tally = _stored(tx, account_id)
    ahead = tx.values(_NEXT_IDS, account=account_id, through=tally.through, limit=BATCH // 3)
    if len(ahead) == BATCH // 3:
        return None
    _advance(tx, account_id, tally, BATCH)
    return tally


@concurrent
def catch_up(tx: Transaction, account_id: int) -> bool:
    """Count some more games and store that. Returns whether there may be more."""
    tx.lock("badges", account_id)
    tally = _stored(tx, account_id)
    is_more = _advance(tx, account_id, tally, BATCH)
    if tally.through:  # not so if the account has just been deleted
        forget(tx, account_id)
        tx.insert(BadgeTally, account_id=account_id, edition=_EDITION, counts=asdict(tally))
    return is_more


def forget(tx: Transaction, account_id: int | None) -> None:
    tx.run(_FORGET, account=account_id)


def _advance(tx: Transaction, account_id: int, tally: BadgeCount, most: int) -> bool:
    waiting = tx.rows(_WAITING, ids=tally.waiting) if tally.waiting else []
    newer = tx.rows(_NEXT, account=account_id, through=tally.through, limit=most)
    tally.waiting = []
    for row in (*waiting, *newer):
        tally.through = max(tally.through, row.id)
        if row.disposable:  # its match may be deleted, so nothing can rest on it
            continue
        # A match's games give nothing away until it is over.
        if not (at := row.closed_at if row.match_id else row.ended_at):
            tally.waiting.append(row.id)
        elif not row.voided:
            for key in (*_of_the_board(tx, tally, row), *_of_the_game(tally, row, at)):
                if _is_first(tally, key, at, row.id):
                    tally.earned[key] = [at.isoformat(), row.id, row.match_id]
    return len(newer) == most


def _is_first(tally: BadgeCount, key: str, at: datetime, game_id: int) -> bool:
    known = tally.earned.get(key)
    return not known or (at, game_id) < (datetime.fromisoformat(known[0]), known[1])


def _of_the_board(tx: Transaction, tally: BadgeCount, row: Any) -> Iterator[str]:
    game, is_won = row.game, row.ending == Ending.WON
    reached = Counter[str]()
    if is_won:
        tally.wins[game] = tally.wins.get(game, 0) + 1
        reached.update(wins=sum(tally.wins.values()), games=len(tally.wins))
    if row.mode == Mode.SCORED:
        running = tally.wins_running.get(game, 0) + 1 if is_won else 0
        tally.wins_running[game] = reached["wins running"] = running
    if row.mode == Mode.DAILY:
        day, (last, days) = row.day.toordinal(), tally.days_running.get(game, (0, 0))
        is_unbroken = day >= last and _is_unbroken(tx, last, day)
        reached["days running"] = days + (day > last) if is_unbroken else 1
        tally.days_running[game] = [day, reached["days running"]]
        reached["Sundays"] = int(is_won and row.day.weekday() == _SUNDAY)
        if is_won:
            month = f"{row.day:%Y-%m}"
            tally.days_won[month] = sorted({*tally.days_won.get(month, ()), row.day.day})
            reached["days won"] = len(tally.days_won[month])
    return (badge.key for badge, what in COUNTED.items() if reached[what] >= badge.target)


def _is_unbroken(tx: Transaction, last: int, day: int) -> bool:
    """Says whether a streak that stood on the `last` day lives on to `day`. Both are ordinals."""
    closed = {each.toordinal() for each in maintenance.closed_days(tx)}
    return all(missed in closed for missed in range(last + 1, day))


def figures(tx: Transaction, tally: BadgeCount) -> dict[ListedBadge, int]:
    """Gives how far a player now is with each badge that counts something."""
    today = tx.today.toordinal()
    streaks = (days for last, days in tally.days_running.values() if _is_unbroken(tx, last, today))
    now = {
        "wins": sum(tally.wins.values()),
        "games": len(tally.wins),
        "wins running": max(tally.wins_running.values(), default=0),
        "days running": max(streaks, default=0),
        "days won": len(tally.days_won.get(f"{tx.today:%Y-%m}", ())),
    }
    # Until there is a figure for a game's badge, none at all has been reached.
    unbegun = {badge: 0 for badge in BADGES.values() if badge.target > 1 and not badge.at_most}
    of_the_board = {badge: now[what] for badge, what in COUNTED.items() if badge.target > 1}
    return unbegun | of_the_board | {BADGES[key]: best for key, best in tally.bests.items()}


def _of_the_game(tally: BadgeCount, row: Any, at: datetime) -> list[str]:
    badges = GAMES[row.game].badges if row.game in GAMES else ()
    wanted = {key_of(row.game, badge.key): badge for badge in badges}
    if wanted := {key: each for key, each in wanted.items() if _is_first(tally, key, at, row.id)}:
        with suppress(Refusal):  # one that cannot be replayed is for `doctor` to report
            play = _replayed(row)
            for key, badge in wanted.items():
                if badge.figure and (figure := badge.figure(play)) is not None:
                    better = min if badge.at_most else max
                    tally.bests[key] = better(figure, tally.bests.get(key, figure))
            return [key for key, badge in wanted.items() if badge.earned(play)]
    return []


def _replayed(row: Any) -> AnyPlay:
    """Replays a game without asking after each move whether it is over, which can be slow."""
    rules = GAMES[row.game].under(row.version, row.options)
    deal, moves = parse_deal(row.cards), tuple(row.moves.split())
    end = step_through(rules.start(deal), moves)[-1]
    return Play(rules, deal, moves, end, end.ending)
