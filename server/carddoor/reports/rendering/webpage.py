"""The html format is one page that fetches nothing and runs nothing."""

from collections import defaultdict
from html import escape
from importlib.resources import files

from carddoor.reports.bulletin import Bulletin, medal, share
from carddoor.reports.rendering import pixels
from carddoor.reports.rendering.pixels import Ink, Picture
from carddoor.reports.sheet import NAME_COLUMN, Column, Sheet, SheetLine

_WIDEST_HEADING = 160  # pixels
_MEDALS = ("", "gold", "silver", "bronze")
_FILLS = {
    Ink.RED: "#c01818",
    Ink.BROWN: "#c26a12",
    Ink.BLUE: "#2b3fd6",
    Ink.YELLOW: "#ffec66",
    Ink.WHITE: "#fff",
    Ink.AMBER: "#f2b632",
}


def as_html(bulletin: Bulletin) -> bytes:
    board, title, period = map(escape, (bulletin.board, bulletin.title, bulletin.period))
    style = files("carddoor.reports.rendering").joinpath("webpage.css").read_text("utf-8")
    sections = "\n".join(map(_section, bulletin.sheets))
    moment = bulletin.updated.isoformat(timespec="seconds")
    return f"""\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}, {period} - {board}</title>
<style>
{style}</style>
</head>
<body>
<header>
<p class="board">{board}</p>
<h1>{title}</h1>
<p class="period">{period}</p>
</header>
<main>
{sections}
</main>
<footer><time datetime="{moment}">{escape(bulletin.stamp)}</time></footer>
</body>
</html>
""".encode()


def _section(sheet: Sheet) -> str:
    name = escape(sheet.game.title)
    if picture := pixels.heading(sheet.game.title, _WIDEST_HEADING):
        name = f'<span class="spoken">{name}</span>{_svg(picture)}'
    parts = [f"<h2>{name}</h2>"]
    if sheet.lines:
        parts += _table(sheet)
    else:
        parts += [f'<div class="empty">{_svg(pixels.CUP)}<p>{escape(sheet.empty)}</p></div>']
    if sheet.footnote:
        parts += [f'<p class="footnote">{escape(sheet.footnote)}</p>']
    parts += ["<dl>"]
    parts += [
        f"<div><dt>{escape(each.label)}</dt><dd>{escape(each.text)}</dd></div>"
        for each in sheet.highlights
    ]
    return "\n".join(["<section>", *parts, "</dl>", "</section>"])


def _table(sheet: Sheet) -> list[str]:
    headings = "".join(
        f'<th scope="col" class="{_classes(column)}">{escape(column.heading)}</th>'
        for column in sheet.columns
    )
    rows = [_row(sheet, line) for line in sheet.lines]
    return [f"<table>\n<thead><tr>{headings}</tr></thead>\n<tbody>", *rows, "</tbody>\n</table>"]


def _row(sheet: Sheet, line: SheetLine) -> str:
    cells = [
        f'<td class="{_classes(column)}">{escape(cell)}</td>'
        for column, cell in zip(sheet.columns, line.cells, strict=True)
    ]
    name = escape(line.cells[NAME_COLUMN])
    cells[NAME_COLUMN] = f'<th scope="row"><bdi>{name}</bdi></th>'
    attributes = f'class="{_MEDALS[medal(sheet, line)]}" style="--share:{share(sheet, line):.0%}"'
    return f"<tr {attributes}>{''.join(cells)}</tr>"


def _classes(column: Column) -> str:
    return column.align if column.essential else f"{column.align} extra"


def _svg(picture: Picture) -> str:
    outlines: dict[Ink, str] = defaultdict(str)
    for x, y, width, height, ink in pixels.blocks(picture):
        outlines[ink] += f"M{x} {y}h{width}v{height}h-{width}z"
    paths = "".join(f'<path fill="{_FILLS[ink]}" d="{path}"/>' for ink, path in outlines.items())
    across, down = len(picture[0]), len(picture)
    size = f'viewBox="0 0 {across} {down}" style="--across:{across}"'
    return f'<svg {size} aria-hidden="true">{paths}</svg>'
