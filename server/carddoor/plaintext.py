"""Keeping other people's text as text, and measuring it in terminal columns."""

import json
import unicodedata
from functools import lru_cache
from typing import Literal

from wcwidth import wcwidth

Align = Literal["left", "centre", "right"]


def printable(text: str, limit: int | None = None) -> str:
    """One harmless line: controls, line breaks and direction overrides each become `?`."""
    text = text[:limit]
    if text.isprintable():
        return text
    return "".join(_harmless(character) for character in text)


def _harmless(character: str) -> str:
    if character.isprintable():
        return character
    return " " if unicodedata.category(character) == "Zs" else "?"


def saved(file: bytes) -> str:
    """A file's text. Notepad may add a byte-order mark, and PowerShell's `>` writes UTF-16."""
    return file.decode(json.detect_encoding(file), errors="replace")


def typed(word: bytes) -> str:
    """A name or password that was sent before the terminal could say which kind it is."""
    try:
        return word.decode()
    except UnicodeDecodeError:
        return word.decode("cp437")


def width(text: str) -> int:
    """Columns that printable text takes: two for a wide character, none for an accent."""
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=1024)
def _columns(character: str) -> int:
    return max(0, wcwidth(character))


def fit(text: str, columns: int, align: Align = "left") -> str:
    """Printable text, cut or padded to exactly `columns`."""
    text, columns = printable(text), max(0, columns)
    while (spare := columns - width(text)) < 0:
        text = text[: min(len(text) - 1, 4 * columns)]
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return " " * before + text + " " * (spare - before)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
