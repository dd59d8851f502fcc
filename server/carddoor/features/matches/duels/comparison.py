"""Two games of one deal, stepped through together."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from prompt_toolkit.key_binding import KeyPress

from carddoor.features.matches.duels.compared import Comparison, PlayedDeal
from carddoor.plaintext import printable
from carddoor.reports.columns import shorten
from carddoor.sdk import Scene, widgets
from carddoor.sdk.look import Area, Look, Pens
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.cells import Patch, label
from carddoor.terminal.screen import on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.replay import STEPS, unit_of

_LEAST = Area(0, 0, 46, 11)  # that any view can be drawn in


@lru_cache(maxsize=64)
def _tables(look: Look) -> tuple[Look, tuple[tuple[int, int], ...]]:
    """The look of one table, and how far to move each. Two have a row above them for a name."""
    x, y, _, rows = look.area
    if (half := (look.columns - 1) // 2) >= _LEAST.columns and rows > _LEAST.rows:
        area, shift = Area(x, y + 1, half, rows - 1), (half + 1, 0)
    elif (half := rows // 2) > _LEAST.rows:
        area, shift = Area(x, y + 1, look.columns, half - 1), (0, half)
    else:
        return look, ((0, 0),)
    return replace(look, area=area, side=None, compact=True), ((0, 0), shift)


def _has_room_for_both(look: Look) -> bool:
    return _tables(look)[0] is not look


@lru_cache(maxsize=1024)
def _moved(patch: Patch, across: int, down: int) -> Patch:
    return Patch(patch.x + across, patch.y + down, patch.rows)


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
        title = f"Deal {self._both.deal + 1}" + f" · {name}" * (not _has_room_for_both(look))
        step = f"{unit_of(self._both.game)} {self._at} of {self._both.length}"
        return widgets.title_bar(look, title, step, self.whereabouts())

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        flip = [] if _has_room_for_both(look) else [Hint("Tab", "other side")]
        hints = (Hint("←→", "step"), *flip, Hint("D", "where they parted", brief="parting"))
        return widgets.key_bar(look, (*hints, Hint("P", "practise it"), BACK))

    def body(self, look: Look) -> Iterable[Patch]:
        both, at, (table, shifts) = self._both, self._at, _tables(look)
        lines = both.lines if _has_room_for_both(look) else (both.lines[self._shown],)
        for line, shift in zip(lines, shifts, strict=True):
            coming = line.moves[at] if at < len(line.moves) else None
            made = tuple(line.moves[:at])
            scene = Scene(line.position(at), both.game.chosen, coming, laid_open=True, moves=made)
            patches = list(both.game.view.draw(table, scene))
            if _has_room_for_both(look):
                x, y, columns, _ = table.area
                name = f"{shorten(printable(line.name), 20)} ended on {line.positions[-1].score:,}"
                patches.append(label(x, y - 1, name, look.dark.accent, columns, "centre"))
            yield from (_moved(patch, *shift) for patch in patches)

    def notes(self) -> tuple[Note, ...]:
        both = self._both
        is_parting = self._at == both.parted_at < both.length
        lead = "They part here." if is_parting else "Next:" if self._at < both.length else ""
        steps = " · ".join(map(self._step_of, both.lines))
        return (self.note or Note(f"{lead} {steps}".strip(), "heading" if is_parting else "band"),)

    def _step_of(self, line: PlayedDeal) -> str:
        name, position = shorten(line.name, 20), line.position(self._at)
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
