"""`cardsysop scores`."""

from datetime import date

import click

from carddoor.domain.clock import month_of
from carddoor.domain.scores import seasons, standings
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from cardsysop import output
from cardsysop.context import opened_site
from cardsysop.parameters import DAY, GAME, MONTH, json_option


@click.command()
@click.option("--game", type=GAME, required=True, help="Whose standings.")
@click.option("--month", type=MONTH, help="A past month, in place of this season.")
@click.option("--day", type=DAY, help="One day's scores.")
@json_option
def scores(game: str, month: date | None, day: date | None, as_json: bool) -> None:
    """Show every ranked player's standing: this season, in a past month or on one day.

    \b
    Examples:
      cardsysop scores --game tripeaks
      cardsysop scores --game backhouse --month 2026-02
      cardsysop scores --game tripeaks --day 2026-03-10 --json
    """
    if month and day:
        raise click.UsageError("Give --month or --day, not both.")
    with opened_site() as site, site.reading() as tx:
        rows = standings.of_day(tx, game, day) if day else standings.of_month(tx, game, month)
        period = f"{day.day} {day:%B %Y}" if day else _month_title(tx, game, month)
    if as_json:
        output.json_array(row.public() | ({"made_up": row.made_up} if day else {}) for row in rows)
        return
    output.say(f"{GAMES[game].title}, {period}", "bold")
    if not rows:
        output.say("Nobody has played.")
        return
    output.table(
        (">Rank", "Player", ">Points", ">Played", ">Won", ""),
        (
            (row.rank, row.user, row.points, row.played, row.won, "made up" if row.made_up else "")
            for row in rows
        ),
    )


def _month_title(tx: Transaction, game: str, month: date | None) -> str:
    month, season = month or month_of(tx.today), seasons.current(tx, game)
    if season and month == month_of(tx.today) and season.first_day != month:
        return f"{month:%B %Y}, since the reset on {season.first_day}"
    return f"{month:%B %Y}"
