"""The score screens: six tables under one row of tabs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, TypeAlias

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app import remarks
from carddoor.config.values import BulletinKind
from carddoor.domain.clock import DAY, month_after, month_of
from carddoor.domain.scores import seasons, statistics
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.plaintext import width
from carddoor.reports import columns, sheets
from carddoor.reports.sheets import BY_DAY, BY_MONTH, Line, Sheet
from carddoor.sdk import AnySpec, widgets
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import BACK, Area, Hint, Note, figure, strip
from carddoor.terminal.cells import Patch, cells, label, pad
from carddoor.terminal.keys import CLICK
from carddoor.terminal.screen import on
from carddoor.ui.screen.calendar import Calendar
from carddoor.ui.screen.choices import CURSOR_KEYS, Cursor
from carddoor.ui.screen.games_list import show_games
from carddoor.ui.screen.page import Page, Room
from carddoor.ui.screen.replay import Retry

Tab: TypeAlias = BulletinKind | Literal["own"]

TABS: dict[Tab, str] = {
    "top-ten": "Top ten",
    "daily": "By day",
    "champions": "Champions",
    "all-time": "All-time",
    "daily-deal": "Daily deal",
    "own": "You",
}
_ROWS_OF_A_DAY = 50


@dataclass(frozen=True)
class _Wanted:
    game: AnySpec
    tab: Tab
    day: date  # or any day of the month


@dataclass(frozen=True)
class _Found:
    sheet: Sheet | None
    figures: list[tuple[str, str]]
    months: list[date]  # those with a table, oldest first


def _find(tx: Transaction, wanted: _Wanted, viewer_id: int | None) -> _Found:
    game, day = wanted.game, wanted.day
    months = [*reversed(seasons.past_months(tx, game.key)), month_of(tx.today)]
    if wanted.tab == "own":
        own = statistics.of_player(tx, viewer_id, game.key) if viewer_id else None
        return _Found(None, remarks.statistics(game, own) if own else [], months)
    rows = _ROWS_OF_A_DAY if wanted.tab == "daily" else 10
    sheet = sheets.gather(tx, game, wanted.tab, month=day, day=day, rows=rows, viewer_id=viewer_id)
    return _Found(sheet, [], months)


async def show_scores(room: Room, game: AnySpec, tab: Tab = "top-ten") -> Retry | None:
    wanted = _Wanted(game, tab, room.session.today)
    found = await room.session.db.read(_find, wanted, room.session.account_id)
    return await room.show(_Scores(room, wanted, found))


class _Scores(Page[Retry | None]):
    def __init__(self, room: Room, wanted: _Wanted, found: _Found) -> None:
        super().__init__(room)
        self._wanted, self._found, self._cursor = wanted, found, Cursor()

    async def _turn_to(self, wanted: _Wanted) -> None:
        self._found = await self.session.db.read(_find, wanted, self.session.account_id)
        self._wanted, self._cursor = wanted, Cursor()

    def heading(self, look: Look) -> Iterable[Patch]:
        game, sheet = self._wanted.game, self._found.sheet
        if look.compact:
            when = sheet and sheet.when
            period = (
                ""
                if not when
                else f"{when:%b %Y}"
                if sheet and sheet.kind in BY_MONTH
                else remarks.short_date(when)
            )
            return (
                widgets.title_bar(look, f"{game.title} · {TABS[self._wanted.tab]}", period, ""),
            )
        return (widgets.title_bar(look, f"{game.title} scores".upper(), "", self.whereabouts()),)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        tab = self._wanted.tab
        hints = [Hint("Tab", "table"), Hint("G", "game")]
        if tab in BY_MONTH or tab in BY_DAY:
            hints.append(Hint("←→", "month" if tab in BY_MONTH else "day"))
        if tab in BY_DAY:
            hints.append(Hint("C", "calendar"))
        if self._found.sheet and self._found.sheet.lines:
            hints.append(Hint("↑↓ Enter", "replays"))
        return widgets.key_bar(look, (*hints, BACK))

    def notes(self) -> tuple[Note, ...]:
        footnote = self._found.sheet and self._found.sheet.footnote
        return super().notes() or ((Note(footnote),) if footnote else ())

    def body(self, look: Look) -> Iterable[Patch]:
        sheet = self._found.sheet
        board, area = widgets.board(
            look, f"{sheet.title} · {sheet.period}" if sheet else "Your statistics", 70, 18
        )
        yield board
        if not look.compact:
            x = area.x - 1
            for number, (tab, name) in enumerate(TABS.items(), 1):
                pens = look.gold if tab == self._wanted.tab else look.dark
                yield strip(
                    x, area.y, cells(f" {number} ", pens.accent) + cells(f"{name} ", pens.text), tab
                )
                x += len(name) + 4
            area = Area(area.x, area.y + 2, area.columns, area.rows - 2)
        if sheet:
            yield from self._sheet(
                look, area, columns.without_extras(sheet) if look.compact else sheet
            )
        elif not self._found.figures:
            yield label(
                area.x,
                area.y + 4,
                "Join to have statistics.",
                look.dark.muted,
                area.columns,
                "centre",
            )
        for y, (name, value) in enumerate(self._found.figures, area.y + 1):
            yield figure(area.x + (area.columns - 44) // 2, y, 44, name, value, look.dark)

    def _sheet(self, look: Look, area: Area, sheet: Sheet) -> Iterable[Patch]:
        pens, x, y = look.dark, area.x, area.y
        for name, text, _ in sheet.highlights:
            caption = f" {name:<15}"[look.compact :]
            room = area.columns - len(caption)
            if width(text) > room:
                text = columns.shorten(text.rpartition(", ")[0] or text, room)  # the date can go
            run = cells(caption, pens.muted) + cells(text, pens.accent)
            yield strip(x, y, pad(run, area.columns, pens.text))
            y += 1
        y += not look.compact
        if not sheet.lines:
            for row, words in enumerate(widgets.wrapped(sheet.empty, area.columns), y + 4):
                yield label(x, row, words, pens.muted, area.columns, "centre")
            return
        sizes = columns.widths(sheet, area.columns - 2, 2, stretch=True)

        def text_of(row: tuple[str, ...]) -> str:
            return f" {'  '.join(columns.fitted(sheet, row, sizes))} "

        def drawn(at: int, line: Line, index: int | None) -> Patch:
            is_own = line.standing.account_id == self.session.account_id
            ink = (
                (look.felt if look.deep else look.bar).text
                if is_own
                else pens.accent
                if line.cells[0] == "1"
                else pens.text
            )
            ink = look.gold.text if index is not None and index == self._cursor.at else ink
            return strip(
                x, at, cells(text_of(line.cells), ink), "" if index is None else str(index)
            )

        yield label(x, y, text_of(tuple(column.heading for column in sheet.columns)), pens.muted)
        last = area.y + area.rows - 1
        shown = self._cursor.window(len(sheet.lines), last - y - bool(sheet.own))
        yield from (drawn(at, sheet.lines[index], index) for at, index in enumerate(shown, y + 1))
        if shown.stop < len(sheet.lines):
            yield label(x + area.columns, y + len(shown), "↓", pens.accent)
        if sheet.own:
            yield drawn(last, sheet.own, None)

    @on("tab", "s-tab", *"123456")
    async def _switch_table(self, key: KeyPress) -> None:
        tabs = list(TABS)
        index = tabs.index(self._wanted.tab) + (-1 if key.key is Keys.BackTab else 1)
        tab = tabs[int(key.data) - 1 if key.data.isdigit() else index % len(tabs)]
        await self._turn_to(_Wanted(self._wanted.game, tab, self.session.today))

    @on("g")
    async def _switch_game(self, key: KeyPress) -> None:
        games = list(GAMES.values())
        following = games[(games.index(self._wanted.game) + 1) % len(games)]
        await self._turn_to(replace(self._wanted, game=following))

    @on("left", "right")
    async def _switch_period(self, key: KeyPress) -> None:
        wanted, step = self._wanted, 1 if key.key is Keys.Right else -1
        if wanted.tab in BY_DAY:
            await self._turn_to(
                replace(wanted, day=min(wanted.day + step * DAY, self.session.today))
            )
        elif wanted.tab in BY_MONTH:
            shown = month_of(wanted.day)
            onward = [
                month for month in self._found.months[::step] if (month - shown).days * step > 0
            ]
            if not onward:
                raise Refusal(
                    "There is no earlier month." if step < 0 else "This is the present month."
                )
            await self._turn_to(replace(wanted, day=onward[0]))

    @on("c")
    async def _pick_day(self, key: KeyPress) -> None:
        if self._wanted.tab in BY_DAY:
            calendar = Calendar(
                self.room, "Scores", self._wanted.day, "Pick a day to see its scores."
            )
            if day := await self.room.show(calendar):
                await self._turn_to(replace(self._wanted, day=day))

    @on(*CURSOR_KEYS)
    def _step(self, key: KeyPress) -> None:
        self._cursor.step(key, len(self._found.sheet.lines) if self._found.sheet else 0)

    @on(CLICK)
    async def _click(self, key: KeyPress) -> None:
        for tab in TABS:
            if tab == key.data:
                return await self._turn_to(_Wanted(self._wanted.game, tab, self.session.today))
        self._cursor.at = int(key.data)
        return await self._open(key)

    @on("enter", " ")
    async def _open(self, key: KeyPress) -> None:
        sheet, at = self._found.sheet, self._cursor.at
        if sheet is None or at is None or at >= len(sheet.lines):
            return self.close(None)
        row = sheet.lines[at].standing
        first = row.when or sheet.when or self.session.today
        last = month_after(first) - DAY if sheet.kind in ("top-ten", "all-time") else first
        retry = await show_games(self.room, row.account_id, row.user, [sheet.game], (first, last))
        return self.close(retry) if retry else None

    @on("escape", "x", "q", "v", "s")
    def _back(self, key: KeyPress) -> None:
        self.close(None)
