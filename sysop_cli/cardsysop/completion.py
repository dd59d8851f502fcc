"""Completing handles and boards' tags in the shell."""

from collections.abc import Callable
from contextlib import suppress

import click

from carddoor.domain.accounts import boards
from carddoor.domain.admin import members
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from cardsysop.context import opened_site


def _completing(find: Callable[[Transaction, str], list[str]]) -> Callable[..., list[str]]:
    """Makes a click completer that offers nothing if the board cannot be opened."""

    def complete(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
        with (
            suppress(Refusal),
            context.scope(cleanup=False),
            opened_site(any_timezone=True) as site,
            site.reading() as tx,
        ):
            return find(tx, start)
        return []

    return complete


handles = _completing(members.handles_starting)
tags = _completing(lambda tx, start: [b.tag for b in boards.members(tx) if b.tag.startswith(start)])
board_argument = click.argument("name", shell_complete=tags)
board_option = click.option(
    "--board", metavar="TAG", shell_complete=tags, help="Only this member board's players."
)
handle_argument = click.argument("handle", shell_complete=handles)
user_option = click.option(
    "--user", "handle", metavar="HANDLE", shell_complete=handles, help="Only this player's."
)
