"""These parts make the daily deal's table differ from that of a scored game."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from carddoor.app.flows import sharing
from carddoor.app.play.occasion import Occasion
from carddoor.app.play.seat import Seat
from carddoor.app.session import Session
from carddoor.domain.play import records
from carddoor.domain.scores.progress import Progress
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.daily import daily, habit, screen
from carddoor.games.rules import AnyPlay, Ending
from carddoor.plaintext import plural
from carddoor.sdk import Area, Look, Tally, words
from carddoor.sdk.widgets import Hint
from carddoor.store.schema import Mode
from carddoor.terminal.cells import Patch
from carddoor.ui.screen.parts.around_table import LEAVE, SCORES, SHARE, ScreenParts
from carddoor.ui.screen.parts.side import Block, PanelLine
from carddoor.ui.screen.parts.standings import Standings
from carddoor.ui.text.table import SpokenParts


class JustEnded:
    """A call keeps what is to be said of the daily deal that it ended last."""

    result: habit.DailyResult | None = None
    shared: list[str]


def _read_result(tx: Transaction, game_id: int) -> tuple[habit.DailyResult, list[str]]:
    record = records.get(tx, game_id)
    result = habit.result(tx, record.account_id or 0, record.game, record.day)
    return result, sharing.result_lines(tx, record)


class DailyStandings(Standings):
    """Only finished attempts have a place, so these rows do not move during play."""

    _blocks: tuple[Block, ...] = ()

    async def read(self, most: int) -> None:
        seat, session = self._seat, self._session
        wanted = seat.game.key, seat.table.day, 2 * most, session.account_id or 0
        self._blocks = (await session.db.read(_leaders, *wanted),)

    def shown(self, tally: Tally | None) -> tuple[Block, ...]:
        return self._blocks


def _leaders(tx: Transaction, game: str, day: date, most: int, account_id: int) -> Block:
    rows = daily.table(tx, game, day, most)
    if (own := daily.own_line(tx, game, day, account_id)) and own not in rows:
        rows.append(own)
    lines = tuple(
        PanelLine(
            f"{row.rank:>2} {row.user}", f"{row.points:,}", "accent" if row == own else "plain"
        )
        for row in rows
    )
    return Block("Daily deal", lines or (PanelLine("Nobody has finished yet.", tone="muted"),))


class DailyParts(ScreenParts):
    panel = DailyStandings

    def subtitle(self) -> str:
        return "Daily deal"

    def hints_afterwards(self) -> tuple[Hint, ...]:
        return SHARE, SCORES, LEAVE

    def what_next(self) -> str:
        result, again = self.seat.session.state(JustEnded).result, "A new deal comes at midnight."
        if not result or self.is_victory():
            return again
        place = f"You are {result.place}." if result.place else None
        return words.sentences(place, f"Streak: {plural(result.streak, 'day')}.", again)

    def celebration(self, look: Look, empty: Area) -> Iterable[Patch]:
        ended = self.seat.session.state(JustEnded)
        if not ended.result:
            return super().celebration(look, empty)
        return screen.celebration(look, ended.result, self.seat.session.account_id, ended.shared)


class DailySpoken(SpokenParts):
    def standing(self) -> str:
        ended = self.seat.session.state(JustEnded)
        if not (self.seat.ending and (result := ended.result)):
            return ""
        leaders = [f"{row.user} {row.points:,}" for row in result.leaders]
        return words.sentences(
            *(f"{name}: {value}." for name, value in result.figures()),
            f"Best so far: {'; '.join(leaders)}." if result.turnout.players > 1 else None,
            f"To share: {' '.join(ended.shared)}" if self.seat.ending is Ending.WON else None,
        )


class DailyOccasion(Occasion):
    mode, doing, purpose = Mode.DAILY, "Playing the {} daily deal", "the daily deal"
    scores, no_next = "daily-deal", "A new daily deal comes at midnight. X leaves."
    on_screen, in_text = DailyParts, DailySpoken

    def wants_winnable(self, session: Session) -> bool:
        return True

    async def store_end(
        self, seat: Seat, play: AnyPlay, ending: Ending
    ) -> tuple[Ending, Progress | None]:
        stored, ended = await super().store_end(seat, play, ending), seat.session.state(JustEnded)
        ended.result = None
        with suppress(Refusal):  # The game is stored, so its end is shown even without these.
            ended.result, ended.shared = await seat.session.db.read(_read_result, seat.table.id)
        return stored

    def afterwards(self, seat: Seat) -> str:
        return "C shares it, S reads the scores, X leaves. It opens for review when its day ends."
