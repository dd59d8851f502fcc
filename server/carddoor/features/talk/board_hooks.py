"""What talk adds to the upkeep of a board."""

from carddoor.domain.admin.administration import REMOVING
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.features.talk import messages, wall

HOOKS = [TIDY(messages.tidy), REMOVING(lambda tx, _: tx.publish(wall.WallChanged()))]
