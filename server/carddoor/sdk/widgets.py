"""Screens are made of these pieces. Each is cached, so drawing it again costs one look-up."""

import textwrap
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from carddoor.plaintext import cut, fit, graphemes, harmless, width
from carddoor.sdk.look import Area as Area
from carddoor.sdk.look import Look, Pens
from carddoor.terminal.cells import (
    STRIDE,
    UNKNOWN,
    Cells,
    Click,
    Patch,
    cells,
    fill,
    length,
    pad,
    pen,
    target,
)
from carddoor.terminal.colours import BROWN
from carddoor.terminal.signals import SignalPatch

Tone = Literal["plain", "warning", "cheer", "heading", "band", "news", "aside"]
NoteRows = tuple[tuple[str, Tone], ...]

NOTE_ROWS = 2  # kept free on every screen


class Hint(NamedTuple):
    """A hint names a key and says what it does. A click on it presses the key."""

    name: str
    does: str
    key: str | None = None  # if it is not the name itself
    brief: str = ""  # in place of `does`, in a compact window


class Note(NamedTuple):
    text: str
    tone: Tone = "plain"


BACK = Hint("Esc", "back")

_NAMED_KEYS = {"Enter": "c-m", "Esc": "escape", "Tab": "c-i", "Space": " "}


def pressed_by(hint: Hint) -> Click | None:
    key = hint.key or _NAMED_KEYS.get(hint.name, hint.name)
    return Click(key) if key in _NAMED_KEYS.values() or (len(key) == 1 and key.isascii()) else None


@lru_cache(maxsize=4096)
def strip(x: int, y: int, run: Cells, click: str = "") -> Patch:
    """Places one row of cells. A click on it gives `click` to the screen."""
    return Patch(x, y, [run], target(click))


def wrapped(text: str, columns: int) -> list[str]:
    text = harmless(text)
    if width(text) <= columns:
        return [text.rstrip()]
    if text.isascii():
        return textwrap.wrap(text, max(1, columns), break_on_hyphens=False) or [""]
    rows = []
    while text:  # textwrap counts characters, and here they are not columns
        row = cut(text, columns) or graphemes(text)[0]
        if row != text and (space := text.rfind(" ", 0, len(row) + 1)) > 0:
            row = row[:space]
        rows.append(row.rstrip(" "))
        text = text[len(row) :].lstrip(" ")
    return rows


@lru_cache(maxsize=256)
def backdrop(look: Look, pens: Pens) -> Patch:
    """Fills the whole stage. Felt has a nap, but not in the rows that are kept for words."""
    plain = cells(" ", pens.text)
    rows = [plain * look.size.columns] * look.size.rows
    if pens is look.felt:
        rows[look.area.y : look.area.bottom] = [look.nap * look.size.columns] * look.area.rows
    return Patch(0, 0, rows)


def blank(area: Area, pens: Pens) -> Patch:
    """Draws a plain ground for words. With 16 colours the felt is shaded, and cannot take them."""
    return fill(*area, pens.text)


@lru_cache(maxsize=1024)
def button(x: int, y: int, hint: Hint, pens: Pens, gap: int = 1) -> Patch:
    """Draws a key's name, `gap` columns, and what it does. A click presses the key."""
    run = cells(hint.name, pens.accent) + cells(" " * gap + hint.does, pens.text)
    return Patch(x, y, [run], pressed_by(hint))


