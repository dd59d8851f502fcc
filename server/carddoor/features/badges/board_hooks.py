"""Badges add this to the upkeep of a board."""

from typing import Any

from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.domain.admin.personal_data import HOLDINGS, Holding
from carddoor.domain.transaction import Transaction
from carddoor.features.badges import earned, tally
from carddoor.store.schema import BadgeTally


def _badges(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    return [badge.public() for badge in earned.of_player(tx, account_id)]


HOOKS = [HOLDINGS(Holding("badges", (BadgeTally,), _badges)), GAMES_CHANGED(tally.forget)]
