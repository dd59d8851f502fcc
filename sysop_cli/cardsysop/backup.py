"""This module holds `cardsysop backup` and `restore`."""

from pathlib import Path

import click
from rich.filesize import decimal

from carddoor.domain.admin import restoring
from carddoor.options import chosen_places
from carddoor.store.sqlite import backups
from cardsysop import output
from cardsysop.context import clock, log_action, opened_site

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command()
@file_argument
def backup(file: Path) -> None:
    """Copy the database to FILE as it stands at one moment, even while people play. The copy is
    checked, and then replaces any earlier backup of that name. The settings, the host keys and your
    screens are ordinary files, and are not in it.

    \b
    Example:
      cardsysop backup "/var/backups/cards-$(date +%a).db"
    """
    with opened_site(any_timezone=True) as site:
        backups.back_up(site.database, site.places.database, file)
        output.say(f"Backed up to {file} ({decimal(file.stat().st_size)}).")
        with site.writing() as tx:
            log_action(tx, f"backed up to {file.absolute()}")


@click.command()
@file_argument
def restore(file: Path) -> None:
    """Check the backup FILE and put it in the database's place. The database that it replaces is
    kept beside it. No server or door may be running.

    \b
    Example:
      cardsysop restore /var/backups/cards-Mon.db
    """
    places = chosen_places()
    where, kept = restoring.restore(
        places, clock(), file, lambda tx: log_action(tx, f"restored {file.absolute()}")
    )
    output.say(f"Restored {file} to {where}.")
    if kept:
        output.say(f"What it replaced is kept as {kept}.")
    if where != str(places.database) and places.database.exists():
        output.say(f"{places.database} is no longer the board, and will not be opened.")
