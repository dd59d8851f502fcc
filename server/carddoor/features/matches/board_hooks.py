"""What matches add to the stored board."""

from carddoor.domain.admin.administration import BELONGINGS, REMOVING
from carddoor.domain.admin.archive import OUT_OF_TIME
from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.admin.linking import LINKING
from carddoor.domain.admin.personal_data import HOLDINGS, RETIRING
from carddoor.domain.play.sealing import SEALS
from carddoor.features.badges.earned import BROUGHT
from carddoor.features.matches import personal_data, turns
from carddoor.features.matches.contests import honours
from carddoor.features.matches.contests import sheets as contest_sheets
from carddoor.features.matches.contests import upkeep as contests
from carddoor.features.matches.duels import badges, sheets, upkeep
from carddoor.features.matches.races import rules as races
from carddoor.reports.sheet import SHEETS

HOOKS = [
    # These two come first, since what follows would void or drop a contest with one of its seats.
    LINKING(contests.merge),
    REMOVING(contests.before_removal),
    GAMES_CHANGED(contests.games_changed),
    HOLDINGS(contests.MADE),
    TIDY(races.tidy),
    BROUGHT(badges.BADGES),
    BELONGINGS(("duel", upkeep.duels_of)),
    OUT_OF_TIME(turns.is_out_of_time),
    TIDY(upkeep.tidy),
    LINKING(upkeep.merge),
    RETIRING(upkeep.before_retiring),
    *map(HOLDINGS, personal_data.OF_MATCHES),
    REMOVING(upkeep.before_removal),
    SEALS(turns.seal),
    SHEETS(sheets.KIND),
    SHEETS(contest_sheets.KIND),
    BROUGHT(honours.BADGES),
]
