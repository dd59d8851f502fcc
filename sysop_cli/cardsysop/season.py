from dataclasses import asdict

import click

from carddoor.domain.scores import season_list
from carddoor.domain.scores.season_list import ListedSeason
from carddoor.games.catalog import title_of
from cardsysop import output
from cardsysop.context import opened_site
from cardsysop.parameters import GAME, json_option


@click.group()
def season() -> None:
    """List the seasons.

    \b
    Example:
      cardsysop season list
    """


@season.command("list", short_help="List the seasons, oldest first.")
@click.option("--game", type=GAME, help=GAME.helping("Only this game's."))
@json_option
def list_seasons(game: str | None, as_json: bool) -> None:
    """List the seasons, oldest first. `scores` and `bulletin` take an ID as --season.

    \b
    Examples:
      cardsysop season list --game tripeaks
      cardsysop bulletin --season 7 --output contest.ans
    """
    with opened_site() as site, site.reading() as tx:
        found = season_list.entries(tx, game)
    output.listing(
        (">ID", "Game", "From", "To", ">Players", "Notes"),
        (
            (str(e.id), title_of(e.game), e.first_day, e.last_day, e.players, _notes(e))
            for e in found
        ),
        "There are no seasons yet. The first deal starts one.",
        map(asdict, found) if as_json else None,
    )


def _notes(entry: ListedSeason) -> str:
    state = {None: "under way", "month": "", "reset": "ended by a reset"}[entry.ended_by]
    return ", ".join(filter(None, [state, "put away" if entry.put_away else ""]))
