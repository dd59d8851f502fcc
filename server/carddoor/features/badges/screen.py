"""Draws a player's card, with their records at one game, a graph of their form and their badges."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from prompt_toolkit.key_binding import KeyPress

from carddoor.app import remarks
from carddoor.domain.scores.form import Day
from carddoor.features.badges.card import PlayerCard
from carddoor.reports.columns import shorten
from carddoor.sdk import AnySpec, widgets
from carddoor.sdk.look import Area, Look
from carddoor.sdk.widgets import BACK, Hint, figure, strip
from carddoor.terminal.cells import Patch, cells, label
from carddoor.terminal.screen import on
from carddoor.ui.screen.choices import ListPage, Row
from carddoor.ui.screen.page import Display, Page

_FIGURE_ROWS = 7
_BADGE_COLUMNS = 20


async def show(display: Display, card: PlayerCard, game: AnySpec, may_write: bool) -> bool:
    """Start at this game, and give whether the caller wants to write to the player."""
    page = _CardPage(display, card, game, may_write)
    while (wish := await page.show()) == "badges":
        await _BadgeList(display, card).show()
    return wish == "write"


class _CardPage(Page[Literal["badges", "write"] | None]):
    title = "Player"
    back_keys = ("escape", "x", "q", "k", "enter", " ")

    def __init__(self, display: Display, card: PlayerCard, game: AnySpec, may_write: bool) -> None:
        super().__init__(display)
        self._card, self._may_write = card, may_write
        self._at = max(
            card.games, key=lambda each: (each.has_played, each.game.key == game.key), default=None
        )
        message = (Hint("M", "message"),) * may_write
        self.hints = (Hint("G", "game"), Hint("B", "all badges"), *message, BACK)

    def subtitle(self) -> str:
        return shorten(self._card.user, 30)

    def body(self, look: Look) -> Iterable[Patch]:
        card, pens, is_tall = self._card, look.dark, look.page.rows >= 30
        title = f"{shorten(card.user, 30)} · {card.since}"
        board, area = widgets.board(look, title, 82, 26 if is_tall else 16)
        yield board
        rows = 11 if is_tall else _FIGURE_ROWS
        if at := self._at:
            left = 23 if look.compact else 28
            yield self._rule(look, area._replace(columns=left), at.game.title)
            for y, each in enumerate(at.figures[: rows - is_tall], area.y + 1 + is_tall):
                yield figure(area.x, y, left, each.name, each.value, pens, each.stands_out)
            gap = left + (2 if look.compact else 4)
            beside = Area(area.x + gap, area.y, area.columns - gap, rows + 1)
            yield self._rule(look, beside, "Latest games" if at.latest else "Recent form")
            for y, (day, result) in enumerate(at.latest[: rows - is_tall], area.y + 1 + is_tall):
                yield figure(beside.x, y, min(28, beside.columns), day, result, pens)
            if not at.latest:
                yield from _graph(look, beside._replace(y=area.y + 1, rows=rows), at.recent)
        below = rows + 2
        yield from self._badges(look, area._replace(y=area.y + below, rows=area.rows - below))

    def _rule(self, look: Look, area: Area, title: str) -> Patch:
        line = cells(" " + "─" * (area.columns - len(title) - 1), look.dark.rule)
        return strip(area.x, area.y, cells(title, look.dark.accent) + line)

    def _badges(self, look: Look, area: Area) -> Iterator[Patch]:
        """Draw the latest first, and then those still to earn, the nearest first."""
        card, pens = self._card, look.dark
        yield self._rule(look, area, f"Badges · {card.badge_count}")
        held, wanted = ("♦", "·") if look.cards.pips else ("*", "-")
        runs = [
            cells(f"{held} ", pens.accent)
            + cells(shorten(each.badge.title, _BADGE_COLUMNS - 3), pens.text)
            for each in card.badges[::-1]
        ]
        across = max(1, area.columns // _BADGE_COLUMNS)
        for badge in sorted(card.to_earn, key=card.nearness, reverse=True):
            how_far = f" {card.how_far(badge, '/')}" if card.nearness(badge) else ""
            title = shorten(badge.title, area.columns // across - 3 - len(how_far))
            runs.append(cells(f"{wanted} {title}", pens.muted) + cells(how_far, pens.text))
        if len(runs) > (room := across * (area.rows - 1)) > 0:
            runs[room - 1 :] = [cells(f"  and {len(runs) - room + 1} more", pens.muted)]
        for place, run in enumerate(runs[: max(0, room)]):
            down, along = divmod(place, across)
            yield strip(area.x + along * (area.columns // across), area.y + 1 + down, run)

    @on("g", "c-i", "right", "left")
    def _switch_game(self, key: KeyPress) -> None:
        if self._at:
            games, step = self._card.games, -1 if key.key == "left" else 1
            self._at = games[(games.index(self._at) + step) % len(games)]

    @on("b")
    def _all_badges(self, key: KeyPress) -> None:
        self.close("badges")

    @on("m")
    def _write(self, key: KeyPress) -> None:
        self.close("write") if self._may_write else self.unknown_key(key)


def _graph(look: Look, area: Area, recent: Sequence[Day]) -> Iterator[Patch]:
    """Draw a bar for each day, in half rows, with the dates under it and the scale beside it."""
    pens, rows = look.dark, area.rows - 1
    if not recent:
        yield label(area.x, area.y + rows // 2, "Nothing yet", pens.muted, area.columns, "centre")
        return
    scale = len(f"{max(day.form for day in recent):,}") + 1
    room = area.columns - scale
    pitch = 3 if 3 * len(recent) <= room else 1 if look.compact else 2
    recent = recent[-((room + (pitch > 1)) // pitch) :]
    top = max(1, *(day.form for day in recent))
    signs = " ▄█" if look.blocks else " .#"
    for down in range(rows):
        mark = {0: f"{top:,}", rows - 1: "0"}.get(down, "")
        run = cells(f"{mark} ".rjust(scale), pens.muted)
        for day in recent:
            halves = max(1, round(2 * rows * day.form / top)) - 2 * (rows - 1 - down)
            bar = signs[max(0, min(2, halves))] * max(1, pitch - 1)
            is_last = day is recent[-1]
            run += cells(
                bar if is_last else bar.ljust(pitch), pens.accent if is_last else pens.muted
            )
        yield strip(area.x, area.y + down, run)
    first, last = (remarks.short_date(day.day) for day in (recent[0], recent[-1]))
    spare = pitch * len(recent) - (pitch > 1) - len(first) - len(last)
    dates = first + " " * spare + last if spare > 2 else f"to {last}"
    yield label(area.x + scale, area.y + rows, dates, pens.muted)


class _BadgeList(ListPage[None]):
    title = "Badges"
    hints = (Hint("↑↓", "scroll"), BACK)
    columns = 70

    def __init__(self, display: Display, card: PlayerCard) -> None:
        zone, self._about = display.session.settings.zone, []
        days = [
            (each.badge, f"{each.at.astimezone(zone):%d %b %Y}".lstrip("0")) for each in card.badges
        ]
        rows = []
        to_earn = ((badge, card.how_far(badge) or "not yet") for badge in card.to_earn)
        for badge, state in (*days, *to_earn):
            self._about.append(f"{badge.about}.")
            name = badge.title if display.look.compact else f"{badge.title:<18}{badge.about}"
            rows.append(Row("", name, state, None))
        super().__init__(display, rows, f"{shorten(card.user, 24)} · {card.badge_count}")
        self.cursor.at = 0

    def notes(self) -> tuple[widgets.Note, ...]:
        about = (widgets.Note(self._about[self.cursor.at or 0]),) * self.display.look.compact
        return super().notes() or about
