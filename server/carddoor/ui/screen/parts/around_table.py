"""The table page shows these parts around the cards. A mode that differs brings its own."""

from collections.abc import Iterable, Sequence

from carddoor.app import remarks
from carddoor.app.play.seat import Seat
from carddoor.games.rules import Ending
from carddoor.plaintext import cut
from carddoor.sdk.look import Area, Look
from carddoor.sdk.view import Tally
from carddoor.sdk.widgets import Hint, Note
from carddoor.terminal.cells import Patch
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts import victory
from carddoor.ui.screen.parts.side import Block
from carddoor.ui.screen.parts.standings import Standings

LEAVE, SCORES, SHARE = Hint("X", "leave"), Hint("V", "scores"), Hint("C", "share")
REVIEW = Hint("W", "review")


class ScreenParts:
    """As they stand, these are the parts of a scored game and of practice."""

    panel = Standings

    def __init__(self, display: Display, seat: Seat) -> None:
        self.display, self.seat, table = display, seat, seat.table
        self.day_name = "Today" if table.day == table.dealt_on else remarks.short_date(table.day)
        self._standings = self.panel(display.session, seat)

    def clock(self) -> int | None:
        """Gives the seconds on a clock. The title is made again whenever they change."""
        return None

    def subtitle(self) -> str:
        seat = self.seat
        if rival := seat.occasion.to_beat:
            return f"To beat: {rival.score:,} ({cut(rival.name, 12)})"
        if seat.progress is None:
            return "Practice" * seat.is_practice
        own = seat.progress.allowance
        count = f"{seat.game.unit.title()} {own.played} of {own.played + own.left}"
        if own.day != seat.table.day or not own.played:
            count = "Begun earlier"
        return count if self.day_name == "Today" else f"{count} for {self.day_name}"

    async def refresh(self) -> None:
        """Reads what the side panel needs, each time that the page is about to take keys."""
        if side := self.display.look.side:
            await self._standings.refresh(side)

    def blocks(self, look: Look, tally: Tally | None) -> tuple[Block, ...]:
        return self._standings.blocks(look.side, tally) if look.side else ()

    def band(self, look: Look, y: int) -> Sequence[Patch]:
        """Draws a row of its own under the table, if it has one. The notes make room for it."""
        return ()

    def is_victory(self) -> bool:
        return self.seat.ending is Ending.WON

    def celebration(self, look: Look, empty: Area) -> Iterable[Patch]:
        """Draws what stands on the table after a victory. `empty` is where the cards were."""
        return (victory.letters(look, empty),)

    def hints_afterwards(self) -> tuple[Hint, ...]:
        onward = Hint("N", "what next" if self._is_out else "next deal")
        return onward, REVIEW, Hint("P", "practise it"), SHARE, SCORES, LEAVE

    def verdict(self) -> tuple[Note, ...]:
        """Says how the game has ended."""
        seat, why = self.seat, remarks.why_over(self.seat)
        outcome = "You win" if seat.ending is Ending.WON else f"{seat.game.unit} over"
        points = f"{outcome.upper()} · {seat.play.position.score:,} points"
        if len(points + why) + 5 > self.display.look.area.columns:
            return Note(points, "heading"), Note(why, "band")
        return (Note(f"{points} · {why}", "heading"),)

    def what_next(self) -> str:
        seat, game = self.seat, self.seat.game
        if seat.progress is None:
            return "N deals another."
        left = remarks.games_left(game, seat.progress.allowance, seat.session.today)
        then = "N shows what else you can play." if self._is_out else "N deals the next."
        return f"{remarks.earned(game, seat.free_games_earned)} {left}. {then}".strip()

    @property
    def _is_out(self) -> bool:
        return self.seat.progress is not None and not self.seat.progress.allowance.left
