"""What matches add to the stored board."""

from carddoor.domain.admin.administration import REMOVING
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.admin.linking import LINKING
from carddoor.domain.play.sealing import SEALS
from carddoor.features.matches import turns
from carddoor.features.matches.duels import sheets, upkeep
from carddoor.reports.sheet import SHEETS

HOOKS = [
    TIDY(upkeep.tidy),
    LINKING(upkeep.merge),
    REMOVING(upkeep.before_removal),
    SEALS(turns.seal),
    SHEETS(sheets.KIND),
]
