"""This is the sheet of duel ratings, which players call the ladder."""

from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.duels import ratings
from carddoor.plaintext import plural
from carddoor.reports.highlights import best
from carddoor.reports.sheet import (
    PLAYER,
    RANK,
    TALLY,
    Column,
    Sheet,
    SheetKind,
    SheetLine,
    SheetRequest,
    Tab,
    line_of,
    tally,
)
from carddoor.store.schema import Mode


def _gather(asked: SheetRequest, tx: Transaction) -> Sheet:
    table, own = ratings.top(tx, asked.game.key, asked.rows, asked.viewer_id)
    shown, is_rated = table[: asked.rows], KIND.suits(asked.game)
    marked = any(row and row.provisional for row in (*shown, own))

    def line(row: Standing) -> SheetLine:
        return line_of(row, *["?" * row.provisional] * marked, *tally(row))

    return Sheet(
        asked,
        "Duel ratings",
        "The ladder",
        (best("Top rating", table, over=not is_rated),),
        (RANK, PLAYER, Column("Rating"), *[Column("", "left")] * marked, *TALLY),
        tuple(map(line, shown)),
        line(own) if own else None,
        "No rated duel yet. Be the first." if is_rated else "This game is not rated.",
        f"? Provisional: under {ratings.PROVISIONAL} duels, or none in {ratings.IDLE.days} days."
        * marked,
        facts=_facts,
        extras=ratings.public,
    )


def _facts(row: Standing) -> list[str]:
    played = plural(row.played, "duel")
    return [f"rated {row.points:,}", "provisional" * row.provisional, played, f"{row.won:,} won"]


_TAB = Tab(8, "Duels", "u", "duel ratings")
KIND: SheetKind = SheetKind(
    "ratings", _gather, _TAB, mode=Mode.DUEL, suits=lambda game: game.duels == "rated"
)
