"""A duel without its cards: before it starts, after it ends, and as a watcher sees it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from prompt_toolkit.key_binding import KeyPress

from carddoor.app.requests import Choice
from carddoor.features.matches.duels import remarks
from carddoor.features.matches.duels.duel import DEALS, HALVED, Duel
from carddoor.features.matches.following import FollowedMatch
from carddoor.plaintext import printable
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.drawing.pictures import enlarged, picture
from carddoor.sdk.look import Area, Look, ink_of
from carddoor.sdk.widgets import BACK, Hint
from carddoor.terminal.cells import Patch, label
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.page import Display, Page

_FIGURES = "0123-"
_PIXELS = """
    .aa. ..a. aaa. aaa. ....
    a..a .aa. ...a ...a ....
    a..a ..a. .aa. .aa. .aa.
    a..a ..a. a... ...a ....
    .aa. .aaa aaaa aaa. ....
"""
_MIDDLE = 8  # columns between the two sides


@lru_cache(maxsize=256)
def _large(look: Look, area: Area, text: str) -> Patch:
    glyphs = [row.split() for row in _PIXELS.strip().splitlines()]
    pixels = [".".join(row[_FIGURES.index(each)] for each in text) for row in glyphs]
    pixels = list(enlarged([*pixels, "." * len(pixels[0])], area.rows // 3))
    rows = picture(pixels, {"a": ink_of(look.dark.accent)}, look.dark.paper)
    x, y, _, _ = area.centred(len(pixels[0]), len(rows))
    return Patch(x, y, rows)


class Scoreboard(Page[Choice | None]):
    title = "Duel"

    def __init__(
        self,
        display: Display,
        match: FollowedMatch[Duel],
        choices: Sequence[Choice],
        notes: Sequence[str],
    ) -> None:
        super().__init__(display)
        self._match, self._remarks = match, notes
        self._by_key = {choice.key: choice for choice in choices}
        hints = (
            Hint(each.key, each.label.lower(), brief=each.label.lower().removeprefix("go over "))
            for each in choices
        )
        self.hints = (*hints, BACK)

    def subtitle(self) -> str:
        return self._match.latest.game_title

    def body(self, look: Look) -> Iterable[Patch]:
        match, pens = self._match, look.dark
        columns = widgets.widest_board(look) if look.compact else 58
        status = "Get ready." if match.count else remarks.status(match)
        words = [(row, pens.accent) for row in widgets.wrapped(status, columns)]
        notes = (f"{remarks.terms(match.latest)}.",) * look.compact + tuple(self._remarks)
        words += [(row, pens.muted) for note in notes for row in widgets.wrapped(note, columns)]
        roomy = look.page.rows >= 28
        tall, gap = 6 if roomy else 3, int(not look.compact)
        rows = 1 + tall + 2 * gap + DEALS + 1 + len(words)
        board, area = widgets.board(look, remarks.terms(match.latest), columns, rows)
        yield board
        y = area.y + max(0, area.rows - rows) // 2
        names = (printable(match.name(side)) for side in (match.near, 1 - match.near))
        yield from self._row(look, area, y, "versus", *names)
        figures = str(min(3, match.count) or match.latest.tally(match.near))
        yield _large(look, Area(area.x, y + 1 + gap, area.columns, tall), figures)
        y += 1 + tall + 2 * gap
        for deal in range(DEALS):
            scores = (self._score(side, deal) for side in (match.near, 1 - match.near))
            yield from self._row(look, area, y + deal, f"Deal {deal + 1}", *scores, deal=deal)
        for down, (row, ink) in zip(range(y + DEALS + 1, area.bottom), words, strict=False):
            yield label(area.x, down, row, ink, area.columns, "centre")

    def _row(
        self, look: Look, area: Area, y: int, middle: str, *texts: str, deal: int | None = None
    ) -> Iterable[Patch]:
        match, pens, half = self._match, look.dark, (area.columns - _MIDDLE) // 2 - 1
        taker = HALVED if deal is None else match.latest.takers[deal]
        yield label(area.x + half + 1, y, middle, pens.muted, _MIDDLE, "centre")
        near, far = (
            pens.accent if taker == side else pens.text for side in (match.near, 1 - match.near)
        )
        yield label(area.x, y, shorten(texts[0], half), near, half, "right")
        yield label(area.x + half + _MIDDLE + 2, y, shorten(texts[1], half), far, half)

    def _score(self, side: int, deal: int) -> str:
        match, turn = self._match, self._match.turn(side, deal)
        if not match.has_begun(side, deal):
            return "-"
        mark = "won" if match.latest.takers[deal] == side else ""
        mark = mark if turn.ended_at or turn.left is None else f"{turn.left} left"
        parts = [f"{turn.score:,}", *([f"({mark})"] if mark else [])]
        return " ".join(parts[::-1] if side == match.near else parts)

    @on(ANY_KEY)
    def _letter(self, key: KeyPress) -> None:
        if key.key == key.data and (choice := self._by_key.get(key.data.upper())):
            self.close(choice)
        else:
            self.unknown_key(key)

    @on("escape", "x", "q")
    def _back(self, key: KeyPress) -> None:
        self.close(None)


class CountIn(Scoreboard):
    """It takes no key: they were meant for whatever the count has interrupted."""

    def __init__(self, display: Display, match: FollowedMatch[Duel]) -> None:
        super().__init__(display, match, (), ())
        self.hints = ()

    def _letter(self, key: KeyPress) -> None:
        pass

    _back = _letter


async def show(
    display: Display, match: FollowedMatch[Duel], choices: Sequence[Choice], notes: Sequence[str]
) -> Choice | None:
    return await Scoreboard(display, match, choices, notes).show()


async def count_in(display: Display, match: FollowedMatch[Duel]) -> None:
    await CountIn(display, match).show()
