"""Shows ANSI art on the full screen."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.session import Session
from carddoor.domain.presence import nodes
from carddoor.sdk.drawing.card_art import card_at, card_shape
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import Hint, Note, strip
from carddoor.terminal.artwork.art import Picture
from carddoor.terminal.cells import STRIDE, Cells, Patch, Pen, cells, label, length, pen
from carddoor.terminal.profile import FULL
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page

PAGE = FULL.rows - 1
ADOPTER = "@ADOPTER@"

_FIRST_LOOK, _SCROLL_STEP = 1.5, 0.15  # seconds
_STEPS = {Keys.Up: -1, Keys.Down: 1, Keys.PageUp: -PAGE, Keys.PageDown: PAGE}


@lru_cache(maxsize=32)
def rows_of(picture: Picture) -> tuple[Cells, ...]:
    return tuple("".join(glyph + pen(ink, paper) for glyph, ink, paper in row) for row in picture)


async def load(session: Session, *names: str) -> tuple[Cells, ...]:
    picture = await session.services.picture(*names) if names else None
    return rows_of(picture) if picture else ()


async def banner(display: Display, name: str, most_rows: int, words: str = "") -> tuple[Cells, ...]:
    """Loads art for the head of a page. A piece too tall for that is shown now, by itself."""
    if len(rows := await load(display.session, name)) <= most_rows:
        return rows
    await ArtScreen(display, rows, words).show()
    return ()


async def show_opening(display: Display) -> None:
    session, theme = display.session, display.session.settings.theme
    board = session.settings.board_name
    welcome = f"Welcome to {board}."
    if player := session.player:
        is_back = await session.db.read(nodes.has_called_before, player.id, session.call_id)
        welcome = f"Welcome{' back' * is_back} to {board}, {player.handle}."
    if rows := await load(session, "OPENING"):
        await ArtScreen(display, rows, welcome).show()
    rows = await load(session, "ADOPTED") if theme.show_adopted else ()
    if rows and (theme.adopted_by or not mentions_adopter(rows)):
        thanks = f"With thanks to {theme.adopted_by}." if theme.adopted_by else ""
        await ArtScreen(display, with_adopter(rows, theme.adopted_by), thanks).show()


def drawn(look: Look, rows: Iterable[Cells], top: int = 0) -> list[Patch]:
    left = max(0, look.size.columns - FULL.columns) // 2
    return [strip(left, y, row) for y, row in enumerate(rows, top)]


def centred(look: Look, rows: Sequence[Cells]) -> list[Patch]:
    return drawn(look, rows, max(0, look.size.rows - 2 - len(rows)) // 2)


def mentions_adopter(rows: Iterable[Cells]) -> bool:
    return any(ADOPTER in row[::STRIDE] for row in rows)


def with_adopter(rows: Iterable[Cells], name: str) -> tuple[Cells, ...]:
    """The name takes the place of the token: centred on it, and in its colours."""

    def filled(row: Cells) -> Cells:
        if (column := row[::STRIDE].find(ADOPTER)) < 0:
            return row
        run = cells(name.center(len(ADOPTER)), Pen(row[column * STRIDE + 1 :][:2]))[: len(row)]
        centred = column + (len(ADOPTER) - length(run)) // 2
        start = max(0, min(centred, FULL.columns - length(run))) * STRIDE
        return row[:start] + run + row[start + len(run) :]

    return tuple(map(filled, rows))


def _emblem(look: Look, name: str) -> list[Patch]:
    shape = card_shape(look.columns // 4 - 1, look.page.rows - 4)
    x, y, _, rows = look.page.centred(4 * shape.columns + 3, shape.rows + 3)
    aces = [
        card_at(look, x + (shape.columns + 1) * at, y + at % 2, shape, card)
        for at, card in enumerate(("JS", "QH", "KC", "AD"))
    ]
    return [*aces, label(0, y + rows - 1, name.upper(), look.felt.accent, look.columns, "centre")]


class ArtScreen(Page[None]):
    """Any key skips it. A tall piece scrolls by itself, as it would down a modem."""

    hints: tuple[Hint, ...] = (Hint("Any key", "to go on", " "),)

    def __init__(self, display: Display, rows: tuple[Cells, ...], words: str) -> None:
        """`words` go under the art, or stand for it in a window that is too narrow."""
        super().__init__(display)
        self.rows, self.top, self._words = rows, 0, words
        self._scrolling = self._hidden_rows > 0
        if self._scrolling:
            self.hints = (Hint("↑↓", "scroll"), Hint("Any other key", "to go on", " "))
            self.animate(self._scroll_on, _FIRST_LOOK)

    @property
    def _hidden_rows(self) -> int:
        """A piece that fills the window exactly takes the key bar's row too."""
        look = self.display.look
        over = len(self.rows) - look.size.rows
        return over + 1 if over > 0 and not look.compact else 0

    def _scroll_on(self) -> float | None:
        if self._scrolling and self.top < self._hidden_rows:
            self.top += 1
            return _SCROLL_STEP
        return None

    def ground(self, look: Look) -> Pens:
        return look.felt if look.compact else look.night

    def heading(self, look: Look) -> Iterable[Patch]:
        return ()

    def notes(self) -> tuple[Note, ...]:
        look = self.display.look
        return (Note(self._words),) if look.compact or len(self.rows) < look.size.rows - 1 else ()

    def body(self, look: Look) -> Iterable[Patch]:
        if look.compact:
            return _emblem(look, self.session.settings.board_name)
        hidden = self._hidden_rows
        return centred(look, self.rows[min(self.top, hidden) :][: len(self.rows) - hidden])

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        fills_the_screen = len(self.rows) == look.size.rows and not look.compact
        return () if fills_the_screen else super().keys_on_show(look)

    def scroll(self, by: int) -> None:
        self._scrolling, self.top = False, max(0, min(self.top + by, self._hidden_rows))

    @on(ANY_KEY)
    def _skip(self, key: KeyPress) -> None:
        if key.key in _STEPS and self._hidden_rows:
            self.scroll(_STEPS[Keys(key.key)])
        else:
            self.close(None)
