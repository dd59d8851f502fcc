"""On the full screen the wall has a page of its own, and `/` opens a line over a table."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, cast

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.features.talk import addressing
from carddoor.features.talk.chat import Chat, LatestWall, heard, how_to_reply
from carddoor.features.talk.lines import LONGEST, TalkLine
from carddoor.features.talk.panel import TalkPanel
from carddoor.plaintext import cut
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import BACK, Hint, Note, strip
from carddoor.terminal.cells import Cells, Frame, Patch, cells, label, length, pad
from carddoor.terminal.input.field import Field
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.prompt import field_patch

_ROOM_FOR_A_COMMAND = 40  # characters
_SCROLL = 8  # rows


def open_wall(display: Display) -> Callable[[Sequence[str]], Awaitable[str | None]]:
    """Return the function that shows the wall until the caller has typed their next line."""
    return WallPage(display).next_line


async def ask_line(display: Display, handles: Sequence[str]) -> str | None:
    return await LinePage(display).next_line(handles)


def listen(display: Display) -> Callable[[TalkLine], None]:
    """Put talk in the side panel, and return the function that shows each line as it arrives."""
    display.common_blocks = TalkPanel(display.session).blocks
    return partial(_show_line, display)


def _show_line(display: Display, line: TalkLine) -> None:
    """Where the page does not show the wall, a line comes as news, and a message as urgent."""
    session, page = display.session, _page_of(display)
    in_panel = page and page.is_table and display.look.side and display.common_blocks()
    is_private = session.state(Chat).is_private(line)
    is_shown = in_panel or (page and page.shows_circle and line.to)
    if (is_at_wall := session.state(Chat).is_at_wall) or (is_shown and not is_private):
        display.stage.invalidate(can_wait=not is_at_wall)
    else:
        reply = how_to_reply(session, line)
        session.announce(f"{line.speaker}: {line.text}{reply}", urgent=bool(line.to))


def _page_of(display: Display) -> Page[Any] | None:
    """Return the page on show, or the one beneath it if a line is open over that."""
    shown = display.stage.screen
    return shown.beneath if isinstance(shown, LinePage) else cast(Page[Any] | None, shown)


class _Typing(Page[str | None]):
    takes_text = True
    at_table = False
    back_keys = ("escape",)

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.chat = self.session.state(Chat)
        self._handles: list[str] = []
        handles, longest = self._handles, LONGEST + _ROOM_FOR_A_COMMAND
        self.field = Field(longest=longest, history=self.chat.history, words=handles.copy)

    async def next_line(self, handles: Sequence[str]) -> str | None:
        self._handles[:] = handles
        if draft := self.chat.take_draft():
            self.field.text = draft
        return await self.show()

    def reading(self) -> addressing.Reading:
        chat, typed = self.chat, self.field.text
        aim = chat.aim_of_line if typed else chat.aim
        return addressing.read(typed, aim, at_table=self.at_table)

    def line(self, look: Look, pens: Pens, x: int, y: int, columns: int) -> tuple[Patch, Patch]:
        """Draw the field, after the name of whoever would get the line if it were sent now."""
        verb, _, to, _ = self.reading()
        if to or verb in ("msg", "reply"):
            lead = cells(f" To {cut(to or '?', 20)} ", look.gold.text)
        else:
            hearers = {"plain": self.chat.hearers, "wall": "the wall"}.get(verb)
            lead = cells(f" To {hearers} " if hearers else " Command ", pens.accent)
        place = (x + length(lead), y, columns - length(lead))
        return strip(x, y, lead), field_patch(look, self.field, place, "Say", prose=True)

    @on(ANY_KEY)
    def _type(self, key: KeyPress) -> None:
        if not self.field.text:
            self.chat.begin_line()
        self.field.press(key)

    @on("enter")
    def send(self, key: KeyPress) -> None:
        self.close(self.field.submit().strip())


class LinePage(_Typing):
    """It takes the place of the keys of the page beneath, which goes on being drawn."""

    at_table = True

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        page = _page_of(display)
        assert page
        self.beneath: Page[Any] = page
        if display.next_note:
            self.beneath.note, display.next_note = display.next_note, None

    def refuse(self, reason: str) -> None:
        self.beneath.refuse(reason)

    def draw(self) -> Frame:
        return [*self.beneath.draw(), *self.body(self.display.look)]

    def body(self, look: Look) -> Iterable[Patch]:
        pens, y = look.bar, look.size.rows - 1
        other = "/wall TEXT" if self.chat.aim.to or self.chat.circle else "/msg HANDLE TEXT"
        keys = f"Enter sends, Esc cancels. {other}"
        yield widgets.key_ground(look, (Hint("Enter", "send"), Hint("Esc", "cancel")))
        if look.compact:
            yield label(0, y - 1, f" {keys}", pens.muted, look.size.columns)
        tail = "" if look.compact or self.field.text else f" {keys}"
        columns = look.columns - 1 - len(tail)
        yield from self.line(look, pens, 0, y, columns)
        yield label(columns, y, tail, pens.muted)


class WallPage(_Typing):
    title = "The wall"
    hints = (
        Hint("Enter", "say it"),
        Hint("Tab", "complete a name", brief="name"),
        Hint("PgUp PgDn", "scroll"),
        BACK,
    )

    _scrolled = 0

    def notes(self) -> tuple[Note, ...]:
        if not self.session.player:
            return super().notes() or (Note("Guests can read. Join to have your say."),)
        if self.chat.aim.to:
            return super().notes() or (Note("/r replies. /wall goes back to the wall."),)
        return super().notes() or (Note("/msg HANDLE TEXT is private. /help has more."),)

    def _lines(self) -> list[TalkLine]:
        latest = self.session.services.state(LatestWall).lines
        older = [line for line in self.chat.wall if latest and line.id < latest[0].id]
        return heard(self.session, [*older, *latest])

    def _rows_upward(self, look: Look, columns: int) -> Iterator[Cells]:
        session = self.session
        for line in reversed(self._lines()):
            at = line.at.astimezone(session.settings.zone)
            when = f"{at:%H:%M}" if at.date() == session.today else f"{at.day} {at:%b}"
            yield from reversed(_rows(look, line, "" if look.compact else when, columns))

    def body(self, look: Look) -> Iterable[Patch]:
        board, area = widgets.board(look, "", 110, look.size.rows)
        yield board
        room = area.rows - 2
        rows = list(islice(self._rows_upward(look, area.columns), self._scrolled + room))
        self._scrolled = max(0, len(rows) - room)
        for up, row in enumerate(rows[self._scrolled :], 1):
            yield strip(area.x, area.y + room - up, row)
        if self._scrolled or not rows:
            words = "↓ later lines" if rows else "Nothing is on the wall yet."
            yield label(area.x, area.y + room, words, look.dark.muted, area.columns, "centre")
        yield from self.line(look, look.dark, area.x, area.y + room + 1, area.columns)

    def send(self, key: KeyPress) -> None:
        self._scrolled = 0
        if self.field.text.strip():
            super().send(key)

    @on("pageup", "pagedown")
    def _turn_page(self, key: KeyPress) -> None:
        self.scroll(-_SCROLL if key.key is Keys.PageUp else _SCROLL)

    def scroll(self, by: int) -> None:
        self._scrolled = max(0, self._scrolled - by)


@lru_cache(maxsize=2048)
def _rows(look: Look, line: TalkLine, when: str, columns: int) -> tuple[Cells, ...]:
    """Later rows are set in, so that no line can pass for the start of somebody else's."""
    pens, name, margin = look.dark, line.speaker, 7 if when else 0
    ink = pens.warning if line.to else pens.text
    first, *rest = widgets.wrapped(f"{name}  {line.text}", columns - margin - 2)
    head = cells(when.ljust(margin), pens.muted) + cells(first[: len(name)], pens.accent)
    rows = [head + cells(first[len(name) :], ink)]
    rows += (cells(" " * (margin + 2) + row, ink) for row in rest)
    return tuple(pad(row, columns, pens.text) for row in rows)
