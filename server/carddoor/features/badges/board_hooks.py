"""What badges add to the upkeep of a board."""

from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.features.badges import tally
from carddoor.features.badges.earned import BROUGHT
from carddoor.features.matches.duels import badges

HOOKS = [GAMES_CHANGED(tally.forget), BROUGHT(badges.BADGES)]
