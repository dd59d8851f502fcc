"""Shows a month's calendar, from which a day is picked."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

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
        return await _MissedCalendar(display, title, missed, banner).show()
    rows = [Row("", day_name(day), _word(missed, day), day) for day in reversed(missed.days)]
    page = ListPage[date](display, rows, title, [missed.offer])
    page.title = title
    return await page.show()


def _word(missed: MissedDays, day: date) -> str:
    if not (mark := missed.marks.get(day)):
        return ""
    return "open" if mark is DayMark.MISSED and day < missed.joined_on else mark.value


class DayCell(NamedTuple):
    word: str = ""
    is_lit: bool = False
    stands_out: bool = False  # Its word is written in the accent.
    stars: int = 0  # So many signs follow its number.
    is_boxed: bool = False  # With 16 colours, only such a day has a ground of its own.


class Calendar(Page[date | None]):
    """Any day from the earliest up to today can be picked."""

    earliest = date(2000, 1, 1)
    banner: tuple[Cells, ...] = ()
    back_keys = ("escape", "x", "q")
    hints = (Hint("←↑↓→", "move"), Hint("0-9", "go to a day"), Hint("Enter", "pick"), BACK)

    def __init__(self, display: Display, title: str, day: date, words: str) -> None:
        super().__init__(display)
        self.title, self.day, self._words, self._today = title, day, words, self.session.today
        self._digit = 0  # the one just typed, which may be the tens

    def caption(self) -> str:
        return month_name(self.day)

    def cell(self, day: date) -> DayCell:
        return DayCell("today" * (day == self._today), is_boxed=day <= self._today)

    def check(self, day: date) -> None:
        """Raises Refusal if this day may not be picked."""

    def ground(self, look: Look) -> Pens:
        return look.night

    def _is_pictured(self, look: Look) -> bool:
        return bool(self.banner) and not look.compact and look.page.bottom >= BANNER_ROWS + 14

    def heading(self, look: Look) -> Iterable[Patch]:
        return () if self._is_pictured(look) else super().heading(look)

    def notes(self) -> tuple[Note, ...]:
        return (self.note or Note(self._words),)

    def body(self, look: Look) -> Iterable[Patch]:
        page, above = look.page, (BANNER_ROWS - 1) * self._is_pictured(look)
        step, pitch = min(18, (page.columns - 4) // 7), min(5, (page.rows - above - 2) // 6)
        left, top, _, _ = page.centred(7 * step - 1, above + 2 + 6 * max(2, pitch))
        if above:
            yield from art.drawn(look, self.banner, top - 1)
        top += above
        month = month_of(self.day)
        yield label(0, top, self.caption(), look.night.accent, look.columns, "centre")
        for column, name in enumerate(_WEEKDAYS):
            yield label(left + column * step, top + 1, f" {name}", look.night.muted)
        for index, day in enumerate(days_from(month, month_after(month)), month.weekday()):
            x, y = left + index % 7 * step, top + 2 + index // 7 * max(2, pitch)
            word, is_lit, stands_out, stars, is_boxed = self.cell(day)
            pens = look.felt if is_lit else look.dark
            if pens.paper == look.night.paper:  # with 16 colours there is no near-black
                pens = look.bar if is_boxed else look.night
            pens = look.gold if day == self.day else pens
            number = pens.text if day <= self._today else pens.rule
            note = pens.accent if stands_out else pens.muted
            word = _BRIEF.get(word, word) if look.compact else word
            signs = ("♦" if look.cards.pips else "*") * min(stars, max(1, step - 6))
            first = cells(f" {day.day:<{2 + (step > 6)}}", number) + cells(signs, pens.accent)
            lines = (first, *[""] * (pitch - 3), cells(f" {word}", note))
            for down, line in enumerate(lines):
                yield strip(x, y + down, pad(line, step - 1, pens.text), day.isoformat())

    def go_to(self, day: date) -> None:
        self.day = max(self.earliest, min(day, self._today))

    def scroll(self, by: int) -> None:
        self.go_to(self.day + 7 * by * DAY)

    @on(*_STEPS)
    def _step(self, key: KeyPress) -> None:
        self.go_to(self.day + _STEPS[Keys(key.key)] * DAY)
        self._digit = 0

    @on(*"0123456789")
    def _number(self, key: KeyPress) -> None:
        month, digit = month_of(self.day), int(key.data)
        number = self._digit * 10 + digit
        if month_of(month + (number - 1) * DAY) != month:
            number = digit
        self._digit = digit if number == digit else 0
        if number:
            self.go_to(month.replace(day=number))

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        """The first click marks a day and the second picks it, since picking spends it."""
        if (day := date.fromisoformat(key.data)) == self.day:
            self._pick(key)
        self.go_to(day)

    @on("enter", " ")
    def _pick(self, key: KeyPress) -> None:
        self.check(self.day)
        self.close(self.day)


class _MissedCalendar(Calendar):
    def __init__(
        self, display: Display, title: str, missed: MissedDays, banner: tuple[Cells, ...]
    ) -> None:
        super().__init__(display, title, missed.days[-1], missed.offer)
        self._missed, self.banner, self.earliest = missed, banner, month_of(self.session.today)

    def cell(self, day: date) -> DayCell:
        mark = self._missed.marks.get(day)
        word = super().cell(day).word or _word(self._missed, day)
        is_played = mark in (DayMark.PLAYED, DayMark.MADE_UP)
        return DayCell(
            word, is_played, mark is DayMark.MISSED, 0, day <= self._today and not is_played
        )

    def check(self, day: date) -> None:
        if self._missed.marks.get(day) is not DayMark.MISSED:
            raise Refusal("That day cannot be made up.")
