"""The full screen shows a month of daily deals as a calendar, and makes an occasion of a win."""

from collections.abc import Iterator
from datetime import date

from carddoor.app import remarks
from carddoor.domain.clock import month_of
from carddoor.features.daily.habit import DailyMonth, DailyResult
from carddoor.games.catalog import title_of
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets, words
from carddoor.sdk.look import Area, Look
from carddoor.sdk.widgets import BACK, Hint, Note, figure
from carddoor.terminal.cells import Patch, label
from carddoor.ui.screen.calendar import Calendar, DayCell
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts import victory

_TITLE = "Daily deal won"
_LETTER_ROWS = 6
_WIDE = 64  # From so many columns, the leaders stand beside the figures.


class DailyCalendar(Calendar):
    """It closes with the day that is picked, or with one of another month to turn to."""

    hints = (Hint("←↑↓→", "move"), Hint("0-9", "go to a day"), Hint("Enter", "its deals"), BACK)

    def __init__(self, display: Display, month: DailyMonth, day: date) -> None:
        super().__init__(display, "Daily deals", day, "")
        self._month, self.earliest = month, month_of(month.joined_on)

    def caption(self) -> str:
        return f"{super().caption()} · {self._month.standing}"

    def cell(self, day: date) -> DayCell:
        mark = self._month.mark(day)
        return DayCell(
            mark or super().cell(day).word,
            mark == "won",
            False,
            self._month.wins(day),
            day in self._month.days,
        )

    def notes(self) -> tuple[Note, ...]:
        month, day = self._month, self.day
        attempts = month.days.get(day, {})
        won = [title_of(game) for game, each in attempts.items() if each.is_won]
        rest = [title_of(game) for game, each in attempts.items() if not each.is_won]
        deeds = [
            f"{verb} {words.series(games)}"
            for verb, games in (("won", won), ("played", rest))
            if games
        ]
        idle = "still to play" if day == month.today else "Enter plays it as practice"
        told = f"{remarks.short_date(day)}: {'; '.join(deeds) or idle}."
        prospect = [Note(f"Win on {month.prospect}.", "aside")]
        return self.note or Note(shorten(told, self.display.look.columns - 2)), *prospect * bool(
            month.prospect
        )

    def go_to(self, day: date) -> None:
        super().go_to(day)
        if month_of(self.day) != self._month.first:
            self.close(self.day)


def celebration(
    look: Look, result: DailyResult, own_id: int | None, shared: list[str]
) -> Iterator[Patch]:
    """Draws the player's place, the leaders and the lines to share, under the big letters."""
    pens, table = look.dark, look.area
    columns = min(_WIDE, table.columns - (2 if look.compact else 6))
    is_wide = columns == _WIDE
    figures = list(result.figures())
    leaders = result.leaders if result.turnout.players > 1 else []
    share = [row for line in shared for row in widgets.wrapped(line, columns)]
    if not is_wide:
        leaders = leaders[: max(0, table.rows - 2 - (not look.compact) - len(figures) - len(share))]
    upper = max(len(figures), len(leaders) + 1) if is_wide else len(figures) + len(leaders)
    rows = upper + len(share) + 2 + (not look.compact)
    above = _LETTER_ROWS * (rows + _LETTER_ROWS <= table.rows)
    margin = 1 if look.compact else 2
    x, y, _, _ = table.centred(columns + 2 * margin, rows + above)
    yield widgets.blank(
        table if look.side else table._replace(columns=look.size.columns), look.felt
    )
    if above:
        yield victory.letters(look, Area(table.x, y, table.columns, above))
    board = Area(x, y + above, columns + 2 * margin, rows)
    if look.compact:
        yield widgets.blank(board, pens)
        yield label(x, board.y, _TITLE, pens.accent, board.columns, "centre")
    else:
        yield widgets.panel(board, _TITLE, pens)
    x, y = x + margin, board.y + 1
    left = 36 if is_wide and leaders else columns
    for down, (name, value) in enumerate(figures):
        yield figure(x, y + down, left, name, value, pens, not down)
    beside, below = (left + 4, 1) if is_wide else (0, len(figures))
    if is_wide and leaders:
        yield label(x + beside, y, "Best so far", pens.muted)
    for down, row in enumerate(leaders, below):
        name = f"{row.rank} {shorten(row.user, columns - beside - 10)}"
        is_own = row.account_id == own_id
        yield figure(x + beside, y + down, columns - beside, name, row.points, pens, is_own)
    yield label(x, y + upper, "─ C shares this ".ljust(columns, "─"), pens.rule)
    for down, line in enumerate(share, upper + 1):
        yield label(x, y + down, line, pens.text)
