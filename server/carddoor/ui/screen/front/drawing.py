"""Draws the front page's three answers: the games, what there is today, and who is here."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple
from zlib import crc32

from carddoor.app import remarks
from carddoor.app.front import Sighting
from carddoor.app.front_page import Company, FrontPage, TodayLine
from carddoor.app.requests import Choice
from carddoor.plaintext import harmless, width
from carddoor.reports.columns import clipped, shorten
from carddoor.sdk import Area, Look, widgets
from carddoor.sdk.look import Pens
from carddoor.sdk.widgets import strip
from carddoor.terminal import colours
from carddoor.terminal.cells import Cells, Patch, Pen, cells, label, length, pad, pen
from carddoor.ui.screen import art
from carddoor.ui.screen.front.layout import Contents, FrontLayout, arrange
from carddoor.ui.screen.parts import spread
from carddoor.ui.screen.parts.spread import Grid

# A click on a line about other people opens the command with this key.
_LEADS_TO = {"On now": "W", "Wall": "C", "Last here": "N", "Leading": "S"}
_NAME_INKS = (111, 176, 209, 114, 216, 80)
_PLAIN_NAME_INKS = tuple(
    colours.BRIGHT | each for each in (colours.CYAN, colours.MAGENTA, colours.GREEN, colours.RED)
)


class Spot(NamedTuple):
    """Something that the arrows can move to."""

    choice: Choice
    lit: Patch  # It is laid over the page while the cursor is here.


class FrontDrawing:
    """A click on a patch gives the index of its choice in `choices`."""

    def __init__(self, look: Look, page: FrontPage, banner: Sequence[Cells], who: str) -> None:
        self._look, self._page = look, page
        self.patches: list[Patch] = []
        self.spots: list[Spot] = []
        self.choices: list[Choice] = []

        headlines, is_first = self._headlines(), bool(page.first_hand)
        head = (1 if look.compact else len(banner) + 1 + (look.page.rows >= 30)) + len(headlines)
        # The page takes the first of the two rows that are kept for notes.
        room = Area(0, head, look.columns, look.page.bottom + 1 - head)
        lines = 1 if is_first else 1 + max((len(each.lines) for each in page.games), default=0)
        contents = Contents(len(page.games), lines, None if is_first else len(page.today))
        drop = (room.bottom - arrange(room, look.compact, contents).here.bottom) // 2
        layout = arrange(room._replace(y=head + drop), look.compact, contents)
        if not look.compact:
            self._masthead(banner, who, drop)
        click = self._click(page.by_key().get("N"))
        for y, row in enumerate(headlines, head + drop - len(headlines)):
            run = pad(cells(row, look.gold.text), look.size.columns, look.gold.text, "centre")
            self.patches.append(strip(0, y, run, click))
        self._games(layout.grid)
        self._welcome(layout.today) if is_first else self._today(layout)
        self._company(layout, page.company())

    def _masthead(self, banner: Sequence[Cells], who: str, top: int) -> None:
        session, pens, y = self._page.session, self._look.night, top + len(banner)
        when = f"{session.today:%a} {remarks.short_date(session.today)}"
        when += f" · call ends {session.time_out:%H:%M}" if session.time_out else ""
        x, _, columns, _ = self._look.page.centred(77, 1)
        name = f"{shorten(session.settings.board_name, 24)} · {who}"
        self.patches += (
            *art.drawn(self._look, banner, top),
            label(x, y, name, pens.text, columns - len(when)),
            label(x + columns - len(when), y, when, pens.muted),
        )

    def _headlines(self) -> list[str]:
        columns, most = self._look.columns - 2, max(1, self._look.page.rows // 9)
        rows = [row for text in self._page.headlines() for row in widgets.wrapped(text, columns)]
        return _no_more(rows, most, columns)

    def _click(self, choice: Choice | None) -> str:
        if choice is None:
            return ""
        self.choices.append(choice)
        return str(len(self.choices) - 1)

    def _line(self, area: Area, y: int, run: Cells, click: str, pitch: int = 1) -> None:
        ink = self._look.night.text
        self.patches.append(strip(area.x, y, pad(run, area.columns, ink), click))
        if pitch > 1 and y + 1 < area.bottom:
            self.patches.append(strip(area.x, y + 1, pad("", area.columns, ink), click))

    def _heading(
        self, area: Area, title: str, aside: str, choice: Choice | None, pitch: int = 1
    ) -> Area:
        """Rule off the first row of an area, and give the rest."""
        pens = self._look.night
        left, right = cells(f"{title} ", pens.accent), cells(aside and f" {aside}", pens.muted)
        rule = cells("─" * (area.columns - length(left + right)), pens.rule)
        self._line(area, area.y, left + rule + right, self._click(choice), pitch)
        return area._replace(y=area.y + pitch, rows=area.rows - pitch)

    def _games(self, grid: Grid) -> None:
        games = self._page.games
        clicks = [self._click(game.choice) for game in games]
        patches, highlights = spread.draw(self._look, grid, games, clicks)
        self.patches += patches
        self.spots += map(Spot, (game.choice for game in games), highlights)

    def _today(self, layout: FrontLayout) -> None:
        page, pitch = self._page, layout.pitch
        lines, room = page.today, layout.today.rows // pitch - 1
        wanted = sorted(lines, key=lambda it: it.can_give_way and it.choice is not page.next)
        dailies = [line for line in lines if line.is_daily]
        unseen, undone = max(0, len(lines) - room), any(line.is_undone for line in lines)
        if unseen and len(dailies) > 1 and layout.grid.lines < 3:
            # The pictures have no room to say how the daily deals stand, so one line says it.
            done = f"{sum(not each.is_undone for each in dailies)} of {len(dailies)} played"
            choice = page.all_of_today._replace(label="Daily deals", detail=done)
            wanted.insert(1, TodayLine(choice, any(each.is_undone for each in dailies)))
            unseen += 1
        shown = sorted(wanted[:room], key=lambda it: (it.choice is not page.next, not it.is_undone))
        aside = f"{unseen} more" if unseen else "" if undone else "all done"
        aside = " · ".join([*(line.aside for line in wanted[room:] if line.aside), aside])
        area = self._heading(
            layout.today, "TODAY", aside, page.all_of_today if lines else None, pitch
        )
        if unseen:
            run = cells("TODAY, in full", self._look.gold.text)
            lit = strip(area.x, area.y - pitch, pad(run, area.columns, self._look.gold.text))
            self.spots.append(Spot(page.all_of_today, lit))
        for y, line in zip(range(area.y, area.bottom, pitch), shown, strict=False):
            click = self._click(line.choice)
            self._line(
                area, y, self._today_line(line, area.columns, self._look.night), click, pitch
            )
            run = self._today_line(line, area.columns, self._look.gold)
            self.spots.append(Spot(line.choice, strip(area.x, y, run, click)))

    def _today_line(self, line: TodayLine, columns: int, pens: Pens) -> Cells:
        look, choice = self._look, line.choice
        if choice is self._page.next:
            sign = cells("Tab", look.gold.text)
        elif line.is_daily and not line.is_undone:
            sign = cells(" √ " if look.blocks else " * ", _ink(look, 114, colours.GREEN, pens))
        else:
            sign = cells(" · " if line.is_undone else "   ", pens.accent)
        name, state = choice.label, choice.detail
        for brief in line.briefs:
            if width(name + state) + 5 > columns:
                name, state = brief
        name, state = shorten(harmless(name), columns - 4), harmless(state)
        state = (
            clipped(state, room)
            if (room := columns - width(name) - 5) >= min(12, width(state))
            else ""
        )
        ink = pens.text if line.is_undone else pens.muted
        return pad(sign + cells(f" {name}", ink), columns - width(state), ink) + cells(
            state, pens.muted
        )

    def _welcome(self, area: Area) -> None:
        """Offer a newcomer their first hand, in place of the list for today."""
        look, choice = self._look, self._page.next
        assert choice
        click, words = self._click(choice), f"Enter  {choice.label}"
        rows, y = ["", words, ""], area.y + (area.rows >= 5)
        x, _, columns, _ = area.centred(len(words) + 6, 1)
        for down, row in enumerate(rows, y):
            run = cells(row[:5], look.gold.accent) + cells(row[5:], look.gold.text)
            self.patches.append(strip(x, down, pad(run, columns, look.gold.text, "centre"), click))
        about = cells(choice.detail, look.night.muted)
        self._line(area, y + len(rows), pad(about, area.columns, look.night.text, "centre"), click)

    def _company(self, layout: FrontLayout, company: Company) -> None:
        seen, others = dict(company.sightings), company.others_on
        if others and not layout.wall:
            seen.pop("Last here", None)
        if layout.wall and "C" in self._page.by_key():
            said = {"Wall": seen.pop("Wall")} if "Wall" in seen else {}
            area = self._heading(layout.wall, "WALL", "C to chat", self._page.by_key()["C"])
            self._sightings(area, said, "Nothing has been said yet.")
        if layout.here.rows > 1:
            aside = f"{others:,} other{'s' * (others > 1)} on" if others else "only you"
            area = self._heading(layout.here, "WHO IS HERE", aside, self._page.by_key().get("W"))
            self._sightings(
                area, seen, "The first score on this board could be yours.", layout.pitch
            )

    def _sightings(
        self, area: Area, seen: dict[str, list[Sighting]], otherwise: str, pitch: int = 1
    ) -> None:
        """Share the rows among the headings in turn, and let long lines have any that are over."""
        order = [
            heading for heading in ("On now", "Last here", "Wall", "Leading") if heading in seen
        ]
        turns = (
            each for turn in zip_longest(*map(seen.__getitem__, order)) for each in turn if each
        )
        chosen = list(turns)[: -(-area.rows // pitch)]
        spare, y = area.rows - len(chosen) * pitch, area.y
        for heading in order:
            lines = [each for each in chosen if each.heading == heading]
            click = self._click(self._page.by_key().get(_LEADS_TO[heading]))
            for line in lines[::-1] if heading == "Wall" else lines:
                rows = self._sighting(
                    line, area.columns, min(area.bottom - y, pitch + max(0, spare))
                )
                spare -= max(0, len(rows) - pitch)
                for row in [*rows, *[""] * (pitch - len(rows))][: area.bottom - y]:
                    self._line(area, y, row, click)
                    y += 1
        if not chosen:
            rows = widgets.wrapped(otherwise, area.columns)
            for y, row in zip(range(area.y, area.bottom), rows, strict=False):
                self._line(area, y, cells(row, self._look.night.muted), "")

    def _sighting(self, line: Sighting, columns: int, most_rows: int) -> list[Cells]:
        look, pens = self._look, self._look.night
        name, number = shorten(harmless(line.who), columns // 2), crc32(line.who.encode())
        ink = _ink(look, _pick(_NAME_INKS, number), _pick(_PLAIN_NAME_INKS, number), pens)
        text, is_said = harmless(line.text), line.heading == "Wall"
        whole = f"{name}{':' if is_said else ' ·' if line.heading == 'On now' else ''} {text}"
        rows = widgets.wrapped(whole, columns)
        first, *rest = _no_more(rows, max(1, most_rows), columns)
        words = pens.text if is_said else pens.muted
        head = cells(first[: len(name)], ink) + cells(first[len(name) :], words)
        return [head, *(cells(row, words) for row in rest)]


def _no_more(rows: list[str], most: int, columns: int) -> list[str]:
    """Cut wrapped rows off after so many, and show that they go on."""
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], clipped(" ".join(rows[most - 1 :]), columns)]


def _pick(inks: Sequence[int], number: int) -> int:
    return inks[number % len(inks)]


def _ink(look: Look, deep: int, plain: int, pens: Pens) -> Pen:
    """Give a colour of its own to words on black. On a highlight they keep the text's."""
    if pens is not look.night:
        return pens.text
    return pen(deep if look.cards.deep else plain | colours.BRIGHT, pens.paper)
