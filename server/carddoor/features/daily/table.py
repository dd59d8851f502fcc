"""How the daily deal's table differs from that of a scored game."""

from carddoor.app.play.occasion import Occasion
from carddoor.app.play.seat import Seat
from carddoor.app.session import Session
from carddoor.sdk.widgets import Hint
from carddoor.store.schema import Mode
from carddoor.ui.screen.parts.around_table import LEAVE, SCORES, SHARE, ScreenParts


class DailyParts(ScreenParts):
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
