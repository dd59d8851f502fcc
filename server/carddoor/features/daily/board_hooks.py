"""What the daily deal adds to the stored board."""

from carddoor.domain.play.sealing import SEALED_DAYS, SEALS
from carddoor.features.daily import seal

HOOKS = [SEALS(seal.of_game), SEALED_DAYS(seal.of_day)]
