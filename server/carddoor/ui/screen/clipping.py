"""Shows lines to copy on a bare page, so that the mouse copies nothing else with them."""

import textwrap
from collections.abc import Iterable

from carddoor.app.requests import Clipping
from carddoor.plaintext import width
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.terminal.cells import Patch, label
from carddoor.terminal.signals import SignalPatch
from carddoor.ui.screen.page import Display, Page


class ClippingPage(Page[None]):
    takes_text = True  # which leaves the mouse to the terminal
    back_keys = ("escape", "x", "q", "enter", " ")

    def __init__(self, display: Display, clipping: Clipping) -> None:
        super().__init__(display)
        self.title, self._clipping = clipping.title, clipping

    def ground(self, look: Look) -> Pens:
        return look.dark

    def notes(self) -> tuple[widgets.Note, ...]:
        return super().notes() or (widgets.Note(self._clipping.about, "aside"),)

    def body(self, look: Look) -> Iterable[Patch]:
        *lines, command = self._clipping.lines
        rows = [row for line in lines for row in widgets.wrapped(line, look.columns)]
        pieces = [command]
        if " " not in command:  # a link, which a terminal joins up again only if it fills the rows
            pieces = textwrap.wrap(command, look.size.columns, break_on_hyphens=False)
        elif width(command) > look.columns:  # broken as a shell would have it
            *first, last = widgets.wrapped(command, look.columns - 2)
            pieces = [*(f"{piece} \\" for piece in first), last]
        yield SignalPatch(0, 0, (), "clipping", "\n".join(self._clipping.lines))
        top = look.page.centred(0, len(rows + pieces)).y
        for y, row in enumerate(rows + pieces, top):
            yield label(0, y, row, look.dark.accent if y >= top + len(rows) else look.dark.text)
