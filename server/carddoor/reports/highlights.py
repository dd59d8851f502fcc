"""Highlights are the honours that stand beside a score table, such as its winner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.reports.wording import month_name, names
from carddoor.sdk import AnySpec

ENOUGH_TO_SEE_A_TIE = 3


class Highlight(NamedTuple):
    label: str
    text: str
    standing: Standing | None


def month_best(tx: Transaction, game: AnySpec, month: date) -> list[Standing]:
    table = standings.of_month(tx, game.key, month, ENOUGH_TO_SEE_A_TIE)
    return [replace(row, when=month) for row in table]


def record(tx: Transaction, game: AnySpec) -> Highlight:
    return best("All-time high", standings.all_time(tx, game.key, ENOUGH_TO_SEE_A_TIE))


def best(
    label: str, table: Sequence[Standing], *, dated: bool = True, over: bool = False
) -> Highlight:
    top = max(table, key=lambda row: row.merit, default=None)
    if not (top and (points := top.points)):
        return Highlight(label, nobody(over), None)
    level = [row for row in table if row.merit == top.merit]
    text, month = f"{points:,} by {names(row.user for row in level)}", level[0].when
    if dated and month and all(row.when == month for row in level):
        text += f", {month_name(month)}"
    return Highlight(label, text, level[0])


def nobody(over: bool) -> str:
    return "nobody" if over else "nobody yet"


def most_days(champions: Sequence[Standing], over: bool) -> Highlight:
    if not champions:
        return Highlight("Most days", nobody(over), None)
    days = Counter(row.account_id for row in champions)
    most = max(days.values())
    level = [row for row in champions if days[row.account_id] == most]
    return Highlight("Most days", f"{most} by {names(row.user for row in level)}", level[0])
