"""A bulletin: one kind of sheet, for one game or several, under the board's name."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from carddoor.config.values import BulletinKind
from carddoor.domain.scores import season_list
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import printable
from carddoor.reports.sheets import Line, Sheet, gather, of_season


@dataclass(frozen=True)
class Bulletin:
    board: str
    updated: datetime  # in the board's time zone
    sheets: tuple[Sheet, ...]

    @property
    def title(self) -> str:
        return self.sheets[0].title

    @property
    def period(self) -> str:
        return self.sheets[0].period

    @property
    def stamp(self) -> str:
        return f"Updated {self.updated.day} {self.updated:%b %Y, %H:%M %Z}"


def compose(
    tx: Transaction,
    game: str | None = None,
    kind: BulletinKind = "top-ten",
    *,
    month: date | None = None,
    day: date | None = None,
    season: int | None = None,
    rows: int = 10,
    title: str = "",
) -> Bulletin:
    """`game` is as for `Settings.games_named`. A season has its own. Raises Refusal."""
    if season:
        entry = season_list.entry(tx, season, game)
        sheets = [of_season(tx, tx.settings.offered(entry.game), kind, entry, rows)]
    else:
        games = tx.settings.games_named(game)
        sheets = [gather(tx, each, kind, month=month, day=day, rows=rows) for each in games]
    return Bulletin(
        tx.settings.board_name,
        tx.now.astimezone(tx.settings.zone),
        tuple(replace(sheet, title=printable(title) or sheet.title) for sheet in sheets),
    )


def medal(sheet: Sheet, line: Line) -> int:
    """1, 2 or 3 for a line that earns one, else 0. Among champions, the best day has the gold."""
    standing = line.standing
    if not standing.points or standing.made_up:
        return 0
    if sheet.kind == "champions":
        return int(share(sheet, line) == 1)
    ahead = sum(points > standing.points for points in sheet.best_points)
    return ahead + 1 if ahead < 3 else 0


def share(sheet: Sheet, line: Line) -> float:
    """The line's points as a part of the best on the sheet: the length of its bar."""
    return line.standing.points / max(1, sheet.most_points)
