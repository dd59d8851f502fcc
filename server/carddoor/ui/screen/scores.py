"""Shows the score tables under one row of tabs."""

from collections.abc import Iterable
from typing import Literal

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app import remarks
from carddoor.app.flows.scores import tabs
from carddoor.app.requests import CardOf, ScoreQuery, ScoreRow, ScoreTable, TableKind
from carddoor.domain.clock import DAY, month_of
from carddoor.plaintext import width
from carddoor.reports import columns
from carddoor.reports.sheet import Sheet, SheetLine
from carddoor.sdk import widgets
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import BACK, Area, Hint, Note, figure, strip
from carddoor.terminal.cells import Patch, cells, label, pad
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import on
from carddoor.ui.screen.calendar import Calendar
from carddoor.ui.screen.choices import CURSOR_KEYS, Cursor
from carddoor.ui.screen.page import Page

_TAB_STEPS: dict[str, int] = {Keys.Tab: 1, Keys.BackTab: -1}


class ScoresPage(Page[ScoreQuery | ScoreRow | CardOf | Literal["calendar"] | None]):
    _found: ScoreTable
    _wanted: ScoreQuery
    back_keys = ("escape", "x", "q", "v", "s")

    async def present(self, table: ScoreTable) -> ScoreQuery | ScoreRow | CardOf | None:
        if table is not getattr(self, "_found", None):
            self._found, self._wanted, self._cursor = table, table.query, Cursor()
        while isinstance(wish := await self.show(), str):
            words = "Pick a day to see its scores."
            if day := await Calendar(self.display, "Scores", self._wanted.day, words).show():
                return self._wanted._replace(day=day)
        return wish

    def _turn_to(self, kind: TableKind) -> None:
        self.close(self._wanted._replace(kind=kind, day=self.session.today))

    @property
    def _period(self) -> str | None:
        return self._found.sheet.kind.period if self._found.sheet else None

    @property
    def _tab(self) -> str:
        kind, board = self._wanted.kind, self._wanted.board
        name = tabs()[kind].label if kind in tabs() else kind.title()
        return f"{name} [{board.tag}]" if board else name

    def heading(self, look: Look) -> Iterable[Patch]:
        game, sheet = self._wanted.game, self._found.sheet
        if look.compact:
            period = ""
            if sheet and (when := sheet.when):
                period = f"{when:%b %Y}" if self._period == "month" else remarks.short_date(when)
            return widgets.title_bar(look, f"{game.title} · {self._tab}", period, "")
        return widgets.title_bar(look, f"{game.title} scores".upper(), "", self.whereabouts())

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        sheet, period = self._found.sheet, self._period
        of_boards = sheet and sheet.kind.of_boards
        hints = [Hint("Tab", "table"), Hint("G", "game")]
        hints += [Hint(letter.upper(), turn.hint) for letter, turn in self._found.turns.items()]
        if period:
            hints.append(Hint("←→", period))
        if period == "day":
            hints.append(Hint("C", "calendar"))
        if sheet and sheet.lines:
            hints.append(Hint("↑↓ Enter", "players" if of_boards else "replays"))
        if not of_boards:
            hints.append(Hint("K", "card"))
        if self._found.turns and period == "day" and look.columns < 100:
            hints = [hint._replace(name=hint.name.removeprefix("↑↓ ")) for hint in hints[1:]]
        return widgets.key_bar(look, (*hints, BACK))

    def notes(self) -> tuple[Note, ...]:
        footnote = self._found.sheet and self._found.sheet.footnote
        return super().notes() or ((Note(footnote),) if footnote else ())

    def body(self, look: Look) -> Iterable[Patch]:
        sheet = self._found.sheet
        board, area = widgets.board(
            look,
            f"{sheet.title} · {sheet.period}" if sheet else "Your statistics",
            100,
            min(look.page.rows - 2, max(18, len(sheet.lines) + 8 if sheet else 0)),
        )
        yield board
        if not look.compact:
            x = area.x - 1
            has_room = sum(len(each.label) + 4 for each in tabs().values()) <= area.columns + 2
            for number, (tab, (_, name, *_)) in enumerate(tabs().items(), 1):
                pens = look.gold if tab == self._wanted.kind else look.dark
                lead = f" {number} " if has_room or pens is look.gold else " "
                yield strip(x, area.y, cells(lead, pens.accent) + cells(f"{name} ", pens.text), tab)
                x += len(lead + name) + 1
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

        def drawn(at: int, line: SheetLine, index: int | None) -> Patch:
            is_own = line.standing.account_id == self.session.account_id
            ink = (
                (look.felt if look.cards.deep else look.bar).text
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
        pitch = 2 if look.compact and look.page.rows >= 28 else 1  # room for a finger
        shown = self._cursor.window(len(sheet.lines), (last - y - bool(sheet.own)) // pitch)
        for down, index in enumerate(shown, 1):
            yield drawn(y + down * pitch, sheet.lines[index], index)
        if shown.stop < len(sheet.lines):
            yield label(x + area.columns, y + len(shown) * pitch, "↓", pens.accent)
        if sheet.own:
            yield drawn(last, sheet.own, None)

    @on(*_TAB_STEPS, *"123456789")
    def _switch_table(self, key: KeyPress) -> None:
        order = list(tabs())
        if key.key in _TAB_STEPS:
            at = order.index(self._wanted.kind) if self._wanted.kind in order else -1
            self._turn_to(order[(at + _TAB_STEPS[key.key]) % len(order)])
        elif int(key.data) <= len(order):
            self._turn_to(order[int(key.data) - 1])
        else:
            self.unknown_key(key)

    @on("g")
    def _switch_game(self, key: KeyPress) -> None:
        games = self.session.settings.games_named("all")
        after = [at + 1 for at, game in enumerate(games) if game.key == self._wanted.game.key]
        self.close(self._wanted._replace(game=games[sum(after) % len(games)]))

    @on("b", "o")
    def _turn(self, key: KeyPress) -> None:
        if turn := self._found.turns.get(key.data.lower()):
            self.close(turn.query)

    @on("left", "right")
    def _switch_period(self, key: KeyPress) -> None:
        wanted, step, today = self._wanted, 1 if key.key is Keys.Right else -1, self.session.today
        if self._period == "day":
            self.close(wanted._replace(day=min(wanted.day + step * DAY, today)))
        elif self._period == "month":
            months, shown = [month_of(today), *self._found.past_months], month_of(wanted.day)
            if onward := [month for month in months[::-step] if (month - shown).days * step > 0]:
                self.close(wanted._replace(day=onward[0]))
            else:
                self.refuse(
                    "There is no earlier month." if step < 0 else "This is the present month."
                )
        else:
            self.refuse("This table has no earlier or later one.")

    @on("c")
    def _pick_day(self, key: KeyPress) -> None:
        if self._period == "day":
            self.close("calendar")
        else:
            self.refuse("Only the tables of one day have a calendar.")

    def scroll(self, by: int) -> None:
        self._cursor.scroll(by)

    @on(*CURSOR_KEYS)
    def _step(self, key: KeyPress) -> None:
        self._cursor.step(key, len(self._found.sheet.lines) if self._found.sheet else 0)

    @on(CLICK)
    def _click(self, key: KeyPress) -> None:
        if key.data.isdigit():
            self._cursor.at = int(key.data)
            self._open(key)
        else:
            self._turn_to(next(kind for kind in tabs() if kind == key.data))

    @on("enter", " ")
    def _open(self, key: KeyPress) -> None:
        sheet, at = self._found.sheet, self._cursor.at
        is_chosen = sheet and at is not None and at < len(sheet.lines)
        self.close(ScoreRow(sheet, sheet.lines[at or 0].standing) if sheet and is_chosen else None)

    @on("k")
    def _card(self, key: KeyPress) -> None:
        """Asks for the card of the player on the chosen line, or else for the caller's own."""
        sheet, at = self._found.sheet, self._cursor.at
        if sheet and not sheet.kind.of_boards and at is not None and at < len(sheet.lines):
            self.close(CardOf(sheet.lines[at].standing.account_id))
        elif self.session.player:
            self.close(CardOf(self.session.account_id))
        else:
            self.refuse("Pick a player with ↑↓, and K shows their card.")
