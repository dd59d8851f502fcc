"""Badges add this to the upkeep of a board."""

from typing import Any

from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.domain.admin.holdings import PLAYER_DATA, Holding, PlayerData
from carddoor.domain.transaction import Transaction
from carddoor.features.badges import earned, tally
from carddoor.store.schema import BadgeTally


def _badges(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    return [badge.public() for badge in earned.of_player(tx, account_id)]


_DATA = PlayerData(exported=[Holding("badges", (BadgeTally,), _badges)])
HOOKS = [PLAYER_DATA(_DATA), GAMES_CHANGED(tally.forget)]
