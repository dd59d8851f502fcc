"""A duel's table: the usual one, with a clock above it and the other side beside it."""

from typing import cast

from carddoor.app import remarks as table_remarks
from carddoor.app.play.seat import Seat
from carddoor.features.matches.duels import remarks
from carddoor.features.matches.duels.duel import DEALS, HALVED
from carddoor.features.matches.following import HURRY
from carddoor.features.matches.match import State
from carddoor.reports.columns import shorten
from carddoor.sdk.look import Look
from carddoor.sdk.view import Tally
from carddoor.sdk.widgets import Hint, Note
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.around_table import LEAVE, REVIEW, ScreenParts
from carddoor.ui.screen.parts.side import Block, PanelLine, Tone


class DuelParts(ScreenParts):
    def __init__(self, display: Display, seat: Seat) -> None:
        super().__init__(display, seat)
        self._deal, game = cast(remarks.DuelDeal, seat.occasion), seat.game
        self._match, self._number = self._deal.match, self._deal.number
        self._far = 1 - self._match.near
        self._to_clear = game.progress(game.start(seat.play.deal)) if game.progress else None
        self._briefed_for: tuple[object, ...] = ()

    async def refresh(self) -> None:
        """The match is followed already, and the season's leaders are not shown."""

    def clock(self) -> int | None:
        """It is this deal's clock, and after the deal the time until the next starts."""
        match = self._match
        if not (match.latest.live and match.awaits_us) or self.seat.lost:
            return None
        if self.seat.in_play:
            return match.seconds_until(self._deal.closes_at)
        return match.seconds_until(
            match.turn(match.near, min(self._number + 1, DEALS - 1)).opens_at
        )

    def is_victory(self) -> bool:
        """Clearing the table is no win until the other side is known to have done worse."""
        return super().is_victory() and self._match.latest.takers[self._number] == self._match.side

    def subtitle(self) -> str:
        seconds = self.clock() if self.seat.in_play else None
        time = "" if seconds is None else f" · {remarks.clock(seconds)}"
        return f"Deal {self._number + 1} of {DEALS}{time}"

    def blocks(self, look: Look, tally: Tally | None) -> tuple[Block, ...]:
        match = self._match
        if not look.side:
            return self._in_brief(look) if self.seat.in_play else ()
        terms = PanelLine(remarks.terms(match.latest), tone="muted")
        deals = (*map(self._result, range(DEALS)), PanelLine(), terms)
        sides = (self._side(side, look.side.columns - 6) for side in (self._far, match.near))
        return (*sides, *self._time_left(), Block("Deals", deals))

    def _in_brief(self, look: Look) -> tuple[Block, ...]:
        """It is asked for at every key, and changes with few of them."""
        hurry = seconds if (seconds := self.clock()) is not None and seconds <= HURRY else None
        if (now := (look, self._match.edition, hurry)) != self._briefed_for:
            self._briefed_for, self._briefed = now, (Block("", (), self._brief(look, hurry)),)
        return self._briefed

    def _brief(self, look: Look, seconds: int | None) -> str:
        match = self._match
        theirs = match.turn(self._far, self._number)
        if seconds is not None and not look.compact:
            return f"{self._deal.rival} {seconds} s left!"
        if not look.compact or theirs.ended_at or theirs.left is None:
            return shorten(self._deal.rival, look.columns - 2)
        name = shorten(match.name(self._far), 22)
        return f"{name}: {theirs.score:,} · {theirs.left} left"

    def _side(self, side: int, columns: int) -> Block:
        seat, match = self.seat, self._match
        turn, is_own = match.turn(side, self._number), side == match.side
        title = shorten(match.name(side), columns)
        if is_own:
            progress, position = seat.game.progress, seat.play.position
            turn = turn._replace(
                score=position.score, left=progress(position) if progress else None
            )
        elif match.latest.state is State.WAITING:
            return Block("Opponent", (PanelLine(self._deal.rival, tone="muted"),))
        elif not match.has_begun(side, self._number):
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

    def _time_left(self) -> tuple[Block, ...]:
        if (seconds := self.clock()) is None or not self.seat.in_play:
            return ()
        bar, time = (seconds, 60 * self.seat.game.duel_minutes), remarks.clock(seconds)
        line = PanelLine(value=time, bar=bar, tone="accent" if seconds <= HURRY else "plain")
        return (Block("Time left", (line,)),)

    def _result(self, number: int) -> PanelLine:
        match = self._match
        if (taker := match.latest.takers[number]) is None:
            return PanelLine(f"{number + 1}", "now" if number == self._number else "-", "muted")
        result = "halved" if taker == HALVED else "won" if taker == match.side else "lost"
        scores = (f"{match.turn(side, number).score:,}" for side in (match.near, self._far))
        tone: Tone = "accent" if taker == match.side else "plain"
        return PanelLine(f"{number + 1} {result}", "-".join(scores), tone)

    def hints_afterwards(self) -> tuple[Hint, ...]:
        return Hint("N", "result" if self._number + 1 == DEALS else "next deal"), REVIEW, LEAVE

    def verdict(self) -> tuple[Note, ...]:
        seat, match = self.seat, self._match
        own = f"{table_remarks.why_over(seat)} {seat.play.position.score:,} points."
        result = remarks.deal_result(match, self._number)
        if not match.latest.is_open:
            result = f"{result} {remarks.status(match)}".strip()
        rival = () if result or self.display.look.side else (Note(self._deal.rival, "band"),)
        return Note(result or own, "heading"), *rival

    def what_next(self) -> str:
        starts = "" if (seconds := self.clock()) is None else f", which starts in {seconds} s"
        return f"{self._deal.onward}{starts}."
