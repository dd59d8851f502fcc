"""`cardsysop who`, `kick` and `message`. The console does the last two through this module too."""

from typing import Any

import click

from carddoor.domain.admin.log_reader import whence
from carddoor.domain.presence import interrupting, roster
from carddoor.domain.presence.roster import OnNode
from carddoor.domain.transaction import Transaction
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import NUMBER, json_option


@click.command()
@json_option
def who(as_json: bool) -> None:
    """Show who is on each node, what they are doing and where they called from.

    \b
    Example:
      cardsysop who
    """
    with opened_site(any_timezone=True) as site, site.reading() as tx:
        callers = roster.who(tx)
    rows = (
        (str(c.node), c.user, c.doing, output.duration(tx.now - c.since), whence(c.origin))
        for c in callers
    )
    data = map(_json, callers) if as_json else None
    output.listing((">Node", "Player", "Doing", ">On for", "From"), rows, "Nobody is on.", data)


def _json(caller: OnNode) -> dict[str, Any]:
    private = {"via": caller.origin.via, "address": caller.origin.address, "since": caller.since}
    return caller.public() | private


@click.command()
@click.argument("node", metavar="NODE", type=NUMBER)
@click.option("--reason", default="", metavar="TEXT", help="Shown to the caller.")
def kick(node: int, reason: str) -> None:
    """Disconnect a node. Its game is kept, and the caller may come straight back: `user edit
    --lock` and `ban add` prevent that.

    \b
    Example:
      cardsysop kick 3 --reason "Back in five minutes"
    """
    with opened_site(any_timezone=True) as site, site.writing() as tx:
        done = send_kick(tx, node, reason)
    output.say(done)


def send_kick(tx: Transaction, node: int, reason: str) -> str:
    caller = interrupting.kick(tx, node, reason)
    log_action(tx, f'kicked "{caller.user}" from node {node}{reason and ": "}{reason}')
    return f"Disconnecting {caller.user} from node {node}."


@click.command()
@click.option("--node", type=NUMBER, help="Only this node.")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def message(node: int | None, words: tuple[str, ...]) -> None:
    """Show a line of up to 200 characters to everybody who is on, or to one node.

    \b
    Examples:
      cardsysop message "Restarting at ten. Your games are kept."
      cardsysop message --node 3 "Well played!"
    """
    with opened_site(any_timezone=True) as site, site.writing() as tx:
        done = send_message(tx, node, " ".join(words))
    output.say(done)


def send_message(tx: Transaction, node: int | None, text: str) -> str:
    if not (callers := interrupting.message(tx, text, node)):
        return "Nobody is on to read it."
    whom = f'"{callers[0].user}" on node {node}' if node else plural(len(callers), "node")
    log_action(tx, f"told {whom}: {' '.join(text.split())}")
    return f"Sent to {whom}."
