from collections.abc import Generator
from contextlib import closing
from datetime import date

import click

from carddoor.domain.accounts import boards
from carddoor.domain.accounts.boards import Board
from carddoor.domain.clock import month_of
from carddoor.domain.play import seasons
from carddoor.domain.scores import narrowing, season_list, standings
from carddoor.domain.scores.standings import Standing
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import title_of
from carddoor.reports.wording import season_name
from cardsysop import output
from cardsysop.completion import board_option
from cardsysop.context import opened_site
from cardsysop.parameters import DAY, GAME, MONTH, json_option, one_period, season_option


@click.command()
@click.option("--game", type=GAME, help=GAME.helping("Whose standings, unless --season says."))
@click.option("--month", type=MONTH, help="A past month, in place of this season.")
@click.option("--day", type=DAY, help="One day's scores.")
@season_option
@board_option
@json_option
def scores(
    game: str | None,
    month: date | None,
    day: date | None,
    season: int | None,
    board: str | None,
    as_json: bool,
) -> None:
    """Show every ranked player's standing: in this season or another, a past month or one day.

    \b
    Examples:
      cardsysop scores --game tripeaks
      cardsysop scores --game backhouse --month 2026-02
      cardsysop scores --game tripeaks --day 2026-03-10 --json
      cardsysop scores --season 7
    """
    one_period(month=month, day=day, season=season)
    if not (game or season):
        raise click.MissingParameter(param=click.Option(["--game"], type=GAME))
    with opened_site() as site:
        with site.reading() as tx:
            member = boards.require(tx, board) if board else None
            if season:
                entry = season_list.entry(tx, season, game)
                game, period = entry.game, season_name(entry.first_day, entry.last_day)
            else:
                assert game
                period = f"{day.day} {day:%B %Y}" if day else _month_title(tx, game, month)
        with closing(_standings(site, game, month, day, season, member)) as rows:
            if as_json:
                output.json_array(
                    (row.public() | ({"made_up": row.made_up} if day else {}) for row in rows),
                    spool=True,
                )
            else:
                _print(f"{title_of(game)}, {period}{f', {member.name}' if member else ''}", rows)


def _standings(
    site: Site,
    game: str,
    month: date | None,
    day: date | None,
    season: int | None,
    member: Board | None,
) -> Generator[Standing]:
    with site.reading() as whole:
        tx = narrowing.to(whole, member)
        if day:
            yield from standings.whole_of_day(tx, game, day)
        else:
            ids = [season] if season else seasons.of_month(tx, game, month or tx.today)
            yield from standings.whole_of_seasons(tx, ids)


def _print(title: str, rows: Generator[Standing]) -> None:
    output.say(title, "bold")
    cells = (
        (row.rank, row.user, row.points, row.played, row.won, "made up" if row.made_up else "")
        for row in rows
    )
    headings = (">Rank", "Player", ">Points", ">Played", ">Won", "")
    output.listing(headings, cells, "Nobody has played.")


def _month_title(tx: Transaction, game: str, month: date | None) -> str:
    month, season = month or month_of(tx.today), seasons.current(tx, game)
    if season and month == month_of(tx.today) and season.first_day != month:
        return f"{month:%B %Y}, since the reset on {season.first_day}"
    return f"{month:%B %Y}"
