"""`cardsysop bulletin`: the standings as files for a BBS or a web site."""

import os
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import get_args

import click

from carddoor.config.places import Places
from carddoor.config.settings import BulletinSettings
from carddoor.config.values import BulletinFormat, BulletinKind
from carddoor.domain.accounts import boards
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.contests import house
from carddoor.options import place_options
from carddoor.plaintext import plural, printable
from carddoor.reports.bulletin import Bulletin, check_begun, compose
from carddoor.reports.files import replace_file
from carddoor.reports.formats import render, render_for
from carddoor.reports.sheets import implied_kind, misfit
from cardsysop.completion import board_option
from cardsysop.context import opened_site
from cardsysop.parameters import (
    DAY,
    GAME_OR_ALL,
    MONTH,
    NUMBER,
    json_option,
    one_period,
    season_option,
)

_LONGEST_TITLE = 60
_STANDARD_OUTPUT = ("-", "/dev/stdout")


@click.command()
@click.option("--game", type=GAME_OR_ALL, help=GAME_OR_ALL.helping("Left out: the original two."))
@click.option(
    "--kind",
    type=click.Choice(get_args(BulletinKind), case_sensitive=False),
    metavar="KIND",
    help="top-ten (the default), last-month, daily, champions, league, form, all-time,"
    " daily-deal, ratings or contest.",
)
@click.option(
    "--month", type=MONTH, help="The month of top-ten, last-month, champions, league or form."
)
@click.option("--day", type=DAY, help="The day of daily or daily-deal. Alone, it means daily.")
@season_option
@click.option(
    "--contest", type=NUMBER, metavar="ID", help="One contest. Left out: this week's cup."
)
@board_option
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(BulletinFormat), case_sensitive=False),
    metavar="FORMAT",
    help="ansi, ascii, rip, utf8, html or json. Left out: by the file's extension.",
)
@click.option(
    "--output",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The file to replace. Left out: standard output.",
)
@click.option("--title", help="A heading in place of the kind's own.")
@click.option(
    "--rows", type=click.IntRange(1, 100), metavar="N", help="Players to list. Left out: 10."
)
@json_option
@place_options
def bulletin(
    game: str | None,
    kind: BulletinKind | None,
    month: date | None,
    day: date | None,
    season: int | None,
    contest: int | None,
    board: str | None,
    form: BulletinFormat | None,
    output: str | None,
    title: str | None,
    rows: int | None,
    as_json: bool,
) -> None:
    """Publish the standings as ANSI, ASCII, RIP, UTF-8, HTML or JSON.

    With no options, writes every [[bulletin]] in the settings, or prints the top tens if
    there are none. With any option, makes that one bulletin and leaves the others alone.

    \b
    Examples:
      cardsysop bulletin
      cardsysop bulletin --game tripeaks --output tripeaks.ans
      cardsysop bulletin --kind champions --month 2026-03 --output march.html
      cardsysop bulletin --season 7 --title "Spring season" --output spring.ans
      cardsysop bulletin --kind contest --output cup.ans
      cardsysop bulletin --kind league --output league.ans
      cardsysop bulletin --kind daily-deal --json
    """
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"Give --json or --format {form}, not both.")
    form = "json" if as_json else form
    options = (game, kind, month, day, season, contest, board, form, output, title, rows)
    asked = any(each is not None for each in options)
    kind = kind or implied_kind(day, contest)
    _check_period(kind, month=month, day=day, season=season, contest=contest)
    _check_options(kind, rows, output)
    title = _checked_title(title or "")

    with opened_site() as site:
        house.finish_closed(site)
        if site.settings.bulletin and not asked:
            _publish_all(site)
            return
        with site.reading() as tx:
            check_begun(tx, month, day)
            made = compose(
                tx,
                game,
                kind,
                month=month,
                day=day,
                season=season,
                contest=contest,
                shows_unlisted=True,
                rows=rows or 10,
                title=title,
                board=board,
            )
    if output is None or output in _STANDARD_OUTPUT:
        _print(made, form)
    else:
        _publish(site.places, Path(output), made, form)


def _check_period(kind: BulletinKind, **periods: object) -> None:
    one_period(**periods)
    if why := misfit(kind, **periods):
        raise click.UsageError(why)


def _check_options(kind: BulletinKind, rows: int | None, output: str | None) -> None:
    if rows and kind == "champions":
        raise click.UsageError("--rows does not apply to champions, which lists the whole month.")
    if output is not None and (not output or output.endswith("/")):
        raise click.UsageError("--output needs a file name.")


def _checked_title(title: str) -> str:
    title = title.strip()
    if len(title) > _LONGEST_TITLE or not title.isprintable():
        raise click.UsageError(f"--title must be one line of at most {_LONGEST_TITLE} characters.")
    return title


def _print(made: Bulletin, form: BulletinFormat | None) -> None:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    form = form or ("utf8" if sys.stdout.encoding.lower() == "utf-8" else "ascii")
    click.echo(render(made, form, colour=wanted and sys.stdout.isatty()), nl=False)


def _publish_all(site: Site) -> None:
    with site.reading() as tx:  # one moment for all, and over before any slow disk is touched
        entries = list(_still_offered(tx))
        made = [
            compose(tx, e.game, e.kind, rows=e.rows, title=e.title, board=e.board) for e in entries
        ]
    written: set[str] = set()
    for entry, each in zip(entries, made, strict=True):
        try:
            path = site.places.config.parent / _expanded(entry.output)
            if os.path.realpath(path) in written:
                raise Refusal(f"An earlier [[bulletin]] also writes {printable(str(path))}.")
            _publish(site.places, path, each, entry.format)
            written.add(os.path.realpath(path))
        except Refusal as refusal:
            click.echo(refusal, err=True)
    if failed := len(entries) - len(written):
        raise Refusal(f"{failed} of {plural(len(entries), 'bulletin')} could not be written.")


def _still_offered(tx: Transaction) -> Iterator[BulletinSettings]:
    """Yields the configured bulletins, skipping those of a game or board that is gone."""
    for entry in tx.settings.bulletin:
        try:
            tx.settings.games_named(entry.game)
            if entry.board:
                boards.require(tx, entry.board)
            yield entry
        except Refusal as refusal:
            click.echo(printable(f"Skipped {entry.output}. {refusal}"), err=True)


def _publish(places: Places, path: Path, made: Bulletin, form: BulletinFormat | None) -> None:
    path = _expanded(path)
    database = os.path.realpath(places.database)
    own = (database, f"{database}-wal", f"{database}-shm", os.path.realpath(places.config))
    if os.path.realpath(path) in own:
        raise Refusal(f"{printable(str(path))} is one of the board's own files. Choose another.")
    replace_file(path, render_for(path, made, form))
    click.echo(f"Wrote {printable(str(path))}")


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise Refusal(printable(f"There is no home directory {path.parts[0]}.")) from None
