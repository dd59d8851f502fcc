"""What badges add to the upkeep of a board."""

from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.features.badges import tally

HOOKS = [GAMES_CHANGED(tally.forget)]
