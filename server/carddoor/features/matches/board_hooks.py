"""What matches add to the stored board."""

from carddoor.domain.admin.archive import OUT_OF_TIME
from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.domain.admin.holdings import PLAYER_DATA, PlayerData
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.play.sealing import SEALS
from carddoor.features.badges.earned import BROUGHT
from carddoor.features.matches import personal_data, turns
from carddoor.features.matches.contests import honours
from carddoor.features.matches.contests import sheets as contest_sheets
from carddoor.features.matches.contests import upkeep as contests
from carddoor.features.matches.duels import badges, sheets, upkeep
from carddoor.features.matches.races import rules as races
from carddoor.features.talk.lines import WITHDRAWING
from carddoor.reports.sheet import SHEETS

_DATA = PlayerData(
    exported=[contests.MADE, *personal_data.OF_MATCHES],
    counted=[("duel", upkeep.duels_of)],
    # Contests come first, since what follows would void or drop a contest with one of its seats.
    on_link=[contests.merge, upkeep.merge],
    why_not_retire=[contests.why_not_retire],
    on_retiring=[upkeep.before_retiring],
    on_removal=[contests.before_removal, upkeep.before_removal],
)
HOOKS = [
    PLAYER_DATA(_DATA),
    GAMES_CHANGED(contests.games_changed),
    WITHDRAWING(contests.withdraw_titles),
    TIDY(races.tidy),
    BROUGHT(badges.BADGES),
    OUT_OF_TIME(turns.is_out_of_time),
    TIDY(upkeep.tidy),
    SEALS(turns.seal),
    SHEETS(sheets.KIND),
    SHEETS(contest_sheets.KIND),
    BROUGHT(honours.BADGES),
]
