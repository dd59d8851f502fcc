"""Two games of one deal, stepped through together."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from prompt_toolkit.key_binding import KeyPress

from carddoor.app.requests import Comparison, Line
from carddoor.plaintext import printable
from carddoor.reports.columns import shorten
from carddoor.sdk import Scene, widgets
from carddoor.sdk.look import Area, Look, Pens
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.cells import Patch, label
from carddoor.terminal.screen import on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.replay import STEPS

_LEAST = Area(0, 0, 46, 11)  # that any view can be drawn in


@lru_cache(maxsize=64)
def _tables(look: Look) -> tuple[Look, ...]:
    """Two, each with a row above it for a name; or one, in a window with no room for two."""
    x, y, _, rows = look.area
    columns = look.columns
    if (half := (columns - 1) // 2) >= _LEAST.columns and rows > _LEAST.rows:
        areas = [Area(x + at * (half + 1), y + 1, half, rows - 1) for at in (0, 1)]
    elif (half := rows // 2) > _LEAST.rows:
        areas = [Area(x, y + at * half + 1, columns, half - 1) for at in (0, 1)]
    else:
        return (look,)
    return tuple(replace(look, area=area, side=None, compact=True) for area in areas)


class ComparisonPage(Page[bool]):
    def __init__(self, display: Display, both: Comparison) -> None:
        super().__init__(display)
        self._both, self._at, self._shown = both, both.parted_at, 0

    def ground(self, look: Look) -> Pens:
        return look.felt

    def surround(self, look: Look) -> Iterable[Patch]:
        return widgets.backdrop(look, look.felt), *self.heading(look), *self.keys_on_show(look)

    def heading(self, look: Look) -> Iterable[Patch]:
        name = shorten(printable(self._both.lines[self._shown].name), 20)
        title = f"Deal {self._both.deal + 1}" + f" · {name}" * (len(_tables(look)) == 1)
        step = f"Move {self._at} of {self._both.length}"
        return (widgets.title_bar(look, title, step, self.whereabouts()),)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        flip = [Hint("Tab", "other side")] if len(_tables(look)) == 1 else []
        hints = (Hint("←→", "step"), *flip, Hint("D", "where they parted", brief="parting"))
        return widgets.key_bar(look, (*hints, Hint("P", "practise it"), BACK))

    def body(self, look: Look) -> Iterable[Patch]:
        both, at, tables = self._both, self._at, _tables(look)
        for table, line in zip(
            tables, both.lines[self._shown * (len(tables) == 1) :], strict=False
        ):
            coming = line.moves[at] if at < len(line.moves) else None
            made = tuple(line.moves[:at])
            scene = Scene(line.position(at), both.game.chosen, coming, laid_open=True, moves=made)
            yield from both.game.view.draw(table, scene)
            if table is not look:
                x, y, columns, _ = table.area
                name = (
                    f"{shorten(printable(line.name), 20)} · {line.positions[-1].score:,} in the end"
                )
                yield label(x, y - 1, name, look.dark.accent, columns, "centre")

    def notes(self) -> tuple[Note, ...]:
        both = self._both
        is_parting = self._at == both.parted_at < both.length
        lead = "They part here." if is_parting else "Next:" if self._at < both.length else ""
        steps = " · ".join(map(self._step_of, both.lines))
        return (self.note or Note(f"{lead} {steps}".strip(), "heading" if is_parting else "band"),)

    def _step_of(self, line: Line) -> str:
        name, position = shorten(line.name, 16), line.position(self._at)
        if self._at >= len(line.moves):
            return f"{name}: ended on {position.score:,}"
        return f"{name}: {self._both.game.narrator.name(position, line.moves[self._at])}"

    @on(*STEPS)
    def _step(self, key: KeyPress) -> None:
        self._at = max(0, min(self._both.length, self._at + STEPS[key.key]))

    @on("d")
    def _to_parting(self, key: KeyPress) -> None:
        self._at = self._both.parted_at
        if self._at == self._both.length:
            self.say(self._both.parting)

    @on("tab")
    def _flip(self, key: KeyPress) -> None:
        self._shown = 1 - self._shown

    @on("p")
    def _practise(self, key: KeyPress) -> None:
        self.close(True)

    @on("escape", "x", "q")
    def _back(self, key: KeyPress) -> None:
        self.close(False)
