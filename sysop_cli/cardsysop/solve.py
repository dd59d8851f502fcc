"""`cardsysop solve`."""

import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

import click

from carddoor.config.loading import load_settings
from carddoor.errors import Refusal
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.catalog import GAMES, ORIGINALS
from carddoor.options import chosen_places
from carddoor.sdk import AnySpec
from cardsysop.parameters import GAME, json_option

LONGEST_LINE = 1000  # characters; a deal takes 155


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
    line. Blank lines and lines that start with # are skipped. Where a game numbers its deals, a
    line may be that number.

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
    for deal in _deals(file, spec):
        best = spec.solve(spec.start(deal))
        if as_json:
            click.echo(json.dumps(best._asdict()))
        else:
            click.echo(
                f"{_VERDICTS[best.winnable]:12}  {best.best_score:4}  {' '.join(best.moves)}"
            )


def _as_played_here(game: AnySpec) -> AnySpec:
    if not game.rules_for:  # so no setting changes its rules, and a faulty one need not stop us
        return game
    return game.under(game.version, load_settings(chosen_places()).for_game(game.key).options)


def _deals(file: BinaryIO, game: AnySpec) -> Iterator[Deal]:
    source = file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(Any, file))
    with io.TextIOWrapper(source, json.detect_encoding(source.peek()), "replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters long.")
            if line.strip() and not line.lstrip().startswith("#"):
                if "\ufffd" in line or "\0" in line:
                    raise Refusal(f"Line {number} is not UTF-8 text. Save the file as UTF-8.")
                try:
                    if game.numbered_deal and line.strip().isdecimal():
                        yield game.numbered_deal(int(line))
                    else:
                        yield parse_deal(line)
                except Refusal as refusal:
                    raise Refusal(f"Line {number}: {refusal}") from None
