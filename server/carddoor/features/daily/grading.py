"""Each week's daily deals run from easy on Monday to hard on Sunday.

Grading is slow, so it is done days ahead. A day with no graded deal is dealt as it comes.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random
from statistics import fmean
from time import thread_time
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from carddoor.domain.clock import DAY, days_from
from carddoor.domain.transaction import Transaction
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.sdk import AnySpec, Options
from carddoor.store.schema import GradedDeal

WEEK = timedelta(weeks=1)


class Ease(NamedTuple):
    """Points part the deals that the house never wins, as in Back-house it seldom does."""

    wins: float  # This and the points are averages.
    points: float
    deal: Deal


def can_be_graded(game: AnySpec) -> bool:
    return "novice" in game.house


def ease(
    key: str, version: int, options: Options, deal: Deal, trials: int, seconds: float
) -> Ease | None:
    """Finds how the novice house player does in so many games, or as many as there is time for.

    It gives None if the deal cannot be won. This runs in another process.
    """
    game = GAMES[key].under(version, options)
    if game.winnable and not game.winnable(game.start(deal)):
        return None
    randomness, until = Random(" ".join(deal)), thread_time() + seconds
    results: list[tuple[bool, int]] = []
    while not results or (len(results) < trials and thread_time() < until):
        play = game.play(deal)
        while not play.ending:
            move = game.automatic_move(play.position) if game.automatic_move else None
            if not (move := move or game.house["novice"](play.position, game.chosen, randomness)):
                break
            play = play.after(move)
        results.append((play.ending is Ending.WON, play.position.score))
    wins, points = zip(*results, strict=True)
    return Ease(fmean(wins), fmean(points), deal)


def week_of(candidates: Sequence[Ease]) -> list[Deal]:
    """Picks a deal for each day from Monday on, which is the middle one of its seventh by ease."""
    easiest_first = sorted(candidates, reverse=True)
    return [easiest_first[(2 * day + 1) * len(candidates) // 14].deal for day in range(7)]


_FROM = select(GradedDeal).where(
    GradedDeal.game == bindparam("game"), GradedDeal.day >= bindparam("first")
)


def ready(tx: Transaction, rules: AnySpec) -> dict[date, Deal]:
    """Gives the deals to come, except any graded under other rules, which might be unwinnable."""
    return {
        row.day: parse_deal(row.cards)
        for row in tx.rows(_FROM, game=rules.key, first=tx.today)
        if (row.version, row.options) == (rules.version, dict(rules.chosen))
    }


def week_wanted(tx: Transaction, rules: AnySpec) -> date | None:
    """Gives the Monday of this week or the next, if a day of it after today has no deal."""
    monday, have = tx.today - tx.today.weekday() * DAY, ready(tx, rules)
    wanting = (day for day in days_from(tx.today + DAY, monday + 2 * WEEK) if day not in have)
    return next((day - day.weekday() * DAY for day in wanting), None)


def keep(tx: Transaction, rules: AnySpec, monday: date, deals: Sequence[Deal]) -> None:
    """Nothing changes if another process has been quicker."""
    if week_wanted(tx, rules) != monday:
        return
    days = [day for day in days_from(monday, monday + WEEK) if day > tx.today]
    stale = (GradedDeal.day < tx.today) | GradedDeal.day.in_(days)
    tx.run(delete(GradedDeal).where(GradedDeal.game == rules.key, stale))
    terms = {"game": rules.key, "version": rules.version, "options": dict(rules.chosen)}
    for day in days:
        tx.insert(GradedDeal, day=day, cards=" ".join(deals[day.weekday()]), **terms)
