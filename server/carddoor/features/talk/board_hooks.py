"""Talk adds these to the upkeep of a board."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import aliased

from carddoor.domain.admin.holdings import PLAYER_DATA, Holding, PlayerData, rows_of
from carddoor.domain.admin.housekeeping import TIDY
from carddoor.domain.transaction import Transaction
from carddoor.features.talk import ignoring, messages, wall
from carddoor.store.schema import Account, Message, WallLine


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


_DATA = PlayerData(
    exported=[
        rows_of("wall", WallLine.account_id, "id at text"),
        Holding("messages", (Message,), _messages),
    ],
    counted=[("wall line", lambda account_id: WallLine.account_id == account_id)],
    owner_columns=[Message.account_id, Message.to_id],
    on_link=[wall.move, ignoring.merge],
    on_removal=[ignoring.pass_on, wall.remove_all, messages.withdraw],
)
HOOKS = [PLAYER_DATA(_DATA), TIDY(messages.tidy)]
