"""This module holds `cardsysop user add`, `passwd` and `delete`."""

import shlex
import sys
from typing import BinaryIO

import click

from carddoor.domain.accounts import accounts, passwords
from carddoor.domain.admin import administration, members, purging
from carddoor.errors import Refusal
from carddoor.features.matches.duels import rating_book
from carddoor.games.catalog import title_of
from carddoor.plaintext import plural
from carddoor.store.database import Unavailable
from cardsysop import output
from cardsysop.asking import confirm, yes_option
from cardsysop.completion import handle_argument
from cardsysop.context import log_action, opened_site
from cardsysop.user.key import add_keys, keys_in


@click.command(short_help="Add a player.")
@click.argument("handle")
@click.option(
    "--key", type=click.File("rb"), metavar="FILE", help="A .pub or authorized_keys file."
)
def add(handle: str, key: BinaryIO | None) -> None:
    """Add a player, even when sign-up is closed. They need a key or a password to come in.

    \b
    Examples:
      cardsysop user add nightowl --key nightowl.pub
      cardsysop user add "Ada Marsh" && cardsysop user passwd "Ada Marsh"
    """
    found = keys_in(key) if key else []
    with opened_site() as site, site.writing() as tx:
        player = accounts.create(tx, handle)
        log_action(tx, f'added "{player.handle}"')
        added = add_keys(tx, player, found)
    if added:
        output.say(f"Added {player.handle}, with {plural(len(added), 'key')}.")
    else:
        output.say(f"Added {player.handle}, who needs a password or a key to come in:")
        output.say(f"  cardsysop user passwd {shlex.quote(player.handle)}")
        output.say(f"  cardsysop user key add {shlex.quote(player.handle)} FILE")


@click.command(short_help="Set a player's password.")
@handle_argument
def passwd(handle: str) -> None:
    """Set a player's password. It is asked for twice on a terminal, and is otherwise the first
    line of standard input. It is never an argument, which other users could see.

    \b
    Examples:
      cardsysop user passwd nightowl
      cardsysop user passwd nightowl < password.txt
    """
    with opened_site() as site:
        with site.reading() as tx:
            player = accounts.require(tx, handle)
        password_hash = passwords.hashed(_new_password())
        with site.writing() as tx:
            accounts.set_password(tx, player.id, password_hash)
            log_action(tx, f'set the password of "{player.handle}"')
    output.say(f"Set the password of {player.handle}.")


def _new_password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("New password", hide_input=True, confirmation_prompt="Again"))
    line = sys.stdin.buffer.readline(4096)
    if not line:
        raise Refusal("There is no terminal to ask on, and no password on standard input.")
    try:
        return line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise Refusal("The password on standard input is not UTF-8.") from None


@click.command(short_help="Delete a player and all their games.")
@handle_argument
@yes_option
def delete(handle: str, yes: bool) -> None:
    """Delete a player, with their games, scores, calls, words and lines in the log, after saying
    what they are. Only a backup brings them back: to keep someone out, use `user edit --lock`.

    \b
    Example:
      cardsysop user delete nightowl
    """
    with opened_site() as site:
        with site.reading() as tx:
            player = accounts.require(tx, handle)
            member = members.member(tx, player.id)
            belongings = administration.belongings(tx, player.id)
        output.say(f"Deleting {player.handle} removes for good:", "bold")
        output.say(f"  the account, {counted(belongings)}")
        for game, points in member.points.items():
            if points:
                output.say(f"  {plural(points, 'point')} in {title_of(game)} this season")
        output.say("  their messages, and their lines in the log")
        if belongings["game"]:
            output.say("  their place in every past table and record")
        if belongings["duel"]:
            duels = plural(belongings["duel"], "duel")
            output.say(f"  their side of {duels}, and what it did to any opponent's rating")
        if member.nodes:
            output.say(f"They are on node {output.listed(member.nodes)}, and will be cut off.")
        confirm(f"Delete {player.handle}?", yes)
        with site.writing() as tx:
            gone = counted(administration.belongings(tx, player.id))
            administration.erase(tx, player.id)
            log_action(tx, f"deleted account {player.id}, {gone}")
        output.say(f"Deleted {player.handle}.")
        rating_book.finish_drafts(site)
        try:
            purging.purge_if_owed(site)
        except Unavailable as trouble:
            output.note(f"The database's files hold traces until the board purges them. {trouble}")
    output.say(
        "Backups still hold them, as do any carddoor.db.* copies in the data directory, the log"
        " files of the server and doors, and bulletins already written."
    )


def counted(belongings: dict[str, int]) -> str:
    parts = [plural(count, noun) for noun, count in belongings.items() if count and noun != "duel"]
    return f"with {output.listed(parts) or 'no games'}"
