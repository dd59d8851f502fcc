from collections.abc import Generator, Iterable
from contextlib import closing
from datetime import tzinfo
from itertools import chain

import click

from carddoor.domain.admin import members
from carddoor.domain.admin.members import Member
from carddoor.domain.site import Site
from carddoor.games.catalog import GAMES, ORIGINALS, title_of
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.context import opened_site
from cardsysop.parameters import GAME_OR_ALL, json_option


@click.command("list", short_help="List the players.")
@click.option("--search", default="", metavar="TEXT", help="Only handles that hold this.")
@click.option(
    "--sort",
    type=click.Choice(list(members.ORDERS), case_sensitive=False),
    default="name",
    help="By name, or with the latest or the most first.",
)
@click.option("--game", type=GAME_OR_ALL, help=GAME_OR_ALL.helping("Whose points get a column."))
@json_option
def list_users(search: str, sort: str, game: str | None, as_json: bool) -> None:
    """List the players, with their points this season. Without --game, the games after the first
    two share a column.

    \b
    Examples:
      cardsysop user list --search owl
      cardsysop user list --sort last-call --game all
    """
    with opened_site() as site, closing(_members(site, search, sort)) as found:
        if as_json:
            output.json_array(map(vars, found), spool=True)
        elif first := next(found, None):
            _print(chain([first], found), _columns(game), site.settings.zone)
        else:
            output.say(f'No handle holds "{search}".' if search else "There are no players yet.")


def _members(site: Site, search: str, sort: str) -> Generator[Member]:
    with site.reading() as tx:
        yield from members.members(tx, search, sort)


def _columns(game: str | None) -> list[tuple[str, list[str]]]:
    """Returns the heading of each column of points, with the games that it adds up."""
    named = list(GAMES) if game == "all" else [game] if game else ORIGINALS
    others = [] if game else [key for key in GAMES if key not in named]
    columns = [(title_of(key), [key]) for key in named]
    if others:
        columns.append(("Others" if len(others) > 1 else title_of(others[0]), others))
    return columns


def _print(found: Iterable[Member], columns: list[tuple[str, list[str]]], zone: tzinfo) -> None:
    count = output.table(
        ("Player", "Last call", ">Calls", *(f">{title}" for title, _ in columns), "Notes"),
        (
            (
                member.user,
                member.last_call and member.last_call.astimezone(zone).date(),
                member.calls,
                *(sum(member.points[key] for key in keys) for _, keys in columns),
                output.cell(", ".join(remarks(member)), "yellow"),
            )
            for member in found
        ),
    )
    output.say(plural(count, "player"), "dim")


def remarks(member: Member) -> list[str]:
    """Lists what is unusual about an account just now, such as being locked."""
    possible = {
        f"on node {output.listed(member.nodes)}": bool(member.nodes),
        "locked": member.locked,
        "muted": member.muted,
        "moderator": member.moderator,
        "unranked": not member.ranked,
        "no way in": not member.ways_in,
    }
    return [remark for remark, applies in possible.items() if applies]
