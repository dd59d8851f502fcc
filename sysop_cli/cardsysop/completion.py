"""Completing handles and boards' tags in the shell."""

import click

from carddoor.domain.accounts import boards
from carddoor.domain.admin import members
from carddoor.errors import Refusal
from cardsysop.context import opened_site


def handles(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    try:
        with (
            context.scope(cleanup=False),
            opened_site(any_timezone=True) as site,
            site.reading() as tx,
        ):
            return members.handles_starting(tx, start)
    except Refusal:
        return []


def tags(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    try:
        with (
            context.scope(cleanup=False),
            opened_site(any_timezone=True) as site,
            site.reading() as tx,
        ):
            return [each.tag for each in boards.members(tx) if each.tag.startswith(start)]
    except Refusal:
        return []


board_argument = click.argument("name", shell_complete=tags)
board_option = click.option(
    "--board", metavar="TAG", shell_complete=tags, help="Only this member board's players."
)
handle_argument = click.argument("handle", shell_complete=handles)
user_option = click.option(
    "--user", "handle", metavar="HANDLE", shell_complete=handles, help="Only this player's."
)
