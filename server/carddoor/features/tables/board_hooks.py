"""What shared tables add to the stored board."""

from carddoor.features.badges.earned import BROUGHT
from carddoor.features.tables import lists

HOOKS = [BROUGHT(lists.BADGES)]
