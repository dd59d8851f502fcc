"""Privacy adds the forgetting of addresses to the upkeep of a board."""

from carddoor.domain.admin.housekeeping import TIDY
from carddoor.features.privacy import rules

HOOKS = [TIDY(rules.forget_addresses)]
