from functools import partial

import click

from carddoor.domain.accounts import accounts, browsers
from carddoor.errors import Refusal
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.completion import handle_argument
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import json_option


@click.group(short_help="List and sign out a player's browsers.")
def browser() -> None:
    """List the browsers that are signed in as a player, and sign them out.

    \b
    Examples:
      cardsysop user browser list nightowl
      cardsysop user browser remove nightowl
    """


@browser.command("list", short_help="List a player's browsers.")
@handle_argument
@json_option
def list_browsers(handle: str, as_json: bool) -> None:
    """List a player's browsers, the most recently used first.

    \b
    Example:
      cardsysop user browser list nightowl
    """
    with opened_site() as site, site.reading() as tx:
        player, zone = accounts.require(tx, handle), tx.settings.zone
        own = browsers.of_account(tx, player.id)
    when = partial(output.moment, zone=zone)
    output.listing(
        (">Id", "Browser", "Signed in", "Last call"),
        ((each.id, each.name, when(each.signed_in_at), when(each.used_at)) for each in own),
        f"{player.handle} has no browser signed in.",
        (each.public() for each in own) if as_json else None,
    )


@browser.command(short_help="Sign out one browser, or all.")
@handle_argument
@click.argument("number", metavar="[ID]", type=int, required=False)
def remove(handle: str, number: int | None) -> None:
    """Sign out the browser with this ID, or without one all of the player's. Its call ends.

    \b
    Examples:
      cardsysop user browser remove nightowl 12
      cardsysop user browser remove nightowl
    """
    with opened_site() as site, site.writing() as tx:
        player = accounts.require(tx, handle)
        gone = [each for each in browsers.of_account(tx, player.id) if number in (None, each.id)]
        if number is None:
            browsers.sign_out_all(tx, player.id)
        elif gone:
            browsers.sign_out(tx, gone[0])
        else:
            raise Refusal(f'"{player.handle}" has no browser with the id {number}.')
        log_action(tx, f'signed "{player.handle}" out of {plural(len(gone), "browser")}')
    output.say(f"{player.handle} is signed out of {plural(len(gone), 'browser')}.")
