"""A message goes from one player to another, and waits until it has been shown to them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, delete, update

from carddoor.bus import Event
from carddoor.domain.accounts import accounts, measures
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.features.talk.lines import WITHIN, TalkLine, checked, lines_of
from carddoor.store.schema import Call, Message, Moment, Node

MOST_WAITING = 10  # from one player for another


@dataclass(frozen=True)
class MessageSent(Event):
    """It holds the whole message, so that every call of its reader can show it."""

    to_id: int
    message_id: int
    sender_id: int
    sender: str
    text: str


@dataclass(frozen=True)
class MessagesWithdrawn(Event):
    """Every call is to forget the messages that it has had from this sender since this time."""

    sender_id: int
    since: float  # It is in seconds from the epoch.


@concurrent
def send(tx: Transaction, account_id: int | None, handle: str, typed: str) -> tuple[TalkLine, bool]:
    """Return the message and whether its reader is on. An ignored sender is never told so."""
    sender, text = checked(tx, account_id, typed)
    if (reader := accounts.require(tx, handle)).id == account_id:
        raise Refusal("That is you.")
    between = (Message.account_id == account_id, Message.to_id == reader.id)
    if tx.count(*between, ~Message.shown) >= MOST_WAITING:
        raise Refusal(f"{reader.handle} has yet to read your last {MOST_WAITING} messages.")
    message_id = tx.insert(Message, account_id=account_id, to_id=reader.id, at=tx.now, text=text)
    tx.publish(MessageSent(reader.id, message_id, sender.id, sender.handle, text))
    is_on = tx.count(Call.account_id == reader.id, Node.call_id == Call.id) > 0
    return TalkLine(message_id, tx.now, sender.id, sender.handle, text, reader.handle), is_on


_NOW = bindparam("now", type_=Moment)
_WAITING = (
    lines_of(Message)
    .where(Message.to_id == bindparam("reader"), ~Message.shown)
    .where(~measures.holding("muted", _NOW), ~measures.holding("locked", _NOW))
    .order_by(Message.id)
)


def waiting_for(tx: Transaction, reader: Player) -> list[TalkLine]:
    """Return the unread messages, except those of a sender who is muted or locked just now."""
    rows = tx.rows(_WAITING, reader=reader.id, now=tx.now)
    return [TalkLine(*row)._replace(to=reader.handle) for row in rows]


@concurrent
def mark_shown(tx: Transaction, message_ids: Collection[int]) -> None:
    tx.run(update(Message).where(Message.id.in_(message_ids)).values(shown=True))


def withdraw(tx: Transaction, sender_id: int, since: datetime | None = None) -> None:
    """Delete a player's waiting messages, and take those that were delivered off every screen."""
    when = [Message.at >= since] if since else []
    tx.run(delete(Message).where(Message.account_id == sender_id, ~Message.shown, *when))
    tx.publish(MessagesWithdrawn(sender_id, since.timestamp() if since else 0))


def tidy(tx: Transaction) -> None:
    tx.run(delete(Message).where(Message.shown, Message.at < tx.now - WITHIN))
