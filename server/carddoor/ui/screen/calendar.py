"""A month calendar, for picking a missed day or a day's scores."""

from collections.abc import Iterable
from datetime import date

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.requests import MissedDays
from carddoor.domain.clock import DAY, days_from, month_after, month_of
from carddoor.domain.play.allowances import DayMark
from carddoor.errors import Refusal
from carddoor.reports.wording import day_name, month_name
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import BACK, Hint, Note, strip
from carddoor.terminal.cells import Cells, Patch, cells, label, pad
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import on
from carddoor.ui.screen import art
from carddoor.ui.screen.choices import ListPage, Row
from carddoor.ui.screen.page import Display, Page

BANNER_ROWS = 6  # taller art is shown by itself first

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_STEPS = {
    Keys.Left: -1,
    Keys.Right: 1,
    Keys.Up: -7,
    Keys.Down: 7,
    Keys.PageUp: -28,
    Keys.PageDown: 28,
}
_BRIEF = {"played": "done", "made up": "made", "missed": "miss", "today": "now", "open": "open"}


async def pick_missed_day(display: Display, missed: MissedDays) -> date | None:
    title = "Make-up days"
    if display.session.settings.theme.show_calendar:
        banner = await art.banner(display, "CALENDAR", BANNER_ROWS, title)
        return await Calendar(display, title, missed.days[-1], missed.offer, missed, banner).show()
    rows = [Row("", day_name(day), _word(missed, day), day) for day in reversed(missed.days)]
    page = ListPage[date](display, rows, title, [missed.offer])
    page.title = title
    return await page.show()


def _word(missed: MissedDays | None, day: date) -> str:
    if not (missed and (mark := missed.marks.get(day))):
        return ""
    return "open" if mark is DayMark.MISSED and day < missed.joined_on else mark.value


class Calendar(Page[date | None]):
    """With marks, only a missed day of this month can be picked. Without, any day up to today."""

    hints = (Hint("←↑↓→", "move"), Hint("0-9", "go to a day"), Hint("Enter", "pick"), BACK)

    def __init__(
        self,
        display: Display,
        title: str,
        day: date,
        words: str,
        missed: MissedDays | None = None,
        banner: tuple[Cells, ...] = (),
    ) -> None:
        super().__init__(display)
        self.title, self._day, self._words = title, day, words
        self._missed, self._banner, self._today = missed, banner, self.session.today
        self._marks = missed.marks if missed else None
        self._digit = 0  # the one just typed, which may be the tens

    def ground(self, look: Look) -> Pens:
        return look.night

    def _is_pictured(self, look: Look) -> bool:
        return bool(self._banner) and not look.compact and look.page.bottom >= BANNER_ROWS + 14

    def heading(self, look: Look) -> Iterable[Patch]:
        return () if self._is_pictured(look) else super().heading(look)

    def notes(self) -> tuple[Note, ...]:
        return (self.note or Note(self._words),)

    def body(self, look: Look) -> Iterable[Patch]:
        page, above = look.page, (BANNER_ROWS - 1) * self._is_pictured(look)
        step, pitch = min(18, (page.columns - 4) // 7), min(5, (page.rows - above - 2) // 6)
        left, top, _, _ = page.centred(7 * step - 1, above + 2 + 6 * max(2, pitch))
        if above:
            yield from art.drawn(look, self._banner, top - 1)
        top += above
        month = month_of(self._day)
        yield label(0, top, month_name(month), look.night.accent, look.columns, "centre")
        for column, name in enumerate(_WEEKDAYS):
            yield label(left + column * step, top + 1, f" {name}", look.night.muted)
        for index, day in enumerate(days_from(month, month_after(month)), month.weekday()):
            x, y = left + index % 7 * step, top + 2 + index // 7 * max(2, pitch)
            mark = (self._marks or {}).get(day)
            word = "today" if day == self._today else _word(self._missed, day)
            pens = look.felt if mark in (DayMark.PLAYED, DayMark.MADE_UP) else look.dark
            if pens.paper == look.night.paper:  # with 16 colours there is no near-black
                pens = look.bar if day <= self._today and pens is look.dark else look.night
            pens = look.gold if day == self._day else pens
            number = pens.text if day <= self._today else pens.rule
            note = pens.accent if mark is DayMark.MISSED else pens.muted
            word = _BRIEF.get(word, "") if look.compact else word
            lines = (cells(f" {day.day}", number), *[""] * (pitch - 3), cells(f" {word}", note))
            for down, line in enumerate(lines):
                yield strip(x, y + down, pad(line, step - 1, pens.text), day.isoformat())

    def _go_to(self, day: date) -> None:
        first = month_of(self._today) if self._marks is not None else date(2000, 1, 1)
        self._day = max(first, min(day, self._today))

    @on(*_STEPS)
    def _step(self, key: KeyPress) -> None:
        self._go_to(self._day + _STEPS[Keys(key.key)] * DAY)
        self._digit = 0

    @on(*"0123456789")
    def _number(self, key: KeyPress) -> None:
        month, digit = month_of(self._day), int(key.data)
        number = self._digit * 10 + digit
        if month_of(month + (number - 1) * DAY) != month:
            number = digit
        self._digit = digit if number == digit else 0
        if number:
            self._go_to(month.replace(day=number))

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        """The first click marks a day and the second picks it, since picking spends it."""
        if (day := date.fromisoformat(key.data)) == self._day:
            self._pick(key)
        self._go_to(day)

    @on("enter", " ")
    def _pick(self, key: KeyPress) -> None:
        if self._marks is not None and self._marks.get(self._day) is not DayMark.MISSED:
            raise Refusal("That day cannot be made up.")
        self.close(self._day)

    @on("escape", "x", "q")
    def _back(self, key: KeyPress) -> None:
        self.close(None)
