"""`cardsysop scores`."""

from datetime import date

import click

from carddoor.club import seasons, standings
from carddoor.club.books import Books
from carddoor.club.clock import month_of
from carddoor.games.catalog import GAMES
from cardsysop import output
from cardsysop.context import opened_club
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
    with opened_club() as club, club.reading() as books:
        rows = standings.of_day(books, game, day) if day else standings.of_month(books, game, month)
        period = f"{day.day} {day:%B %Y}" if day else _month_title(books, game, month)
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


def _month_title(books: Books, game: str, month: date | None) -> str:
    month, season = month or month_of(books.today), seasons.current(books, game)
    if season and month == month_of(books.today) and season.first_day != month:
        return f"{month:%B %Y}, since the reset on {season.first_day}"
    return f"{month:%B %Y}"
