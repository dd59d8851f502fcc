"""`cardsysop solve`."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO

import click

from carddoor.errors import Refusal
from carddoor.games import solver
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.tripeaks import TriPeaks
from cardsysop.parameters import json_option

LONGEST_LINE = 1000  # characters; a deal takes 155


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@json_option
def solve(file: BinaryIO, as_json: bool) -> None:
    """Say whether TriPeaks deals can be won, their best score, and moves that reach it.

    Each line of FILE, or of standard input, is 52 cards such as AS TD 7H: the 28 of the peaks row
    by row, the first of the pile, then the stock. A move is a place from 0 to 27, or d to draw.
    Each deal is answered in one line. Blank lines and lines that start with # are skipped.

    \b
    Examples:
      cardsysop solve deals.txt
      cardsysop game show 42 --json | jq -r '.cards|join(" ")' | cardsysop solve
    """
    if file.isatty():
        click.echo("Type a deal of 52 cards on each line, then Ctrl-D.", err=True)
    for deal in _deals(file):
        best = solver.solve(TriPeaks.start(deal))
        if as_json:
            click.echo(json.dumps(best._asdict()))
        else:
            verdict = "winnable" if best.winnable else "not winnable"
            click.echo(f"{verdict:12}  {best.best_score:4}  {' '.join(best.moves)}")


def _deals(file: BinaryIO) -> Iterator[Deal]:
    with io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters long.")
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    yield parse_deal(line)
                except Refusal as refusal:
                    raise Refusal(f"Line {number}: {refusal}") from None
