"""A contest's deal at the table. Once it is over, the table shows how the field did on it."""

from contextlib import suppress

from carddoor.app import remarks as table_remarks
from carddoor.app.play.seat import Seat
from carddoor.errors import Refusal
from carddoor.features.matches.contests import outlook, remarks
from carddoor.features.matches.screen import MatchParts, brief_name
from carddoor.features.matches.table import MatchDeal
from carddoor.features.matches.text import MatchNarration
from carddoor.games.rules import AnyPlay, Ending
from carddoor.reports.columns import shorten
from carddoor.sdk.look import Look
from carddoor.sdk.view import Tally
from carddoor.sdk.widgets import Hint, Note
from carddoor.ui.screen.parts.around_table import LEAVE, ScreenParts
from carddoor.ui.screen.parts.side import Block, PanelLine

_BESIDE = 8  # rows of the field, in the side panel


class ContestParts(MatchParts):
    deal: "ContestDeal"

    def subtitle(self) -> str:
        return self.deal.which.capitalize()

    def blocks(self, look: Look, tally: Tally | None) -> tuple[Block, ...]:
        if not look.side:
            return ()
        if self.deal.field:
            rows = (
                row for at, row in enumerate(self.deal.field.rows) if at < _BESIDE or row.is_own
            )
            names = look.side.columns - 14
            lines = [
                PanelLine(
                    shorten(f"{row.place or ' '} {brief_name(row.name)}", names),
                    row.cells[0],
                    "accent" if row.is_own else "plain",
                )
                for row in rows
            ]
            return (Block("The field", tuple(lines)),)
        entry = self.match.latest
        lines = [PanelLine(entry.fixture.title, tone="muted")]
        for number, turn in enumerate(entry.seats[0].turns[: self.number]):
            lines.append(PanelLine(f"Deal {number + 1}", f"{turn.score:,}"))
        lines.append(
            PanelLine(f"Deal {self.number + 1}", f"{self.seat.play.position.score:,}", "accent")
        )
        hidden = PanelLine("You see the others' scores when you have finished.", tone="muted")
        return (Block("Contest", (lines[0], *lines[1:][-_BESIDE:], PanelLine(), hidden)),)

    def is_victory(self) -> bool:
        return ScreenParts.is_victory(self)

    def hints_afterwards(self) -> tuple[Hint, ...]:
        return Hint("N", self.deal.onward), Hint("F", "the field"), LEAVE

    def verdict(self) -> tuple[Note, ...]:
        own = f"{table_remarks.why_over(self.seat)} {self.seat.play.position.score:,} points."
        return (Note(own, "heading"),)

    def what_next(self) -> str:
        return " ".join(self.deal.outcome)


class ContestNarration(MatchNarration):
    deal: "ContestDeal"

    def heading(self) -> str:
        fixture = self.match.latest.fixture
        resumed = " Carrying on where you left off." * self.seat.table.resumed
        return f"{fixture.title}: {fixture.game_title}, {self.deal.which}.{resumed}"

    def standing(self) -> str:
        rows = self.deal.field.rows if self.deal.field else ()
        return " ".join((*self.deal.outcome[:1], *remarks.read_out(rows, 5)))

    def catch_up(self, has_moved: bool) -> None:
        """Nothing happens away from the cards, since the others play at other hours."""


class ContestDeal(MatchDeal):
    on_screen, in_text = ContestParts, ContestNarration
    field: remarks.ResultTable | None = None  # This and the next are read when the deal has ended.
    outcome: tuple[str, ...] = ()

    @property
    def which(self) -> str:
        return f"deal {self.number + 1} of {self.match.latest.deals}"

    @property
    def onward(self) -> str:
        return "next deal" if self.match.awaits_us else "standings"

    def moved(self, play: AnyPlay) -> None:
        """Nobody follows an entry, so its score is not sent."""

    async def store_end(self, seat: Seat, play: AnyPlay, ending: Ending) -> tuple[Ending, None]:
        stored, session = await super().store_end(seat, play, ending), seat.session
        with suppress(Refusal):  # The game has been stored, whatever else fails.
            seen = await session.db.read(
                outlook.read, self.match.latest.fixture.id, session.account_id
            )
            self.field = remarks.on_deal(seen, self.number)
            self.outcome = remarks.verdict(seen, self.number), remarks.best_other(seen, self.number)
        return stored

    def leaving(self, seat: Seat) -> str:
        return "keeps this deal until the close"

    def fate(self, seat: Seat) -> str:
        return "Your deal is kept until the contest closes."

    def afterwards(self, seat: Seat) -> str:
        return f"N {'deals the next' if self.match.awaits_us else 'shows the standings'}, X leaves."
