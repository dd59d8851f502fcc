import json
from typing import BinaryIO

import click

from carddoor.config.loading import load_settings
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES, ORIGINALS
from carddoor.options import chosen_places
from carddoor.sdk import AnySpec
from cardsysop.deal_files import open_columns, read_deals
from cardsysop.parameters import GAME, json_option

_VERDICTS = {True: "winnable", False: "not winnable", None: "gave up"}
_SOLVABLE = ", ".join(key for key, game in GAMES.items() if game.solve)


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--game", type=GAME, default=ORIGINALS[0], show_default=True, help=f"One of: {_SOLVABLE}."
)
@json_option
def solve(file: BinaryIO, game: str, as_json: bool) -> None:
    """Say whether deals can be won, the best score found, and moves that reach it.

    Each line of FILE, or of standard input, is 52 cards such as AS TD 7H in the order of dealing.
    Cards and moves are written as `cardsysop game show` prints them. Each deal is answered in one
    line. Blank lines and lines that start with # are skipped.

    A FreeCell deal may also be its number, such as 617 or #617, or eight lines of a column each, as
    solvers save it. On one line, put a colon before each column. The columns as they were
    understood are shown on standard error.

    \b
    Examples:
      cardsysop solve deals.txt
      cardsysop game show 42 --json | jq -r '.cards|join(" ")' | cardsysop solve
    """
    spec = _as_played_here(GAMES[game])
    if not spec.solve:
        raise Refusal(f"{spec.title} has no solver. These have: {_SOLVABLE}.")
    if file.isatty():
        click.echo("Type a deal of 52 cards on each line, then Ctrl-D.", err=True)
    for deal in read_deals(file, spec):
        if not as_json and (columns := open_columns(spec, deal)):
            click.echo("# The deal was read as these columns:", err=True)
            click.echo("\n".join(f": {' '.join(column)}" for column in columns), err=True)
        best = spec.solve(spec.start(deal))
        if as_json:
            click.echo(json.dumps(best._asdict() | {"cards": deal}))
        else:
            click.echo(
                f"{_VERDICTS[best.winnable]:12}  {best.best_score:4}  {' '.join(best.moves)}"
            )


def _as_played_here(game: AnySpec) -> AnySpec:
    if not game.rules_for:  # so no setting changes its rules, and a faulty one need not stop us
        return game
    return game.under(game.version, load_settings(chosen_places()).for_game(game.key).options)
