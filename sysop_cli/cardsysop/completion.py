"""Completing handles in the shell."""

import click

from carddoor.club import roster
from carddoor.errors import Refusal
from cardsysop.context import opened_club


def handles(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    try:
        with context.scope(cleanup=False), opened_club() as club, club.reading() as books:
            return roster.handles_starting(books, start)
    except Refusal:
        return []


handle_argument = click.argument("handle", shell_complete=handles)
user_option = click.option(
    "--user", "handle", metavar="HANDLE", shell_complete=handles, help="Only this player's."
)
