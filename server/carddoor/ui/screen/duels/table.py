"""A duel's table: the usual one, with a clock above it and the other side beside it."""

from collections.abc import Iterable
from typing import cast

from prompt_toolkit.key_binding import KeyPress

from carddoor.app import remarks as table_remarks
from carddoor.app.duels import remarks
from carddoor.app.duels.seat import DuelSeat
from carddoor.app.requests import Aside, Wish
from carddoor.features.matches.duels.duel import DEALS, HALVED
from carddoor.features.matches.following import HURRY
from carddoor.features.matches.match import State
from carddoor.games.rules import Ending, Move
from carddoor.reports.columns import shorten
from carddoor.sdk import widgets
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import Hint, Note
from carddoor.terminal.cells import Frame, Patch
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.side import Block, PanelLine, Tone
from carddoor.ui.screen.table import TablePage


class DuelTablePage(TablePage):
    seat: DuelSeat

    def __init__(self, display: Display, seat: DuelSeat) -> None:
        super().__init__(display, seat)
        self._match, game = seat.match, seat.game
        self._to_clear = game.progress(game.start(seat.play.deal)) if game.progress else None
        self._seconds = self._read_clock()
        self._briefed_for: tuple[object, ...] = ()

    async def wish(self) -> Wish | Move | Aside:
        return cast(Wish | Move | Aside, await self.show())  # with no need of the season's leaders

    def draw(self) -> Frame:
        self._seconds = self._read_clock()
        return super().draw()

    def _read_clock(self) -> int | None:
        """Seconds on the one that is running: this deal's, or the one to the next."""
        seat, match = self.seat, self._match
        if not (match.duel.live and match.awaits_us) or seat.lost:
            return None
        if seat.in_play:
            return match.seconds_until(seat.closes_at)
        following = match.turn(match.near, min(seat.number + 1, DEALS - 1))
        return match.seconds_until(following.opens_at)

    def heading(self, look: Look) -> Iterable[Patch]:
        return ()  # it has the clock, so it is drawn with the body

    def body(self, look: Look) -> Iterable[Patch]:
        cards = super().body(look) if self._is_taken else self.view.draw(look, self.scene())
        return *super().heading(look), *cards

    @property
    def _is_taken(self) -> bool:
        """Clearing the table is no win until the other side is known to have done worse."""
        return self._match.duel.takers[self.seat.number] == self._match.side

    def show_result(self) -> None:
        if self._is_taken:
            super().show_result()

    def subtitle(self) -> str:
        seconds = self._seconds if self.seat.in_play else None
        time = "" if seconds is None else f" · {remarks.clock(seconds)}"
        return f"Deal {self.seat.number + 1} of {DEALS}{time}"

    def blocks(self, look: Look) -> tuple[Block, ...]:
        match = self._match
        if not look.side:
            return self._in_brief(look) if self.seat.in_play else ()
        deals = (
            *map(self._deal, range(DEALS)),
            PanelLine(),
            PanelLine(remarks.terms(match.duel), tone="muted"),
        )
        sides = (self._side(side, look.side.columns - 6) for side in (match.far, match.near))
        return (*sides, *self._clock(), Block("Deals", deals))

    def _in_brief(self, look: Look) -> tuple[Block, ...]:
        """It is asked for at every key, and changes with few of them."""
        hurry = self._seconds if self._seconds is not None and self._seconds <= HURRY else None
        if (now := (look, self._match.edition, hurry)) != self._briefed_for:
            self._briefed_for, self._briefed = now, (Block("", (), self._brief(look, hurry)),)
        return self._briefed

    def _brief(self, look: Look, seconds: int | None) -> str:
        match = self._match
        theirs = match.turn(match.far, self.seat.number)
        if seconds is not None and not look.compact:
            return f"{remarks.rival(self.seat)} {seconds} s left!"
        if not look.compact or theirs.ended_at or theirs.left is None:
            return shorten(remarks.rival(self.seat), look.columns - 2)
        name = shorten(remarks.name(match, match.far), 22)
        return f"{name}: {theirs.score:,} · {theirs.left} left"

    def _side(self, side: int, columns: int) -> Block:
        seat, match = self.seat, self._match
        turn, is_own = match.turn(side, seat.number), side == match.side
        title = shorten(remarks.name(match, side), columns)
        if is_own:
            progress, position = seat.game.progress, seat.play.position
            turn = turn._replace(
                score=position.score, left=progress(position) if progress else None
            )
        elif match.duel.state is State.WAITING:
            return Block("Opponent", (PanelLine(remarks.rival(seat), tone="muted"),))
        elif not match.has_begun(side, seat.number):
            return Block(title, (PanelLine("Not begun.", tone="muted"),))
        is_mark = turn.ended_at and seat.in_play and not is_own
        lines = [PanelLine("Score to beat" if is_mark else "Score", f"{turn.score:,}", "accent")]
        if turn.left is not None and self._to_clear:
            cleared = (self._to_clear - turn.left, self._to_clear)
            lines += [
                PanelLine("Cards left", str(turn.left)),
                PanelLine(bar=cleared, tone="accent"),
            ]
        return Block(title, tuple(lines))

    def _clock(self) -> tuple[Block, ...]:
        if (seconds := self._seconds) is None or not self.seat.in_play:
            return ()
        bar, time = (seconds, 60 * self.seat.game.duel_minutes), remarks.clock(seconds)
        line = PanelLine(value=time, bar=bar, tone="accent" if seconds <= HURRY else "plain")
        return (Block("Time left", (line,)),)

    def _deal(self, number: int) -> PanelLine:
        match = self._match
        if (taker := match.duel.takers[number]) is None:
            return PanelLine(f"{number + 1}", "now" if number == self.seat.number else "-", "muted")
        result = "halved" if taker == HALVED else "won" if taker == match.side else "lost"
        scores = (f"{match.turn(side, number).score:,}" for side in (match.near, match.far))
        tone: Tone = "accent" if taker == match.side else "plain"
        return PanelLine(f"{number + 1} {result}", "-".join(scores), tone)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        if not self.seat.ending:
            return super().keys_on_show(look)
        onward = Hint("N", "result" if self.seat.number + 1 == DEALS else "next deal")
        return widgets.key_bar(look, (onward, Hint("W", "review"), Hint("X", "leave")))

    def _verdict(self, ending: Ending) -> tuple[Note, ...]:
        seat, match, seconds = self.seat, self._match, self._seconds
        own = f"{table_remarks.why_over(seat)} {seat.play.position.score:,} points."
        result = remarks.deal_result(match, seat.number)
        if not match.duel.is_open:
            result = f"{result} {remarks.status(match)}".strip()
        then = remarks.onward(seat)
        then = then if seconds is None else f"{then[:-1]}, which starts in {seconds} s."
        rival = () if result or self.display.look.side else (Note(remarks.rival(seat), "band"),)
        return Note(result or own, "heading"), *rival, Note((self.note or Note(then)).text, "band")

    def _press(self, key: KeyPress) -> None:
        is_free = "e" not in (*self.controls.moves, *self.controls.other_keys)
        if key.key.lower() == "e" and is_free and self.seat.in_play and not self._leaving:
            self.close(Wish.LEAVE)  # which asks, so that one stray key ends nothing
        else:
            super()._press(key)