@lru_cache(maxsize=4096)
def meter(
    look: Look, x: int, y: int, columns: int, done: int, total: int, notches: tuple[int, ...] = ()
) -> Patch:
    """Draws a bar that is filled as far as `done` of `total`, with a notch at each count ahead."""
    filled = min(columns, done * columns // total)
    at = {count * columns // total - 1 for count in notches}
    full, notch, empty = "█▓░" if look.blocks else "#|."
    ahead = "".join(notch if step in at else empty for step in range(filled, columns))
    return Patch(x, y, [cells(full * filled, look.felt.accent) + cells(ahead, look.felt.rule)])


def title_bar(look: Look, title: str, middle: str, right: str) -> tuple[Patch, ...]:
    """Draws the top row in pieces, so callers share most of it and a clock is painted alone."""
    if look.compact:
        right, middle = middle or right, ""
    tail = _tail(look, title, right)
    return _bar(look, title), _middle(look, title, middle, tail.x), tail


@lru_cache(maxsize=256)
def _bar(look: Look, title: str) -> Patch:
    row = pad(cells(f" {title} ", look.bar.accent), look.columns - 1, look.bar.text)
    return Patch(0, 0, [pad(row, look.size.columns, look.bar.text)])


@lru_cache(maxsize=1280)
def _tail(look: Look, title: str, text: str) -> Patch:
    run, end = cells(text, look.bar.muted), look.columns - 1
    x = max(width(harmless(title)) + 2, end - length(run))
    return Patch(x, 0, [run[: max(0, end - x) * STRIDE]])


@lru_cache(maxsize=1024)
def _middle(look: Look, title: str, text: str, end: int) -> Patch:
    run = cells(text, look.bar.text)
    centred = min((look.columns - 1 - length(run)) // 2, end - length(run) - 2)
    x = max(width(harmless(title)) + 3, centred)
    return Patch(x, 0, [run[: max(0, end - x) * STRIDE]])


@lru_cache(maxsize=512)
def key_ground(look: Look, hints: tuple[Hint, ...]) -> Patch:
    """Draws the bare key bar. A terminal that has no keyboard is told to put buttons there."""
    y = look.size.rows - (2 if look.compact else 1)
    rows = [cells(" " * look.size.columns, look.bar.text)] * (look.size.rows - y)
    named = [(hint.name, hint.brief or hint.does, hint.key) for hint in hints]
    return SignalPatch(0, y, rows, "keys", {"row": y, "hints": named})


@lru_cache(maxsize=512)
def key_bar(look: Look, hints: tuple[Hint, ...]) -> tuple[Patch, ...]:
    """Draws the keys on the last row, or the last two if compact.

    The last two keys are for help and the way out, so those before them give way if room is short.
    """
    shown = list(hints)
    while len(shown) > 2 and not _fits(look, _key_patches(look, shown)[-1]):
        del shown[-3]
    return key_ground(look, hints), *_key_patches(look, shown)


def _fits(look: Look, patch: Patch) -> bool:
    x, y, columns, _ = patch.place
    return x + columns <= look.columns and y < look.size.rows


def _key_patches(look: Look, hints: list[Hint]) -> list[Patch]:
    x, y = 1, look.size.rows - (2 if look.compact else 1)
    patches = []
    for hint in hints:
        run = cells(hint.name, look.bar.accent) + cells(
            f" {(look.compact and hint.brief) or hint.does}", look.bar.text
        )
        if look.compact and x + length(run) >= look.columns:
            x, y = 1, y + 1
        patches.append(Patch(x, y, [run], pressed_by(hint)))
        x += length(run) + 2 + (look.columns > 100)
    return patches


@lru_cache(maxsize=1536)
def note_rows(notes: tuple[Note, ...], columns: int) -> NoteRows:
    rows = tuple((row, tone) for text, tone in notes for row in wrapped(text, columns - 2))
    wanted = tuple(note for note in notes if note.tone not in ("news", "aside"))
    # What the player did not ask for never takes a row from the table.
    if len(rows) > NOTE_ROWS and wanted != notes:
        spare = next(note for note in notes if note not in wanted)
        return note_rows(tuple(note for note in notes if note is not spare), columns)
    return rows


def footer(look: Look, ground: Pens, rows: NoteRows, columns: int) -> list[Patch]:
    """Draws notes, stacked up from the key bar."""
    top = look.size.rows - 1 - look.compact - len(rows)
    return [_note_row(look, ground, y, row, columns) for y, row in enumerate(rows, top) if y > 0]


@lru_cache(maxsize=1536)
def _note_row(look: Look, ground: Pens, y: int, row: tuple[str, Tone], columns: int) -> Patch:
    pens = {
        "plain": ground.text,
        "warning": ground.warning,
        "cheer": look.gold.text,
        "heading": look.gold.text,
        "band": look.dark.text,
        "news": ground.accent,
        "aside": ground.muted,
    }
    (text, tone), whole = row, columns + (columns == look.columns)
    return Patch(0, y, [pad(cells(fit(text, columns, "centre"), pens[tone]), whole, pens[tone])])


@lru_cache(maxsize=256)
def panel(area: Area, title: str, pens: Pens) -> Patch:
    """Draws a ruled box, with the rule inside `area`."""
    inner = area.columns - 2
    heading = cells("─", pens.rule) + cells(f" {title} ", pens.accent) if title else ""
    heading = pad(heading, min(inner, length(heading)), pens.rule)
    top = cells("┌", pens.rule) + heading + cells("─" * (inner - length(heading)) + "┐", pens.rule)
    side, foot = cells(f"│{' ' * inner}│", pens.rule), cells(f"└{'─' * inner}┘", pens.rule)
    return Patch(area.x, area.y, [top, *[side] * (area.rows - 2), foot])


def widest_board(look: Look) -> int:
    return look.columns - 2 if look.compact else 70 + max(0, look.columns - 130) // 3


def board(look: Look, title: str, columns: int, rows: int) -> tuple[Patch, Area]:
    """Draws a dark board in the middle of the table, and returns it with the room inside it."""
    page = look.page
    if look.compact:
        return blank(page, look.dark), Area(1, page.y, page.columns - 2, page.rows)
    inside = page.centred(min(columns, widest_board(look)), min(rows, page.rows - 2))
    x, y, columns, rows = inside
    margin = int(rows + 4 <= page.rows)
    outside = Area(x - 3, y - 1 - margin, columns + 6, rows + 2 + 2 * margin)
    return panel(outside, title, _gilt(look)), inside


@lru_cache(maxsize=256)
def _gilt(look: Look) -> Pens:
    """Give the pens of a board, whose rule is of brass."""
    return replace(look.dark, rule=pen(136 if look.cards.deep else BROWN, look.dark.paper))


@lru_cache(maxsize=3072)
def figure(
    x: int, y: int, columns: int, name: str, value: int | str, pens: Pens, bold: bool = False
) -> Patch:
    """Draws a name at the left and its value at the right."""
    text = cells(
        value if isinstance(value, str) else f"{value:,}", pens.accent if bold else pens.text
    )
    caption, text = _captioned(name, columns, pens)[: -len(text) or None], text[: columns * STRIDE]
    patch = Patch(x, y, [caption + text])
    # The next value is written whole, since pairs of values are too many to cache.
    patch.trace = _with_unknown(caption, length(text))
    return patch


@lru_cache(maxsize=256)
def _with_unknown(caption: Cells, columns: int) -> Cells:
    return caption + UNKNOWN * columns


@lru_cache(maxsize=256)
def _captioned(name: str, columns: int, pens: Pens) -> Cells:
    return pad(cells(name, pens.muted), columns, pens.text)
