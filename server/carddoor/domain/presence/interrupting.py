"""The sysop interrupts a call, to end it or to show a message."""

from carddoor.domain import notices
from carddoor.domain.presence.roster import OnNode, on_node, who
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal


def kick(tx: Transaction, node: int, reason: str = "") -> OnNode:
    caller = on_node(tx, node)
    notices.post(tx, notices.Kind.KICK, _short(reason), call_id=caller.call_id)
    return caller


def message(tx: Transaction, text: str, node: int | None = None) -> list[OnNode]:
    """Send the sysop's words to one node or all. Returns who will get them."""
    if not text.strip():
        raise Refusal("The message is empty.")
    callers = who(tx) if node is None else [on_node(tx, node)]
    call_id = None if node is None else callers[0].call_id
    notices.post(tx, notices.Kind.MESSAGE, _short(text), call_id=call_id)
    return callers


def _short(text: str) -> str:
    if len(text) > notices.LONGEST_MESSAGE:
        raise Refusal(f"That is {len(text)} characters; the most is {notices.LONGEST_MESSAGE}.")
    return " ".join(text.split())
