"""This module holds `cardsysop user link` and `unlink`."""

import sys
from contextlib import suppress

import click

from carddoor.domain.accounts import accounts
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.admin import linking, members
from carddoor.domain.transaction import Transaction
from carddoor.features.matches.duels import rating_book
from cardsysop import completion, output
from cardsysop.asking import confirm, yes_option
from cardsysop.context import log_action, opened_site
from cardsysop.user.key import warn_if_shut_out
from cardsysop.user.membership import counted


@click.command(short_help="Join a BBS caller's account to another.")
@click.argument("door_handle", shell_complete=completion.handles)
@completion.handle_argument
@yes_option
def link(door_handle: str, handle: str, yes: bool) -> None:
    """Join two accounts of one person. All that belongs to DOOR_HANDLE, who comes in through a
    BBS, moves to HANDLE, and DOOR_HANDLE is removed. The games cannot be parted again. If either
    is locked, unranked, muted or ignored, so is HANDLE. At a terminal it asks first.

    \b
    Example:
      cardsysop user link "Bob (bbs)" Bob
    """
    with opened_site() as site:
        with site.reading() as tx:
            caller, player = accounts.require(tx, door_handle), accounts.require(tx, handle)
        if not yes and sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(_Rehearsed), site.writing() as tx:
                outcome = _link(tx, caller, player)
                raise _Rehearsed
            output.say("After this link, which cannot be undone:", "bold")
            for line in outcome:
                output.say(f"  {line}")
            confirm(f"Link {caller.handle} to {player.handle}?", yes)
        with site.writing() as tx:
            outcome = _link(tx, caller, player)
        rating_book.finish_drafts(site)
    for line in outcome:
        output.say(line)


class _Rehearsed(Exception):
    """Raised to roll back a link that was made only to see what it would do."""


def _link(tx: Transaction, caller: Player, player: Player) -> list[str]:
    """Links the two accounts, and returns sentences that describe the result."""
    on_nodes = members.member(tx, caller.id).nodes
    joining = linking.link(tx, caller, player)
    log_action(tx, f'linked "{caller.handle}" to "{player.handle}", {counted(joining.moved)}')
    lines = [f"{caller.handle} is now part of {player.handle}, {counted(joining.moved)}."]
    if joining.restrictions:
        lines.append(f"{player.handle} is {output.listed(joining.restrictions)}, on every way in.")
    for game_id in joining.voided:
        lines.append(f"Game {game_id} is voided: it was a second attempt at a daily deal.")
    for game_id in joining.ended:
        lines.append(f"Game {game_id} is ended with its points: each account had one open.")
    if caller.has_password:
        lines.append(f"The password of {caller.handle} is gone.")
    if on_nodes:
        back = "" if "locked" in joining.restrictions else ", and can come straight back"
        lines.append(f"Node {output.listed(on_nodes)} is disconnected{back}.")
    return lines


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
    if member.locked or member.muted or not member.ranked:
        output.note("Their next call from the BBS makes a new account, with no restrictions.")
    warn_if_shut_out(member)
