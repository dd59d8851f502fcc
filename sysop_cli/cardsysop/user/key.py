from typing import BinaryIO

import click

from carddoor.domain.accounts import accounts, keys
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.accounts.keys import Key
from carddoor.domain.admin import administration, members
from carddoor.domain.transaction import Transaction
from cardsysop import output
from cardsysop.asking import text_of
from cardsysop.completion import handle_argument
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import json_option

LARGEST_FILE = 256 * 1024  # bytes


def keys_in(file: BinaryIO) -> list[Key]:
    return keys.parse(text_of(file, LARGEST_FILE))


def add_keys(tx: Transaction, player: Player, found: list[Key]) -> list[Key]:
    """Gives a player the keys, and returns those that they did not have already."""
    added = [each for each in found if administration.add_key(tx, player.id, each)]
    for each in added:
        log_action(tx, f'gave "{player.handle}" the key {each.fingerprint}')
    return added


def key_json(key: Key) -> dict[str, str]:
    return {"fingerprint": key.fingerprint, "key": key.text, "comment": key.comment}


def warn_if_shut_out(member: members.Member) -> None:
    if not member.ways_in:
        output.note(f"{member.user} now has no way in. Give them a key or a password.")


@click.group(short_help="Add, list and remove a player's SSH keys.")
def key() -> None:
    """Add, list and remove the public keys that let a player in.

    \b
    Examples:
      cardsysop user key add nightowl laptop.pub
      cardsysop user key list nightowl
    """


@key.command(short_help="Add the keys in a file.")
@handle_argument
@click.argument("file", type=click.File("rb"))
def add(handle: str, file: BinaryIO) -> None:
    """Add every key in FILE: a .pub file, an authorized_keys file, or - for standard input. If
    one is refused, none is added.

    \b
    Examples:
      cardsysop user key add nightowl laptop.pub
      cardsysop user key add nightowl ~nightowl/.ssh/authorized_keys
    """
    found = keys_in(file)
    with opened_site() as site, site.writing() as tx:
        player = accounts.require(tx, handle)
        added = add_keys(tx, player, found)
    for each in dict.fromkeys(found):
        verb = "now has" if each in added else "already had"
        output.say(f"{player.handle} {verb} {each.fingerprint} {each.comment}")


@key.command("list", short_help="List a player's keys.")
@handle_argument
@json_option
def list_keys(handle: str, as_json: bool) -> None:
    """List a player's keys.

    \b
    Example:
      cardsysop user key list nightowl
    """
    with opened_site() as site, site.reading() as tx:
        player = accounts.require(tx, handle)
        own = keys.of_account(tx, player.id)
    rows = ((each.fingerprint, each.algorithm, each.comment) for each in own)
    data = map(key_json, own) if as_json else None
    output.listing(("Fingerprint", "Type", "Comment"), rows, f"{player.handle} has no keys.", data)


@key.command(short_help="Remove one key.")
@handle_argument
@click.argument("naming", metavar="KEY")
def remove(handle: str, naming: str) -> None:
    """Remove one key. KEY is its fingerprint, the start of that, or its comment. A call in
    progress goes on: `cardsysop kick` ends it.

    \b
    Examples:
      cardsysop user key remove nightowl SHA256:q3Zr
      cardsysop user key remove nightowl owl@laptop
    """
    with opened_site() as site, site.writing() as tx:
        player = accounts.require(tx, handle)
        gone = administration.remove_key(tx, player.id, naming)
        log_action(tx, f'took from "{player.handle}" the key {gone.fingerprint}')
        member = members.member(tx, player.id)
    output.say(f"{player.handle} no longer has {gone.fingerprint} {gone.comment}")
    warn_if_shut_out(member)
