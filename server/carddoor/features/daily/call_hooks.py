"""What the daily deal adds to a call."""

from carddoor.app.crowd import CHORES
from carddoor.app.flows import dealing
from carddoor.app.flows.menus import MAIN_MENU, MenuEntry
from carddoor.app.play.occasion import OCCASIONS
from carddoor.features.daily.grader import grade_for_ever
from carddoor.features.daily.table import DailyOccasion

HOOKS = [
    OCCASIONS(DailyOccasion()),
    MAIN_MENU(MenuEntry(10, "D", "Daily deal", dealing.daily_deal, "daily deal")),
    CHORES(grade_for_ever),
]
