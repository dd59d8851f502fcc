"""`cardsysop user shared`."""

from datetime import date
from typing import Any

import click

from carddoor.features.daily import shared_deals
from carddoor.features.daily.shared_deals import Group, SharedAttempt
from carddoor.features.matches.contests import shared_deals as in_contests
from carddoor.games.catalog import title_of
from cardsysop import output
from cardsysop.context import opened_site
from cardsysop.parameters import DAY, STORED_GAME, json_option


@click.command(short_help="List accounts that played one deal from one address.")
@click.option("--game", type=STORED_GAME, help="Only this game's deals.")
@click.option("--since", type=DAY, help="Only the deals of this day and later.")
@json_option
def shared(game: str | None, since: date | None, as_json: bool) -> None:
    """List the accounts that played one daily deal, or one deal of a contest, from one address, in
    the order that they played it. A second account can scout the deal; but a household, an office
    and a phone network share an address too. This changes nothing.

    \b
    Example:
      cardsysop user shared --since 2026-03-01
    """
    with opened_site() as site, site.reading() as tx:
        groups = [*shared_deals.groups(tx, game, since), *in_contests.groups(tx, game, since)]
    groups.sort(key=lambda group: group.day)
    if as_json:
        output.json_array(map(_public, groups))
    elif not groups:
        output.say(
            "No two accounts have played one daily deal from one address, nor one of a contest."
        )
    else:
        rows = (
            (group.day, title_of(group.game), group.address, *_cells(group, attempt))
            for group in groups
            for attempt in group.attempts
        )
        output.table(("Day", "Game", "Address", "Player", ">Points", ">Game ID", ""), rows)
        output.say("One address is no proof of one person. Nothing has been changed.", "dim")


def _cells(group: Group, attempt: SharedAttempt) -> tuple[object, ...]:
    notes = (
        group.contest and f"contest {group.contest}, deal {group.deal}",
        "void" * attempt.voided,
    )
    return (
        attempt.user,
        attempt.points,
        str(attempt.game_id),
        ", ".join(it for it in notes if isinstance(it, str) and it),
    )


def _public(group: Group) -> dict[str, Any]:
    known = {key: value for key, value in group._asdict().items() if value is not None}
    return known | {"attempts": [attempt._asdict() for attempt in group.attempts]}
