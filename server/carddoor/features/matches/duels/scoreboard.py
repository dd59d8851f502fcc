"""A duel without its cards: before it starts, after it ends, and as a watcher sees it."""

from collections.abc import Iterable, Sequence

from carddoor.features.matches.duels import remarks
from carddoor.features.matches.duels.duel import DEALS, TIED, Duel
from carddoor.features.matches.following import FollowedMatch
from carddoor.features.matches.screen import Choices, MatchPage, large
from carddoor.plaintext import printable
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Area, Look
from carddoor.terminal.cells import Patch, label
from carddoor.ui.screen.page import Display

_MIDDLE = 8  # columns between the two sides


class Scoreboard(MatchPage):
    def __init__(
        self, display: Display, match: FollowedMatch[Duel], choices: Choices, notes: Sequence[str]
    ) -> None:
        super().__init__(display, match, choices)
        self._remarks = notes

    def body(self, look: Look) -> Iterable[Patch]:
        match, pens = self.match, look.dark
        columns = widgets.widest_board(look) if look.compact else 58
        status = "Get ready." if match.count else remarks.absence(match) or remarks.status(match)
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
        yield large(look, Area(area.x, y + 1 + gap, area.columns, tall), figures)
        y += 1 + tall + 2 * gap
        for deal in range(DEALS):
            scores = (self._score(side, deal) for side in (match.near, 1 - match.near))
            yield from self._row(look, area, y + deal, f"Deal {deal + 1}", *scores, deal=deal)
        for down, (row, ink) in zip(range(y + DEALS + 1, area.bottom), words, strict=False):
            yield label(area.x, down, row, ink, area.columns, "centre")

    def _row(
        self, look: Look, area: Area, y: int, middle: str, *texts: str, deal: int | None = None
    ) -> Iterable[Patch]:
        match, pens, half = self.match, look.dark, (area.columns - _MIDDLE) // 2 - 1
        taker = TIED if deal is None else match.latest.takers[deal]
        yield label(area.x + half + 1, y, middle, pens.muted, _MIDDLE, "centre")
        near, far = (
            pens.accent if taker == side else pens.text for side in (match.near, 1 - match.near)
        )
        yield label(area.x, y, shorten(texts[0], half), near, half, "right")
        yield label(area.x + half + _MIDDLE + 2, y, shorten(texts[1], half), far, half)

    def _score(self, side: int, deal: int) -> str:
        match, turn = self.match, self.match.turn(side, deal)
        was_given_up = turn.ended_at and not turn.game_id
        if was_given_up or not match.has_begun(side, deal):
            return "-"
        mark = "won" if match.latest.takers[deal] == side else ""
        mark = mark if turn.ended_at or turn.left is None else f"{turn.left} left"
        parts = [f"{turn.score:,}", *([f"({mark})"] if mark else [])]
        return " ".join(parts[::-1] if side == match.near else parts)
