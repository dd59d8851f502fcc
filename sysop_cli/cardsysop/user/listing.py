"""`cardsysop user list`."""

from dataclasses import asdict

import click

from carddoor.domain.admin import members
from carddoor.domain.admin.members import Member
from carddoor.games.catalog import GAMES
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.context import opened_site
from cardsysop.parameters import json_option


@click.command("list", short_help="List the players.")
@click.option("--search", default="", metavar="TEXT", help="Only handles that hold this.")
@click.option(
    "--sort",
    type=click.Choice(list(members.ORDERS), case_sensitive=False),
    default="name",
    help="By name, or with the latest or the most first.",
)
@json_option
def list_users(search: str, sort: str, as_json: bool) -> None:
    """List the players, with their points this season.

    \b
    Examples:
      cardsysop user list --search owl
      cardsysop user list --sort last-call
    """
    with opened_site() as site, site.reading() as tx:
        found, zone = members.members(tx, search, sort), site.settings.zone
    if as_json:
        output.json_array(map(asdict, found))
    elif not found:
        output.say(f'No handle holds "{search}".' if search else "There are no players yet.")
    else:
        games = [f">{game.title}" for game in GAMES.values()]
        output.table(
            ("Player", "Last call", ">Calls", *games, "Notes"),
            (
                (
                    member.user,
                    member.last_call and member.last_call.astimezone(zone).date(),
                    member.calls,
                    *member.points.values(),
                    output.cell(", ".join(remarks(member)), "yellow"),
                )
                for member in found
            ),
        )
        output.say(plural(len(found), "player"), "dim")


def remarks(member: Member) -> list[str]:
    """What is unusual about the account just now."""
    possible = {
        f"on node {output.listed(member.nodes)}": bool(member.nodes),
        "locked": member.locked,
        "unranked": not member.ranked,
        "no way in": not member.ways_in,
    }
    return [remark for remark, applies in possible.items() if applies]
