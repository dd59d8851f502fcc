"""`cardsysop who`, `kick` and `message`. The console does the last two through this module too."""

from typing import Any

import click

from carddoor.club import logbook, nodes
from carddoor.club.books import Books
from carddoor.club.nodes import OnNode
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.context import log_action, opened_club
from cardsysop.parameters import NUMBER, json_option


@click.command()
@json_option
def who(as_json: bool) -> None:
    """Show who is on each node, over SSH, through a door or at this machine.

    \b
    Example:
      cardsysop who
    """
    with opened_club() as club, club.reading() as books:
        callers = nodes.who(books)
    if as_json:
        output.json_array(map(_json, callers))
    elif not callers:
        output.say("Nobody is on.")
    else:
        output.table(
            (">Node", "Player", "Doing", ">On for", "From"),
            (
                (
                    str(each.node),
                    each.user,
                    each.doing,
                    output.duration(books.now - each.since),
                    logbook.whence(each.origin),
                )
                for each in callers
            ),
        )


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
    with opened_club() as club, club.writing() as books:
        done = send_kick(books, node, reason)
    output.say(done)


def send_kick(books: Books, node: int, reason: str) -> str:
    caller = nodes.kick(books, node, reason)
    log_action(books, f'kicked "{caller.user}" from node {node}{reason and ": "}{reason}')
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
    with opened_club() as club, club.writing() as books:
        done = send_message(books, node, " ".join(words))
    output.say(done)


def send_message(books: Books, node: int | None, text: str) -> str:
    if not (callers := nodes.message(books, text, node)):
        return "Nobody is on to read it."
    whom = f'"{callers[0].user}" on node {node}' if node else plural(len(callers), "node")
    log_action(books, f"told {whom}: {' '.join(text.split())}")
    return f"Sent to {whom}."
