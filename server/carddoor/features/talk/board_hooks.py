"""Talk adds these to the upkeep of a board."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import aliased

from carddoor.domain.admin.administration import BELONGINGS, REMOVING
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.admin.linking import LINKING
from carddoor.domain.admin.personal_data import HOLDINGS, Holding, rows_of
from carddoor.domain.transaction import Transaction
from carddoor.features.talk import ignoring, messages, wall
from carddoor.store.schema import Account, Message, WallLine


def _take_back_words(tx: Transaction, account_id: int) -> None:
    wall.remove_all(tx, account_id)
    messages.withdraw(tx, account_id)


def _messages(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    """Leaves out whether each was shown, which would tell a sender that they are ignored."""
    sender, reader = aliased(Account), aliased(Account)
    query = (
        select(Message.at, sender.handle.label("by"), reader.handle.label("to"), Message.text)
        .join(sender, sender.id == Message.account_id)
        .join(reader, reader.id == Message.to_id)
        .where((Message.account_id == account_id) | (Message.to_id == account_id))
    )
    return [row._asdict() for row in tx.rows(query.order_by(Message.id))]


HOOKS = [
    HOLDINGS(rows_of("wall", WallLine.account_id, "id at text")),
    HOLDINGS(Holding("messages", (Message,), _messages)),
    TIDY(messages.tidy),
    BELONGINGS(("wall line", lambda account_id: WallLine.account_id == account_id)),
    *map(LINKING, (wall.move, messages.move, ignoring.merge)),
    REMOVING(ignoring.pass_on),
    REMOVING(_take_back_words),
]
