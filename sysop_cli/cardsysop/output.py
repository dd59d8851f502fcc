"""Lines, tables and JSON. Whatever is passed in is printed as text, never as markup."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any

import click
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from carddoor.errors import Refusal
from carddoor.plaintext import Align, fit, harmless, json_text, width

_UNLIMITED = 10_000  # columns: a file or a pipe has no edge to fold at
_NOTHING = "-"


def _print(renderable: RenderableType, soft_wrap: bool = False) -> None:
    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED, soft_wrap=soft_wrap)
    with console.capture() as capture:
        console.print(renderable)
    lines = (line.rstrip() for line in capture.get().splitlines())
    click.echo("\n".join(lines), color=True)  # rich has already decided on colour


def say(text: str = "", style: str = "") -> None:
    _print(Text(harmless(text), style), soft_wrap=True)  # so that a long path can be copied


def note(text: str) -> None:
    """Prints a remark on standard error, where it stays out of a pipe."""
    click.echo(harmless(text), err=True)


def cell(value: object, style: str = "") -> Text:
    if isinstance(value, Text):
        return value
    if value is None:
        return Text(_NOTHING, "dim")
    return Text(_words(value), style)


def _words(value: object) -> str:
    if value is None:
        return _NOTHING
    return f"{value:,}" if isinstance(value, int) else harmless(str(value))


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0, long: int = 300
) -> int:
    """Prints a table and returns its number of rows. A heading that starts with > aligns right.

    No more than `long` rows are ever in memory.
    """
    rows = iter(rows)
    cells = [[cell(value) for value in row] for row in islice(rows, long + 1)]
    if len(cells) > long:
        return _long_table(headings, chain(cells, rows), indent)
    grid = Table(box=None, pad_edge=False, header_style="bold cyan", show_header=any(headings))
    for heading in headings:
        grid.add_column(
            Text(heading.removeprefix(">")),
            justify="right" if heading.startswith(">") else "left",
            overflow="fold",
        )
    for row in cells:
        grid.add_row(*row)
    _print(Padding(grid, (0, 0, 0, indent), expand=False))
    return len(cells)


def _long_table(headings: Sequence[str], rows: Iterable[Sequence[object]], indent: int) -> int:
    """Prints a table without colour or folding, since rich takes a second a thousand rows."""
    titles = [heading.removeprefix(">") for heading in headings]
    sides: list[Align] = ["right" if heading.startswith(">") else "left" for heading in headings]
    widths, count = list(map(width, titles)), 0

    def measured() -> Iterator[str]:
        nonlocal count
        if any(titles):
            yield "\t".join(titles)
        for row in rows:
            words = list(map(_words, row))
            widths[:], count = map(max, widths, map(width, words)), count + 1
            yield "\t".join(words)

    for line in _spooled(measured()):
        words = map(fit, line.split("\t"), widths, sides)
        sys.stdout.write(" " * indent + "  ".join(words).rstrip() + "\n")
    return count


def _spooled(lines: Iterable[str]) -> Iterator[str]:
    """Reads all the lines into a file first, so that a pager never holds a transaction open."""
    try:
        with TemporaryFile("w+", encoding="utf-8") as spool:
            spool.writelines(f"{line}\n" for line in lines)
            spool.seek(0)
            yield from (line[:-1] for line in spool)
    except OSError as error:
        raise Refusal(f"Cannot keep a long list in a temporary file: {error.strerror}.") from None


def listing(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    if_empty: str,
    as_json: Iterable[Any] | None = None,
) -> None:
    """Prints `as_json` as an array if it is given, or else the table, or `if_empty` for no rows."""
    if as_json is not None:
        json_array(as_json)
    elif first := next(rows := iter(rows), None):
        table(headings, chain([first], rows))
    else:
        say(if_empty)


def facts(pairs: Iterable[tuple[str, object]], indent: int = 0) -> None:
    table(("", ""), ((cell(name, "cyan"), value) for name, value in pairs), indent)


def heading(text: str) -> None:
    say()
    say(text, "bold")


def json_object(value: dict[str, Any]) -> None:
    click.echo(json_text(value, indent=2))


def json_array(items: Iterable[Any], *, spool: bool = False) -> None:
    """Prints one item to a line. Set `spool` if the items come from an open transaction."""
    opening, lines = "[", map(json_text, items)
    for line in _spooled(lines) if spool else lines:
        sys.stdout.write(f"{opening}\n  {line}")
        opening = ","
    click.echo("[]" if opening == "[" else "\n]")


def moment(at: datetime, zone: tzinfo) -> str:
    return f"{at.astimezone(zone):%Y-%m-%d %H:%M}"


def duration(span: timedelta) -> str:
    hours, minutes = divmod(max(0, span // timedelta(minutes=1)), 60)
    return f"{hours}:{minutes:02}"


def listed(words: Iterable[object], most: int = 10) -> str:
    """Joins words as "a, b and c", and counts those beyond `most` instead of naming them."""
    items = [str(word) for word in words]
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Draws a bar on a terminal. Call what it yields with the amount done and the total."""
    with Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
