"""`cardsysop user link` and `unlink`."""

import click

from carddoor.domain.accounts import accounts, linking
from carddoor.domain.admin import members
from cardsysop import completion, output
from cardsysop.context import log_action, opened_site
from cardsysop.user.key import warn_if_shut_out
from cardsysop.user.membership import counted


@click.command(short_help="Join a BBS caller's account to another.")
@click.argument("door_handle", shell_complete=completion.handles)
@completion.handle_argument
def link(door_handle: str, handle: str) -> None:
    """Join two accounts of one person. All that belongs to DOOR_HANDLE, who comes in through a
    BBS, moves to HANDLE, and DOOR_HANDLE is removed. The games cannot be parted again.

    \b
    Example:
      cardsysop user link "Bob (bbs)" Bob
    """
    with opened_site() as site, site.writing() as tx:
        caller, player = accounts.require(tx, door_handle), accounts.require(tx, handle)
        on_nodes = members.member(tx, caller.id).nodes
        joining = linking.link(tx, caller, player)
        log_action(tx, f'linked "{caller.handle}" to "{player.handle}", {counted(joining.moved)}')
    output.say(f"{caller.handle} is now part of {player.handle}, {counted(joining.moved)}.")
    for game_id in joining.voided:
        output.say(f"Game {game_id} is voided: it was a second attempt at a daily deal.")
    for game_id in joining.ended:
        output.say(f"Game {game_id} is ended with its points: each account had one open.")
    if caller.has_password:
        output.say(f"The password of {caller.handle} is gone.")
    if on_nodes:
        output.say(f"Node {output.listed(on_nodes)} is disconnected, and can come straight back.")


@click.command(short_help="Part an account from its BBS.")
@completion.handle_argument
def unlink(handle: str) -> None:
    """Part an account from every BBS caller that comes in as it. The games stay, and the caller
    gets a new account next time.

    \b
    Example:
      cardsysop user unlink Bob
    """
    with opened_site() as site, site.writing() as tx:
        player = accounts.require(tx, handle)
        detached = linking.unlink(tx, player)
        callers = output.listed(f"{each.external_id} on {each.board}" for each in detached)
        log_action(tx, f'unlinked "{player.handle}" from {callers}')
        member = members.member(tx, player.id)
    output.say(f"{player.handle} is no longer {callers}. The games stay.")
    warn_if_shut_out(member)
