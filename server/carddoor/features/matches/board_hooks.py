"""What matches add to the upkeep of a board."""

from carddoor.domain.admin.administration import REMOVING
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.admin.linking import LINKING
from carddoor.features.matches.duels import upkeep

HOOKS = [TIDY(upkeep.tidy), LINKING(upkeep.merge), REMOVING(upkeep.before_removal)]
