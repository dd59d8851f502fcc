"""A duel's table: the usual one, with a clock above it and the other side beside it."""

from carddoor.app import remarks as table_remarks
from carddoor.features.matches.duels import remarks
from carddoor.features.matches.duels.duel import DEALS, TIED
from carddoor.features.matches.following import HURRY
from carddoor.features.matches.match import State
from carddoor.features.matches.screen import MatchParts
from carddoor.reports.columns import shorten
from carddoor.sdk.look import Look
from carddoor.sdk.view import Tally
from carddoor.sdk.widgets import Hint, Note
from carddoor.ui.screen.parts.around_table import LEAVE, REVIEW
from carddoor.ui.screen.parts.side import Block, PanelLine, Tone


class DuelParts(MatchParts):
    deal: remarks.DuelDeal
    _briefed_for: tuple[object, ...] = ()

    def clock(self) -> int | None:
        """After the deal, it is the time until the next one starts."""
        match = self.match
        if not (self.seat.ending and match.latest.live and match.awaits_us):
            return super().clock()
        return match.seconds_until(match.turn(match.near, min(self.number + 1, DEALS - 1)).opens_at)

    def subtitle(self) -> str:
        return self.with_time(f"Deal {self.number + 1} of {DEALS}")

    def blocks(self, look: Look, tally: Tally | None) -> tuple[Block, ...]:
        match = self.match
        if not look.side:
            return self._in_brief(look) if self.seat.in_play else ()
        terms = PanelLine(remarks.terms(match.latest), tone="muted")
        resign = [PanelLine("G resigns", tone="muted")] * (match.latest.state is State.PLAYING)
        deals = (*map(self._result, range(DEALS)), PanelLine(), terms, *resign)
        gone = (
            (Block("Away", (PanelLine(away, tone="accent"),)),)
            if (away := remarks.absence(match))
            else ()
        )
        sides = (self._side(side, look.side.columns - 6) for side in (1 - match.near, match.near))
        return (*gone, *sides, *self.time_left(), Block("Deals", deals))

    def _in_brief(self, look: Look) -> tuple[Block, ...]:
        """It is asked for at every key, and changes with few of them."""
        if away := remarks.absence(self.match):
            return (Block("", (), away),)
        hurry = seconds if (seconds := self.clock()) is not None and seconds <= HURRY else None
        if (now := (look, self.match.edition, hurry)) != self._briefed_for:
            self._briefed_for, self._briefed = now, (Block("", (), self._brief(look, hurry)),)
        return self._briefed

    def _brief(self, look: Look, seconds: int | None) -> str:
        match = self.match
        theirs = match.turn(1 - match.near, self.number)
        if seconds is not None and not look.compact:
            return f"{self.deal.rival} {seconds} s left!"
        if not look.compact or theirs.ended_at or theirs.left is None:
            return shorten(self.deal.rival, look.columns - 2)
        name = shorten(match.name(1 - match.near), 22)
        return f"{name}: {theirs.score:,} · {theirs.left} left"

    def _side(self, side: int, columns: int) -> Block:
        seat, match = self.seat, self.match
        turn, is_own = match.turn(side, self.number), side == match.side
        title = shorten(match.name(side), columns)
        if is_own:
            progress, position = seat.game.progress, seat.play.position
            turn = turn._replace(
                score=position.score, left=progress(position) if progress else None
            )
        elif match.latest.state is State.WAITING:
            return Block("Opponent", (PanelLine(self.deal.rival, tone="muted"),))
        elif not match.has_begun(side, self.number):
            return Block(title, (PanelLine("Not begun.", tone="muted"),))
        is_mark = turn.ended_at and seat.in_play and not is_own
        lines = [PanelLine("Score to beat" if is_mark else "Score", f"{turn.score:,}", "accent")]
        if turn.left is not None and self.to_clear:
            cleared = (self.to_clear - turn.left, self.to_clear)
            lines += [
                PanelLine("Cards left", str(turn.left)),
                PanelLine(bar=cleared, tone="accent"),
            ]
        return Block(title, tuple(lines))

    def _result(self, number: int) -> PanelLine:
        match = self.match
        if (taker := match.latest.takers[number]) is None:
            return PanelLine(f"{number + 1}", "now" if number == self.number else "-", "muted")
        result = "tied" if taker == TIED else "won" if taker == match.side else "lost"
        scores = (f"{match.turn(side, number).score:,}" for side in (match.near, 1 - match.near))
        tone: Tone = "accent" if taker == match.side else "plain"
        return PanelLine(f"{number + 1} {result}", "-".join(scores), tone)

    def hints_afterwards(self) -> tuple[Hint, ...]:
        return Hint("N", "result" if self.number + 1 == DEALS else "next deal"), REVIEW, LEAVE

    def verdict(self) -> tuple[Note, ...]:
        seat, match = self.seat, self.match
        own = f"{table_remarks.why_over(seat)} {seat.play.position.score:,} points."
        result = remarks.deal_result(match, self.number)
        if not match.latest.is_open:
            result = f"{result} {remarks.status(match)}".strip()
        word = remarks.absence(match) or ("" if result else self.deal.rival)
        rival = (Note(word, "band"),) if word and not self.display.look.side else ()
        return Note(result or own, "heading"), *rival

    def what_next(self) -> str:
        starts = "" if (seconds := self.clock()) is None else f", which starts in {seconds} s"
        return f"{self.deal.onward}{starts}."
