"""This is the sheet of one day's daily deal."""

from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.plaintext import plural
from carddoor.reports.highlights import ENOUGH_TO_SEE_A_TIE, Highlight, best, nobody
from carddoor.reports.sheet import (
    PLAYER,
    POINTS,
    RANK,
    WON,
    Column,
    Sheet,
    SheetKind,
    SheetLine,
    SheetRequest,
    Tab,
    line_of,
)
from carddoor.sdk import words
from carddoor.store.schema import Mode


def _gather(asked: SheetRequest, tx: Transaction) -> Sheet:
    game, day, over = asked.game, asked.when, asked.is_over
    table = daily.table(tx, game.key, day, max(asked.rows, ENOUGH_TO_SEE_A_TIE))
    shown = table[: asked.rows]
    outsider = asked.outsider(shown)
    own = daily.own_line(tx, game.key, day, outsider) if outsider else None
    listed = [row.account_id for row in (*shown, own) if row]
    streaks = {player: daily.streak(tx, player, game.key, day) for player in listed}
    players, wins = daily.turnout(tx, game.key, day)
    turnout = f"{plural(players, 'player')}, {plural(wins, 'win')}" if table else nobody(over)
    tie_break = [Column(game.tie_break_label)] * any(row.tie_break for row in table)

    def line(row: Standing) -> SheetLine:
        parted_by = [f"{abs(row.tie_break):,}" if row.won or row.tie_break else ""] * len(tie_break)
        return line_of(row, *parted_by, "yes" if row.won else "no", f"{streaks[row.account_id]:,}")

    def facts(row: Standing) -> list[str]:
        streak = streaks[row.account_id]
        return [
            words.points(row.points),
            "won" if row.won else "",
            f"{game.tie_break_label.lower()} {abs(row.tie_break):,}" if row.tie_break else "",
            f"{streak:,} days running" if streak > 1 else "",
        ]

    return Sheet(
        asked,
        "Daily deal",
        asked.period,
        (best("Best score", table, dated=False, over=over), Highlight("Finished", turnout, None)),
        (RANK, PLAYER, POINTS, *tie_break, WON, Column("Streak")),
        tuple(map(line, shown)),
        line(own) if own else None,
        "Nobody played." if over else "Nobody has finished today's deal yet.",
        "Streak: daily deals played on days in a row." if table else "",
        facts=facts,
        extras=lambda row: {"streak": streaks[row.account_id], "tie_break": row.tie_break},
    )


_TAB = Tab(5, "Daily deal", "e", "a day's daily deal")
KIND = SheetKind("daily-deal", _gather, _TAB, "day", mode=Mode.DAILY)
