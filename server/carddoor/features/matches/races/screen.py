"""A race on the full screen: bars beside or under the table, and then the podium."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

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
from carddoor.terminal.cells import UNKNOWN, Patch, Pen, cells, label, pen
from carddoor.terminal.colours import BLACK, GREY
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.around_table import LEAVE
from carddoor.ui.screen.parts.side import Block, PanelLine

_PODIUM = 5  # rows
_BEHIND = pen(BLACK, GREY)


def _done(score: int, left: int | None, to_clear: int | None, best: int) -> tuple[int, int]:
    """Gives how much of a bar is filled: by cards cleared, or failing that by score."""
    if to_clear and left is not None:
        return to_clear - left, to_clear
    return (0, 1) if to_clear else (max(0, score), max(1, best))


class _Lane(NamedTuple):
    """This is a seat's part of the row under the table."""

    look: Look
    x: int
    y: int
    columns: int
    name: str
    state: str
    is_own: bool


@lru_cache(maxsize=4096)
def _lane(
    lane: _Lane, score: int, left: int | None, done: tuple[int, int], is_ahead: bool
) -> tuple[Patch, ...]:
    """Draws a seat's name and figures, on a bar that fills behind them. The leader's is gold.

    They are apart, so that a name is seldom drawn again and all races share the figures.
    """
    look, x, y, columns, name, state, is_own = lane
    name = brief_name(name).replace("Guest ", "G") if columns < 12 else brief_name(name)
    note = state or ("" if left is None else f"{left} left")
    figures = f" {score:,} {note}".rstrip()
    if len(figures) + min(width(name), 7) > columns:
        figures = f" {score:,}".rjust(4)
        figures *= len(figures) + min(width(name), 4) <= columns
    room, filled = columns - len(figures), -(-done[0] * columns // done[1])
    pens = look.gold.text if is_ahead else _BEHIND, look.dark.accent if is_own else look.dark.text
    return (
        _part_of_lane(x, y, fit(name, room), min(filled, room), *pens),
        _part_of_lane(x + room, y, figures, max(0, filled - room), *pens),
        label(x + columns, y, "│", look.dark.rule),
    )


@lru_cache(maxsize=4096)
def _part_of_lane(x: int, y: int, text: str, filled: int, full: Pen, empty: Pen) -> Patch:
    done = cut(text, filled)
    patch = Patch(x, y, [cells(done, full) + cells(text[len(done) :], empty)])
    patch.trace = UNKNOWN * patch.place[2]  # Pairs of them are too many to cache.
    return patch


class RaceParts(MatchParts):
    _lanes_for: tuple[object, ...] = ()

    def subtitle(self) -> str:
        return self.with_time("Race")

    def band(self, look: Look, y: int) -> Sequence[Patch]:
        if look.side:
            return ()
        match, seats = self.match, self.match.latest.seats
        if self._lanes_for != (look, seats):
            self._lanes_for, each = (look, seats), look.columns // len(seats)
            self._lanes = [
                _Lane(look, at * each, y, each - 1, runner.name, runner.state, runner.is_own)
                for at, runner in enumerate(sorted(remarks.runners(match)))
            ]
        scores = [match.latest_score(seat, 0) for seat in range(len(seats))]
        scores[match.near] = match.scored(match.near, 0, self.seat.play)
        best, patches = max(each.score for each in scores), list[Patch]()
        for lane, latest in zip(self._lanes, scores, strict=True):
            score, left = latest.score, latest.left
            done = _done(score, left, self.to_clear, best)
            patches += _lane(lane, score, left, done, score == best)
        return patches

    def blocks(self, look: Look, tally: Tally | None) -> tuple[Block, ...]:
        if not look.side:
            return ()
        lines: list[PanelLine] = []
        for runner in (field := remarks.runners(self.match, self.seat.play)):
            done = _done(runner.score, runner.left, self.to_clear, field[0].score)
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
        # The room may have begun the next round, an instant before this page is taken down.
        played = next(each for each in race.rounds if each.id == heat.latest.id)
        x, y, columns, _ = area
        names = 12 if look.compact else 20
        bar = columns - names - 4 - 21
        heads = f"{'Score':>7}{'Left' if heat.latest.is_open else 'Points':>7}{'Total':>7}"
        yield label(x, y, heads, pens.muted, columns, "right")
        full, empty = "▄·" if look.blocks else "#."
        for down, runner in enumerate(field, y + 1):
            ink, mark = pens.accent if runner.is_own else pens.text, heat.turn(runner.seat, 0).mark
            done, whole = _done(runner.score, runner.left, heat.latest.to_clear, field[0].score)
            note = runner.state or ("" if runner.left is None else str(runner.left))
            note = note if heat.latest.is_open else "" if mark is None else f"+{mark}"
            total = race.seats[played.seats[runner.seat]].points
            name = shorten(
                brief_name(runner.name) if look.compact else printable(runner.name), names
            )
            place = ordinal(runner.place) if runner.score or mark is not None else ""
            yield label(x, down, f"{place:4}{name}", ink)
            filled = done * bar // whole
            run = cells(full * filled, ink) + cells(empty * (bar - filled), pens.rule)
            yield Patch(
                x + 4 + names, down, [run + cells(f"{runner.score:>7,}{note:>7}{total:>7}", ink)]
            )


def _podium(look: Look, area: Area, field: list[Runner]) -> Iterable[Patch]:
    """Draws three steps, with the winner's in the middle. The last counts any who share it."""
    each = min(16, area.columns // 3)
    x = area.x + (area.columns - 3 * each) // 2
    for runner, across in zip(field, (1, 0, 2), strict=False):
        step, left = min(runner.place, 3), x + across * each
        level = sum(other.place == runner.place for other in field[3:]) * (across == 2)
        more = f" +{level}" if level else ""
        name = shorten(brief_name(runner.name), each - 1 - len(more)) + more
        yield label(left, area.y + step - 1, name, look.dark.accent, each - 1, "centre")
        for y in range(area.y + step, area.bottom):
            fill = " " if step == 1 else "▒" if look.blocks else ":"
            text = f" {ordinal(runner.place)} " if y == area.y + step else ""
            ink = look.gold.text if step == 1 else look.dark.muted
            yield label(left, y, text.center(each - 1, fill), ink)
