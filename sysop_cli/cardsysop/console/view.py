"""Draws the console's pages as lines. Whatever a player wrote passes through `fit`, as text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from prompt_toolkit.styles import Style

from carddoor.plaintext import fit, harmless, width
from carddoor.sdk.widgets import wrapped
from cardsysop import graphs
from cardsysop.console.pages import TABS, ConsolePage, ConsolePanel, Entry, Heading, PageContents

Fragments = list[tuple[str, str]]  # These are the styles and texts of one line.

# The terminal's own sixteen colours suit whatever background it has.
STYLE = Style.from_dict(
    {
        "bar": "reverse bold ansigreen",
        "rule": "ansigreen",
        "title": "bold",
        "heading": "ansicyan",
        "chosen": "reverse",
        "key": "bold ansiyellow",
        "trouble": "bold ansired",
        "graph": "ansigreen",
    }
)
_KINDS = {
    "sysop": "ansiyellow",
    "sanction": "ansiyellow",
    "account": "ansigreen",
    "news": "ansimagenta",
    "private": "ansimagenta",
    "reported": "ansired",
    "wall": "ansicyan",
}
_TALLEST_GRAPH = 12


def top(heading: Heading, page: ConsolePage, columns: int) -> list[Fragments]:
    clock = f"{heading.now:%a %d %b  %H:%M:%S} "
    bar = fit(f" {heading.board_name}: sysop's console", columns - len(clock)) + clock
    tabs: Fragments = []
    for number, tab in enumerate(TABS, 1):
        style = "class:chosen bold" if tab is page else ""
        tabs += [("", " "), (style or "class:key", f" {number}"), (style, f" {tab.title} ")]
        if tab.title == "Reports" and heading.open_reports:
            tabs.append((style or "class:trouble", f"({heading.open_reports:,}) "))
    if closure := heading.closure:
        starts = closure.starts_at.astimezone(heading.now.tzinfo)
        state = (
            "CLOSED for maintenance" if closure.covers(heading.now) else f"Closes {starts:%a %H:%M}"
        )
        room = columns - sum(len(text) for _, text in tabs)
        tabs.append(("class:trouble", fit(f"{state} ", room, "right")))
    return [[("class:bar", bar)], tabs]


def body(contents: PageContents, chosen: int, columns: int, rows: int) -> list[Fragments]:
    """Draws the list, scrolled to the chosen line, and below it as much of the rest as fits."""
    main = contents.main
    panels = [*(main.entries[chosen].panels if main.entries else ()), *contents.below]
    below = [line for panel in panels for line in islice(_panel(panel, columns, rows), rows)]
    kept = min(max(len(below), 4), rows // 2) if below else 0
    room = max(1, min(rows - kept - 2, max(3, len(main.entries))))
    first = max(0, min(chosen - room // 2, len(main.entries) - room))
    shown = main._replace(entries=main.entries[first : first + room])
    if len(main.entries) > room:
        shown = shown._replace(title=f"{main.title} ({chosen + 1:,} of {len(main.entries):,})")
    lines = list(_panel(shown, columns, rows, main.entries[chosen] if main.entries else None))
    lines += [[]] * (room + 2 - len(lines))
    for panel in panels:
        lines += islice(_panel(panel, columns, rows - len(lines)), max(0, rows - len(lines)))
    return lines


def _panel(
    panel: ConsolePanel, columns: int, rows: int, chosen: Entry | None = None
) -> Iterator[Fragments]:
    title = _cut(panel.title, columns - 5).rstrip()
    rule = "─" * (columns - width(title) - 3)
    yield [("class:rule", "─ "), ("class:title", title), ("class:rule", f" {rule}")]
    if panel.graph:
        yield from _graph(panel.graph.values, columns, rows - 1)
        return
    stretchy = sum(not size for _, size in panel.columns) or 1
    spare = max(4, (columns - sum(size + 2 for _, size in panel.columns)) // stretchy)
    layout = [(size or spare, name.startswith(">")) for name, size in panel.columns]
    if any(names := [name.removeprefix(">") for name, _ in panel.columns]):
        yield _row(names, layout, columns, "class:heading")
    for entry in panel.entries:
        *first, last = entry.cells
        for piece in wrapped(harmless(last), spare) if panel.wraps else [last]:
            yield _row([*first, piece], layout, columns, "class:chosen" * (entry is chosen))
            first = [""] * len(first)
    if not panel.entries:
        yield [("", f" {panel.if_empty}")]


def _row(
    cells: Sequence[str], layout: list[tuple[int, bool]], columns: int, style: str
) -> Fragments:
    line: Fragments = []
    for cell, (size, is_number) in zip(cells, layout, strict=True):
        text = fit(cell, size, "right") if is_number and len(cell) <= size else _cut(cell, size)
        if cell.strip() and not cell.strip(
            graphs.BLOCKS
        ):  # Reversed, a graph would look upside down.
            line.append(("class:graph", f" {text} "))
        else:
            line.append((style or _KINDS.get(cell, ""), f" {text} "))
    return [*line, (style, " " * (columns - sum(size + 2 for size, _ in layout)))]


def _cut(text: str, columns: int) -> str:
    """Marks text that is cut, since half an address looks like another address."""
    return fit(text, columns) if width(harmless(text)) <= columns else fit(text, columns - 1) + "…"


def _graph(values: list[int], columns: int, rows: int) -> Iterator[Fragments]:
    each = max(1, min(4, (columns - 12) // len(values)))
    bars = graphs.bars(values, max(1, min(rows - 1, _TALLEST_GRAPH)))
    for number, row in enumerate(bars):
        axis = f"{max(values):9,} ┤" if number == 0 else f"{'│':>11}"
        bar = "".join((block * max(1, each - 1)).ljust(each) for block in row)
        yield [("class:heading", axis), ("class:graph", bar)]
    yield [("class:heading", f"{'0 └':>11}{' today':─>{each * len(values)}}")]


def keys(meanings: Iterable[tuple[str, str]]) -> Fragments:
    return [
        part for key, label in meanings for part in (("class:key", f" {key}"), ("", f" {label} "))
    ]
