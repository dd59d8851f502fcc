"""Talk adds these to the upkeep of a board."""

from carddoor.domain.admin.administration import BELONGINGS, REMOVING
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.admin.linking import LINKING
from carddoor.domain.transaction import Transaction
from carddoor.features.talk import ignoring, messages, wall
from carddoor.store.schema import WallLine


def _take_back_words(tx: Transaction, account_id: int) -> None:
    wall.remove_all(tx, account_id)
    messages.withdraw(tx, account_id)


HOOKS = [
    TIDY(messages.tidy),
    BELONGINGS(("wall line", lambda account_id: WallLine.account_id == account_id)),
    *map(LINKING, (wall.move, messages.move, ignoring.merge)),
    REMOVING(ignoring.pass_on),
    REMOVING(_take_back_words),
]
