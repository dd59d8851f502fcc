"""A race on the full screen: bars beside or under the table, and then the podium."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from carddoor.app import remarks as table_remarks
from carddoor.features.matches.following import FollowedMatch, clock
from carddoor.features.matches.match import State
from carddoor.features.matches.races import remarks
from carddoor.features.matches.races.remarks import Runner
from carddoor.features.matches.races.rules import Race, Round
from carddoor.features.matches.screen import Choices, MatchPage, MatchParts, brief_name, large
from carddoor.plaintext import cut, fit, printable, width
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Area, Look
from carddoor.sdk.view import Tally
from carddoor.sdk.widgets import Hint, Note
from carddoor.sdk.words import ordinal
from carddoor.terminal.cells import Patch, cells, label
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.around_table import LEAVE
from carddoor.ui.screen.parts.side import Block, PanelLine

_PODIUM = 5  # rows


def _done(runner: Runner, to_clear: int | None, best: int) -> tuple[int, int]:
    """Gives how much of its bar is filled: by cards cleared, or failing that by score."""
    if to_clear and runner.left is not None:
        return to_clear - runner.left, to_clear
    return (0, 1) if to_clear else (max(0, runner.score), max(1, best))


@lru_cache(maxsize=8192)
def _lane(look: Look, x: int, y: int, columns: int, runner: Runner, done: tuple[int, int]) -> Patch:
    """Draws a seat's name and figures, on a bar that fills behind them."""
    name, score = brief_name(runner.name), f"{runner.score:,}"
    name = name.replace("Guest ", "G") if columns < 12 else name
    note = runner.state or ("" if runner.left is None else f"{runner.left} left")
    figures = next(
        each
        for each in (f" {score} {note}".rstrip(), f" {score}", "")
        if not each or len(each) + min(width(name), 4 if each == f" {score}" else 7) <= columns
    )
    text = fit(cut(name, columns - len(figures)), columns - len(figures)) + figures
    filled = cut(text, -(-done[0] * columns // done[1]))
    ahead = look.dark.accent if runner.is_own else look.dark.text
    return Patch(
        x,
        y,
        [
            cells(filled, look.gold.text)
            + cells(text[len(filled) :], ahead)
            + cells("│", look.dark.rule)
        ],
    )


class RaceParts(MatchParts):
    _made_for: tuple[object, ...] = ()

    def _field(self) -> list[tuple[Runner, tuple[int, int]]]:
        """It is asked for at every key, and changes with only some of them."""
        position = self.seat.play.position
        progress = self.seat.game.progress
        now = (self.match.edition, position.score, progress and progress(position))
        if now != self._made_for:
            field = remarks.runners(self.match, self.seat.play)
            self._made_for = now
            self._made = [(each, _done(each, self.to_clear, field[0].score)) for each in field]
        return self._made

    def subtitle(self) -> str:
        return self.with_time("Race")

    def band(self, look: Look, y: int) -> Sequence[Patch]:
        if look.side:
            return ()
        each = look.columns // len(field := self._field())
        return [_lane(look, at * each, y, each - 1, *lane) for at, lane in enumerate(field)]

    def blocks(self, look: Look, tally: Tally | None) -> tuple[Block, ...]:
        if not look.side:
            return ()
        lines: list[PanelLine] = []
        for runner, done in self._field():
            name, left = f"{runner.place} {brief_name(runner.name)}", runner.left
            note = runner.state or ("" if left is None else f"{left} left")
            lines.append(
                PanelLine(name, f"{runner.score:,}", "accent" if runner.is_own else "plain")
            )
            lines.append(
                PanelLine(
                    value=note.rjust(7), bar=done, tone="accent" if runner.is_own else "muted"
                )
            )
        return Block("Race", tuple(lines)), *self.time_left()

    def hints_afterwards(self) -> tuple[Hint, ...]:
        return Hint("N", "watch the rest" if self.match.latest.is_open else "result"), LEAVE

    def verdict(self) -> tuple[Note, ...]:
        own = f"{table_remarks.why_over(self.seat)} {self.seat.play.position.score:,} points."
        return (Note(own if self.match.latest.is_open else remarks.status(self.match), "heading"),)

    def what_next(self) -> str:
        return (
            f"{remarks.status(self.match)} N watches."
            if self.match.latest.is_open
            else "N shows the result."
        )


class TrackPage(MatchPage):
    """It shows the count, then the round for whoever is not playing it, and then its result."""

    def __init__(
        self,
        display: Display,
        room: FollowedMatch[Race],
        heat: FollowedMatch[Round],
        choices: Choices,
    ) -> None:
        super().__init__(display, heat, choices)
        self._room = room

    def subtitle(self) -> str:
        heat, number = self.match, len(self._room.latest.rounds)
        closes_at = heat.latest.clock(0, None, None)[1]
        is_running = heat.latest.is_open and not heat.count
        last = (
            clock(heat.seconds_until(closes_at)) if is_running else f"code {self._room.latest.code}"
        )
        return f"Round {number} · {last}"

    def body(self, look: Look) -> Iterable[Patch]:
        heat, pens, field = self.match, look.dark, remarks.runners(self.match)
        is_decided = heat.latest.state is State.FINISHED
        columns = widgets.widest_board(look) if look.compact else 64
        said = ["Get ready." if heat.count else remarks.status(heat)]
        said += [] if heat.latest.is_open else [remarks.onward(self._room)]
        words = [row for each in said for row in widgets.wrapped(each, columns)]
        rows = 1 + len(field) + 1 + len(words)
        spare = look.page.rows - 2 * (not look.compact) - rows
        top = _PODIUM + 1 if spare > _PODIUM and (heat.count or is_decided) else 0
        top = top or (3 if heat.count and spare >= 3 else 0)
        board, area = widgets.board(look, heat.latest.game_title, columns, top + rows)
        yield board
        x, y = area.x, area.y + max(0, area.rows - top - rows) // 2
        if top and heat.count:
            yield large(look, Area(x, y, area.columns, top), str(min(3, heat.count)))
        elif top:
            yield from _podium(look, Area(x, y, area.columns, _PODIUM), field)
        yield from self._table(look, Area(x, y + top, area.columns, 1 + len(field)), field)
        for down, row in zip(range(y + top + len(field) + 2, area.bottom), words, strict=False):
            yield label(x, down, row, pens.accent, area.columns, "centre")

    def _table(self, look: Look, area: Area, field: list[Runner]) -> Iterable[Patch]:
        heat, race, pens = self.match, self._room.latest, look.dark
        x, y, columns, _ = area
        names = 12 if look.compact else 20
        bar = columns - names - 4 - 21
        heads = f"{'Score':>7}{'Left' if heat.latest.is_open else 'Points':>7}{'Total':>7}"
        yield label(x, y, heads, pens.muted, columns, "right")
        full, empty = "▄·" if look.blocks else "#."
        for down, runner in enumerate(field, y + 1):
            ink, mark = pens.accent if runner.is_own else pens.text, heat.turn(runner.seat, 0).mark
            done, whole = _done(runner, heat.latest.to_clear, field[0].score)
            note = runner.state or ("" if runner.left is None else str(runner.left))
            note = note if heat.latest.is_open else "" if mark is None else f"+{mark}"
            total = race.seats[race.rounds[-1].seats[runner.seat]].points
            name = shorten(
                brief_name(runner.name) if look.compact else printable(runner.name), names
            )
            yield label(
                x, down, f"{ordinal(runner.place) if runner.score or mark else '':4}{name}", ink
            )
            filled = done * bar // whole
            run = cells(full * filled, ink) + cells(empty * (bar - filled), pens.rule)
            yield Patch(
                x + 4 + names, down, [run + cells(f"{runner.score:>7,}{note:>7}{total:>7}", ink)]
            )


def _podium(look: Look, area: Area, field: list[Runner]) -> Iterable[Patch]:
    """Draws three steps, with the winner's in the middle."""
    each = min(16, area.columns // 3)
    x = area.x + (area.columns - 3 * each) // 2
    for runner, across in zip(field, (1, 0, 2), strict=False):
        step, left = min(runner.place, 3), x + across * each
        name = shorten(brief_name(runner.name), each - 1)
        yield label(left, area.y + step - 1, name, look.dark.accent, each - 1, "centre")
        for y in range(area.y + step, area.bottom):
            fill = " " if step == 1 else "▒" if look.blocks else ":"
            text = f" {ordinal(runner.place)} " if y == area.y + step else ""
            pen = look.gold.text if step == 1 else look.dark.muted
            yield label(left, y, text.center(each - 1, fill), pen)
