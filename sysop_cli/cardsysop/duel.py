"""This module holds `cardsysop duel` and `cardsysop ratings`."""

import click

from carddoor.domain.accounts import boards
from carddoor.domain.scores import narrowing
from carddoor.features.matches.duels import ratings as rating_rules
from carddoor.features.matches.duels.duel import TIED, Duel
from carddoor.games.catalog import GAMES, title_of
from cardsysop import output
from cardsysop.completion import board_option, user_option
from cardsysop.context import opened_site
from cardsysop.match import (
    id_argument,
    names,
    print_list,
    print_one,
    score_of,
    set_voided,
    undo_option,
)
from cardsysop.parameters import GAME, json_option


@click.group()
def duel() -> None:
    """List, show and void duels.

    \b
    Examples:
      cardsysop duel list --user nightowl
      cardsysop duel void 7
    """


@duel.command("list", short_help="List duels, oldest first.")
@user_option
@json_option
def list_duels(handle: str | None, as_json: bool) -> None:
    """List duels, oldest first.

    \b
    Examples:
      cardsysop duel list --user nightowl
      cardsysop duel list --json
    """
    print_list(
        Duel, handle, Duel.public_duel if as_json else None, ("Challenger", "Opponent"), names
    )


@duel.command(short_help="Show a duel, deal by deal.")
@id_argument
@json_option
def show(match_id: int, as_json: bool) -> None:
    """Show a duel's scores, deal by deal. `cardsysop game show` has the cards of its games.

    \b
    Example:
      cardsysop duel show 7
    """
    print_one(Duel, match_id, Duel.public_duel if as_json else None, _print_deals)


def _print_deals(found: Duel) -> None:
    takers: dict[int | None, str] = {TIED: "tied", 0: names(found)[0], 1: names(found)[1]}
    rows = (
        (deal + 1, *(score_of(seat.turns[deal]) for seat in found.seats), takers.get(taker))
        for deal, taker in enumerate(found.takers)
    )
    output.table((">Deal", *(f">{name}" for name in names(found)), "Taken by"), rows, 2)


@duel.command(short_help="Strike a duel from the ratings.")
@id_argument
@undo_option
def void(match_id: int, undo: bool) -> None:
    """Strike a duel from the ratings and the head-to-head record. One that is not over ends at
    once, and --undo does not start it again, since its cards are no longer sealed.

    \b
    Examples:
      cardsysop duel void 7
      cardsysop duel void 7 --undo
    """
    set_voided(Duel, match_id, undo)


@click.command()
@click.option("--game", type=GAME, required=True, help=GAME.helping("Whose ladder."))
@board_option
@json_option
def ratings(game: str, board: str | None, as_json: bool) -> None:
    """Show the duel rating of every ranked player who has one.

    \b
    Example:
      cardsysop ratings --game tripeaks
    """
    with opened_site() as site, site.reading() as tx:
        member = boards.require(tx, board) if board else None
        ladder = rating_rules.ladder(narrowing.to(tx, member), game)
    rows = (
        (row.rank, row.user, row.points, row.played, row.won, "provisional" * row.provisional)
        for row in ladder
    )
    if_empty = f"There has been no rated duel of {title_of(game)}{' there' if board else ''}."
    if GAMES[game].duels != "rated":
        if_empty = f"{title_of(game)} has no rated duels."
    data = map(rating_rules.public, ladder) if as_json else None
    output.listing((">Rank", "Player", ">Rating", ">Played", ">Won", ""), rows, if_empty, data)
