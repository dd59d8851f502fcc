import sys
from typing import Any

import click

from carddoor.domain.accounts import bans, boards
from carddoor.domain.accounts.boards import Board
from carddoor.domain.admin import administration
from carddoor.domain.transaction import Transaction
from cardsysop import output
from cardsysop.asking import confirm, yes_option
from cardsysop.ban import shown
from cardsysop.completion import board_argument
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import json_option, whole_number

_NODES = whole_number(1, 100_000)
_FIRST = "The alias is RLogin's first name, and not what follows the bracket."
_ALTERED = "Let in ENiGMA's goldmine, though it sends alice and alice* as one name."
_address_option = click.option(
    "--address",
    "addresses",
    multiple=True,
    metavar="RANGE",
    help="Where it calls from. There its tag will do in place of its secret. May be repeated.",
)


@click.group()
def board() -> None:
    """Let other BBSes send their callers here, by RLogin or an SSH tunnel, to play in a league.

    \b
    Examples:
      cardsysop board add "The Bunker" --tag TB
      cardsysop board list
    """


@board.command(short_help="Register a board, and show its secret.")
@click.argument("name")
@click.option("--tag", required=True, metavar="TAG", help="Shown before its callers' names.")
@_address_option
@click.option(
    "--nodes", type=_NODES, default=boards.USUAL_NODES, show_default=True, help="Callers at once."
)
@click.option("--alias-first", is_flag=True, help=_FIRST)
@click.option("--accept-altered-names", is_flag=True, help=_ALTERED)
@json_option
def add(
    name: str,
    tag: str,
    addresses: tuple[str, ...],
    nodes: int,
    alias_first: bool,
    accept_altered_names: bool,
    as_json: bool,
) -> None:
    """Register a board. Its secret is shown this once: pass it to that board's sysop.

    \b
    Examples:
      cardsysop board add "The Bunker" --tag TB
      cardsysop board add Lighthouse --tag LH --address 192.0.2.7 --nodes 4
    """
    networks = [bans.parse_network(each) for each in addresses]
    with opened_site() as site, site.writing() as tx:
        added, secret = boards.add(
            tx, name, tag, networks, nodes, alias_first, accept_altered_names
        )
        log_action(tx, f"added the board {added}")
    if as_json:
        output.json_object({"name": added.name, "tag": added.tag, "secret": secret})
        return
    output.say(f"Added {added}.")
    _tell_secret(added, secret)
    if not site.settings.rlogin.enabled:
        output.say("Only the tunnel is open, until you set [rlogin] enabled = true.")


def _tell_secret(member: Board, secret: str) -> None:
    output.say(f"Its secret is {secret}. It cannot be shown again.")
    after = "" if member.alias_first else "alias"
    ways = [
        ("RLogin", f"the second name is [{secret}]{after}"),
        ("SSH tunnel", f"sign in as board:{member.tag}, with the secret as the password"),
    ]
    output.facts(ways, indent=2)


@board.command("list", short_help="List the member boards.")
@json_option
def list_boards(as_json: bool) -> None:
    """List the member boards.

    \b
    Example:
      cardsysop board list
    """
    with opened_site() as site, site.reading() as tx:
        found = [_public(tx, member) for member in boards.members(tx)]
    rows = (
        (
            *(each[key] for key in ("tag", "name", "players", "on", "nodes")),
            "first" if each["alias_first"] else "second",
            " ".join(each["addresses"]),
        )
        for each in found
    )
    headings = ("Tag", "Name", ">Players", ">On", ">Nodes", "Alias", "Addresses")
    output.listing(headings, rows, "There are no member boards.", found if as_json else None)


def _public(tx: Transaction, member: Board) -> dict[str, Any]:
    return {
        "name": member.name,
        "tag": member.tag,
        "addresses": [shown(network) for network in member.networks],
        "nodes": member.nodes,
        "alias_first": member.alias_first,
        "accept_altered_names": member.accept_altered_names,
        "players": boards.callers(tx, member),
        "on": boards.nodes_in_use(tx, member),
        "added_at": member.added_at,
    }


@board.command(short_help="Change a board's terms, or replace its secret.")
@board_argument
@click.option("--new-secret", is_flag=True, help="The old one stops working at once.")
@_address_option
@click.option("--no-address", is_flag=True, help="Always ask for its secret.")
@click.option("--nodes", type=_NODES, help="Callers at once.")
@click.option("--alias-first/--no-alias-first", default=None, help=_FIRST)
@click.option("--accept-altered-names/--no-accept-altered-names", default=None, help=_ALTERED)
@json_option
def edit(
    name: str,
    new_secret: bool,
    addresses: tuple[str, ...],
    no_address: bool,
    as_json: bool,
    **terms: int | None,
) -> None:
    """Change a board. NAME is its name or its tag. Addresses replace those that it had. Calls in
    progress go on.

    \b
    Examples:
      cardsysop board edit TB --new-secret
      cardsysop board edit TB --address 192.0.2.7 --address 2001:db8::/64 --nodes 8
    """
    if addresses and no_address:
        raise click.UsageError("Give --address or --no-address, not both.")
    networks = [bans.parse_network(each) for each in addresses] if addresses or no_address else None
    if not new_secret and all(term is None for term in (networks, *terms.values())):
        raise click.UsageError("Say what to change, such as --new-secret or --nodes.")
    with opened_site() as site, site.writing() as tx:
        member = boards.edit(tx, boards.require(tx, name), networks, **terms)
        secret = boards.new_secret(tx, member.id) if new_secret else None
        log_action(tx, f"changed the board {member}{' and its secret' if secret else ''}")
        facts = _public(tx, member)
    if as_json:
        output.json_object(facts | {"secret": secret})
        return
    output.say(f"Changed {member}.")
    if secret:
        _tell_secret(member, secret)


@board.command(short_help="Shut a board out. Its callers' games stay.")
@board_argument
@yes_option
def remove(name: str, yes: bool) -> None:
    """Shut a board out, and its callers with it, even those who have a password or a key. Their
    accounts and games stay, and can be linked or unlinked. A board that is added later, even with
    the same name and tag, starts afresh, so at a terminal this asks first.

    \b
    Example:
      cardsysop board remove TB
    """
    with opened_site() as site:
        with site.reading() as tx:
            member = boards.require(tx, name)
        question = f"If {member} is added again, its callers get new accounts. Remove it?"
        confirm(question, yes or not sys.stdin.isatty())
        with site.writing() as tx:
            administration.remove_board(tx, member)
            log_action(tx, f"removed the board {member}")
    output.say(f"Removed {member}. Its callers are shut out; their accounts and games are kept.")
