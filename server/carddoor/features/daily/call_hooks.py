"""These are the answers by which the daily deal joins a call."""

from carddoor.app.crowd import CHORES
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.flows.scores import STATISTICS
from carddoor.app.flows.sharing import BOASTS
from carddoor.app.front import FOR_ONE
from carddoor.app.play.occasion import OCCASIONS
from carddoor.domain.transaction import Transaction
from carddoor.features.badges.card import FIGURES, CardFigure
from carddoor.features.company.news import NEWS, NewsSource
from carddoor.features.daily import daily, flows, front, habit, news
from carddoor.features.daily.grader import grade_for_ever
from carddoor.features.daily.table import DailyOccasion
from carddoor.plaintext import plural
from carddoor.sdk import AnySpec


def _streak_in_statistics(tx: Transaction, account_id: int, game: str) -> tuple[str, str]:
    return "Daily deal streak", plural(daily.streak(tx, account_id, game), "day")


def _streak_on_card(tx: Transaction, account_id: int, game: AnySpec) -> CardFigure:
    streak = daily.streak(tx, account_id, game.key)
    return CardFigure(70, "Daily streak", f"{streak:,}", bool(streak))


HOOKS = [
    FOR_ONE(front.for_one),
    BOASTS(habit.boast),
    NEWS(NewsSource(60, news.since)),
    STATISTICS(_streak_in_statistics),
    FIGURES(_streak_on_card),
    OCCASIONS(DailyOccasion()),
    MAIN_MENU(
        MenuEntry(
            10,
            "D",
            "Daily deal",
            flows.daily_deal,
            "daily deal",
            about="the same cards for everyone",
        )
    ),
    CHORES(grade_for_ever),
]
