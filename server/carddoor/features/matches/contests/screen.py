"""A contest's tables on the full screen: sentences, the caller's deals, and rows with bars."""

from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit.key_binding import KeyPress

from carddoor.features.matches.contests.remarks import DealMark, ResultRow, ResultTable
from carddoor.features.matches.screen import ChoicePage, Choices
from carddoor.plaintext import fit, printable, width
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Area, Look
from carddoor.sdk.widgets import Hint
from carddoor.terminal.cells import Patch, Pen, cells, label
from carddoor.terminal.screen import on
from carddoor.ui.screen.page import Display

_SCROLLS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -999, "end": 999}
_DEAL_ROWS, _FEWEST_ROWS = 3, 4


class ContestPage(ChoicePage):
    title = "contest"

    def __init__(
        self, display: Display, table: Callable[[], ResultTable], choices: Choices
    ) -> None:
        super().__init__(display, choices)
        self._table, self._first = table, 0

    def subtitle(self) -> str:
        look = self.display.look  # A small window has no frame to bear the title.
        return shorten(self._table().title, 24) if look.compact else ""

    def more_hints(self) -> list[Hint]:
        return [Hint("↑↓", "more")] * (len(self._table().rows) > _FEWEST_ROWS + 1)

    def body(self, look: Look) -> Iterable[Patch]:
        table, pens = self._table(), look.dark
        columns = look.page.columns - 2 if look.compact else min(68, widgets.widest_board(look))
        inks = (pens.muted, pens.accent)
        lead = [
            (row, ink)
            for text, ink in zip(table.lead, inks, strict=False)
            if text
            for row in widgets.wrapped(text, columns)
        ]
        wanted = len(lead) + 2 + (_DEAL_ROWS + 1) * bool(table.deals) + max(1, len(table.rows))
        board, area = widgets.board(
            look, shorten(table.title, columns - 4), columns, min(wanted, 28)
        )
        yield board
        x, y, columns, _ = area
        for row, ink in lead:
            yield label(x, y, row, ink, columns, "centre")
            y += 1
        below = area.bottom - y - 1 - min(len(table.rows), _FEWEST_ROWS + 1)
        has_deals = bool(table.deals) and below >= _DEAL_ROWS
        gap = int(below - _DEAL_ROWS * has_deals >= 1 + has_deals)
        if has_deals:
            yield from _deals(look, Area(x, y + gap, columns, _DEAL_ROWS), table.deals)
            y += gap + _DEAL_ROWS
        if table.rows:
            yield from self._rows(look, Area(x, y + gap, columns, area.bottom - y - gap), table)
        else:
            yield label(x, y + gap, table.empty, pens.text, columns, "centre")

    def _rows(self, look: Look, area: Area, table: ResultTable) -> Iterator[Patch]:
        x, y, columns, room = area._replace(rows=max(1, area.rows - 1))
        self._first = max(0, min(self._first, len(table.rows) - room))
        shown = table.rows[self._first : self._first + room]
        shown[-1:] = [row for row in table.rows[self._first + room :] if row.is_own] or shown[-1:]
        by_column = zip(table.headings, *(row.cells for row in table.rows), strict=True)
        widths = [1 + (not look.compact) + max(map(len, each)) for each in by_column]
        places = 1 + max(len(f"{row.place or 0:,}") for row in table.rows)
        between = columns - places - sum(widths)
        names = min(between, 24, 1 + max(19, *(width(row.name) for row in table.rows)))
        bar = between - names if between - names >= 4 else 0
        names = between - bar

        def figures(texts: Iterable[str]) -> str:
            return "".join(text.rjust(each) for text, each in zip(texts, widths, strict=True))

        yield label(x, y, figures(table.headings), look.dark.muted, columns, "right")
        for down, row in enumerate(shown, y + 1):
            ink, filled = _ink(look, row), round(row.share * bar)
            place = f"{row.place:,} " if row.place else ""
            name = fit(shorten(printable(row.name), names - 1), names)
            full, empty = "■─" if look.blocks else "#."
            run = cells(place.rjust(places) + name + full * filled, ink)
            run += cells(empty * (bar - filled), look.dark.rule) + cells(figures(row.cells), ink)
            yield Patch(x, down, [run])

    @on(*_SCROLLS)
    def _scroll(self, key: KeyPress) -> None:
        self._first += _SCROLLS[key.key]


def _ink(look: Look, row: ResultRow) -> Pen:
    return look.dark.accent if row.is_own else look.dark.text if row.place else look.dark.muted


def _deals(look: Look, area: Area, deals: tuple[DealMark, ...]) -> Iterator[Patch]:
    """Draws a small card for each deal that there is room for, up to the next to be played."""
    each = max(7, *(len(text) for deal in deals for text in (deal.score, deal.points)))
    each += 2 * (len(deals) * (each + 3) <= area.columns)
    count = min(len(deals), (area.columns + 1) // (each + 1))
    reached = sum(bool(deal.score or deal.is_next) for deal in deals)
    first, x = max(0, reached - count), area.x + (area.columns + 1 - count * (each + 1)) // 2
    for at, deal in enumerate(deals[first : first + count]):
        pens = look.gold if deal.is_next else look.bar
        texts = (
            f"Deal {first + at + 1}",
            deal.score or ("next" if deal.is_next else "·"),
            deal.points,
        )
        inks = (
            (pens.text, pens.text, pens.text)
            if deal.is_next
            else (pens.muted, pens.accent, pens.text)
        )
        rows = [
            cells(fit(text, each, "centre"), ink) for text, ink in zip(texts, inks, strict=True)
        ]
        yield Patch(x + at * (each + 1), area.y, rows)
