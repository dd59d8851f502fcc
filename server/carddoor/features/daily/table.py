"""These parts make the daily deal's table differ from that of a scored game."""

from datetime import date

from carddoor.app.play.occasion import Occasion
from carddoor.app.play.seat import Seat
from carddoor.app.session import Session
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.sdk import Tally
from carddoor.sdk.widgets import Hint
from carddoor.store.schema import Mode
from carddoor.ui.screen.parts.around_table import LEAVE, SCORES, SHARE, ScreenParts
from carddoor.ui.screen.parts.side import Block, PanelLine
from carddoor.ui.screen.parts.standings import Standings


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
        return "A new deal comes at midnight."


class DailyOccasion(Occasion):
    mode, doing, purpose = Mode.DAILY, "Playing the {} daily deal", "the daily deal"
    scores, no_next = "daily-deal", "A new daily deal comes at midnight. X leaves."
    on_screen = DailyParts

    def wants_winnable(self, session: Session) -> bool:
        return True

    def afterwards(self, seat: Seat) -> str:
        return "C shares it, S reads the scores, X leaves. It opens for review when its day ends."
