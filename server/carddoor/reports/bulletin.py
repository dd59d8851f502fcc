"""A bulletin is one kind of sheet, for one game or several, under the board's name."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from carddoor.config.values import BulletinKind
from carddoor.domain.accounts import boards
from carddoor.domain.scores import season_list
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.reports.sheet import Sheet, SheetLine
from carddoor.reports.sheets import gather, kinds
from carddoor.reports.wording import day_name, month_name


@dataclass(frozen=True)
class Bulletin:
    board: str
    updated: datetime  # It is in the board's time zone.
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
    contest: int | None = None,
    shows_unlisted: bool = False,
    rows: int = 10,
    title: str = "",
    board: str | None = None,
) -> Bulletin:
    """Gathers the sheets of the games that `game` names, or of the season's. Raises Refusal."""
    member = boards.require(tx, board) if board else None
    if member and kinds()[kind].of_boards:
        raise Refusal(f"The {kind} is of all the boards, and cannot be narrowed to one.")
    listed = season_list.entry(tx, season, game) if season else None
    games = [tx.settings.offered(listed.game)] if listed else tx.settings.games_named(game)
    if (find := kinds()[kind].subject) and (subject := find(tx, game, contest, shows_unlisted)):
        games, contest = [subject[0]], subject[1]
    sheets = [
        gather(
            tx,
            each,
            kind,
            month=month,
            day=day,
            season=listed,
            contest=contest,
            rows=rows,
            board=member,
        )
        for each in list(filter(kinds()[kind].suits, games)) or games
    ]
    return Bulletin(
        tx.settings.board_name,
        tx.now.astimezone(tx.settings.zone),
        tuple(replace(sheet, title=printable(title) or sheet.title) for sheet in sheets),
    )


def check_begun(tx: Transaction, month: date | None, day: date | None) -> None:
    if (start := day or month) and start > tx.today:
        period = day_name(start) if day else month_name(start)
        raise Refusal(f"{period} has not begun. Today is {tx.today} on this board.")


def medal(sheet: Sheet, line: SheetLine) -> int:
    """Gives 1, 2 or 3 for a line that earns a medal, or else 0. In a diary only gold is given."""
    standing = line.standing
    if not standing.points or standing.made_up:
        return 0
    if sheet.is_diary:
        return int(share(sheet, line) == 1)
    ahead = sum(merit > standing.merit for merit in sheet.best_merits)
    return ahead + 1 if ahead < 3 else 0


def share(sheet: Sheet, line: SheetLine) -> float:
    """Gives the length of the line's bar, as a part of the longest on the sheet."""
    return line.standing.points / max(1, sheet.most_points)
