"""Reads deals from a file: in the order of dealing, by number, or laid out as solvers save them."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any, BinaryIO, cast

from carddoor.errors import Refusal
from carddoor.games.cards import PACK, Deal, parse_deal
from carddoor.sdk import AnySpec

LONGEST_LINE = 1000  # characters; a deal takes 155

_NUMBER = re.compile(r"(?:(?:game|deal)\s*)?#?\s*(\d+(?:,\d{3})*):?|#(\d+)\s.*", re.IGNORECASE)
_NOTHING_PLAYED = re.compile(r"(?:foundations|freecells):(?:\s*(?:[cdhs]-0|-))*", re.IGNORECASE)
_MARKS = re.compile(r"[:;/|]")  # between piles
_GAPS = re.compile(r"\s{2,}|[,\t]")


def open_columns(game: AnySpec, deal: Deal = PACK) -> tuple[Deal, ...]:
    """Returns the deal's columns if the game lays every card face up in them, or else none."""
    columns = getattr(game.start(deal), "columns", ())
    is_open = isinstance(columns, tuple) and sorted(chain(*columns)) == sorted(deal)
    return columns if is_open else ()


def read_deals(file: BinaryIO, game: AnySpec) -> Iterator[Deal]:
    """Yields each deal in a file. Raises Refusal, naming the lines, at one it cannot read."""
    columns = open_columns(game)
    piles: list[list[str]] = []  # of a layout whose last line has yet to come
    where = ""
    for number, line in _lines(file):
        numbered = _NUMBER.fullmatch(line) if game.numbered_deal else None
        if not numbered and (line.startswith("#") or _NOTHING_PLAYED.fullmatch(line)):
            continue
        if numbered and piles:
            break
        if not piles:
            first = number
        where = f"Line {number}" if first == number else f"Lines {first} to {number}"
        if "\ufffd" in line or "\0" in line:
            raise Refusal(f"Line {number} is not UTF-8 text. Save the file as UTF-8.")
        try:
            if numbered and game.numbered_deal:
                yield game.numbered_deal(int((numbered[1] or numbered[2]).replace(",", "")))
            elif not columns:
                yield parse_deal(line)
            else:
                piles += _piles(line, columns)
                if sum(map(len, piles)) >= len(PACK):
                    yield _laid_out(piles, columns)
                    piles = []
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal}") from None
    if piles:
        raise Refusal(f"{where}: A deal is {len(PACK)} cards, not {sum(map(len, piles))}.")


def _lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yields each line that is not blank, with its number."""
    source = file if isinstance(file, io.BufferedReader) else io.BufferedReader(cast(Any, file))
    with io.TextIOWrapper(source, json.detect_encoding(source.peek()), "replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters long.")
            if line.strip():
                yield number, line.strip()


def _piles(line: str, columns: tuple[Deal, ...]) -> list[list[str]]:
    """A line is one pile, unless it is a whole deal with something between its columns."""

    def split_at(between: re.Pattern[str]) -> list[list[str]]:
        parts = (part.replace(",", " ").split() for part in between.split(line))
        return list(filter(None, parts))

    marked, spaced = split_at(_MARKS), split_at(_GAPS)
    cards = list(chain(*marked))
    if len(cards) >= len(PACK) and 1 < len(marked) < len(cards):
        return marked
    return spaced if list(map(len, spaced)) == list(map(len, columns)) else [cards]


def _laid_out(piles: list[list[str]], columns: tuple[Deal, ...]) -> Deal:
    """Turns piles as a solver lists them into the order of dealing. `columns` is what an unshuffled
    pack deals to, which shows where each card of a deal lands."""
    cards, sizes = parse_deal(" ".join(chain(*piles))), list(map(len, piles))
    rows = [tuple(filter(None, row)) for row in zip_longest(*columns)]
    for layout in (columns, rows, [PACK]):
        if sizes == list(map(len, layout)):
            dealt = dict(zip(chain(*layout), cards, strict=True))
            return tuple(dealt[place] for place in PACK)
    wanted, found = (" ".join(map(str, each)) for each in (map(len, columns), sizes))
    raise Refusal(f"The columns should hold {wanted} cards, but these hold {found}.")
