"""`cardsysop block` keeps the list of blocked words."""

import click

from carddoor.features.moderation import blocking
from cardsysop import output
from cardsysop.context import as_sysop, opened_site
from cardsysop.parameters import json_option, reason_option


@click.group()
def block() -> None:
    """Keep words out of new handles, talk and titles. The list starts empty.

    \b
    Examples:
      cardsysop block add casino
      cardsysop block list
    """


@block.command(short_help="Block a word or a phrase.")
@click.argument("word")
@click.option("--names-only", is_flag=True, help="Block it in handles, and allow it elsewhere.")
@reason_option
def add(word: str, names_only: bool, reason: str) -> None:
    """Block a word, however it is cased, spaced or disguised. A longer word that holds it passes,
    so add a plural by itself. Handles and lines that exist already are left alone.

    \b
    Examples:
      cardsysop block add "free coins"
      cardsysop block add moderator --names-only
    """
    with opened_site() as site, site.writing() as tx:
        stored = blocking.add(tx, as_sysop(), word, names_only, reason)
    output.say(f'Blocked "{stored}" in {_reach(names_only)}.')


@block.command("list", short_help="List the blocked words.")
@json_option
def list_words(as_json: bool) -> None:
    """List the blocked words.

    \b
    Example:
      cardsysop block list --json
    """
    with opened_site() as site, site.reading() as tx:
        found = blocking.listed(tx)
    rows = ((each.word, _reach(each.names_only)) for each in found)
    data = (each._asdict() for each in found) if as_json else None
    output.listing(("Word", "Blocked in"), rows, "No word is blocked.", data)


@block.command(short_help="Allow a word again.")
@click.argument("word")
@reason_option
def remove(word: str, reason: str) -> None:
    """Allow a word again. Name it as `block list` shows it.

    \b
    Example:
      cardsysop block remove casino
    """
    with opened_site() as site, site.writing() as tx:
        stored = blocking.remove(tx, as_sysop(), word, reason)
    output.say(f'"{stored}" is no longer blocked.')


def _reach(names_only: bool) -> str:
    return "handles" if names_only else "handles, talk and titles"
