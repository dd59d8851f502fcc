"""What a drop file says about the caller, and who that makes them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from carddoor.plaintext import printable

Charset = Literal["cp437", "utf8"]

MAX_NAME_LENGTH = 255
MAX_MINUTES = 365 * 24 * 60  # "unlimited" is spelled as any large number; dates must not overflow


@dataclass(frozen=True)
class DropFile:
    """What a drop file says, with None for what it lacks. It has a `name` or an `alias`."""

    path: Path
    format: str  # the usual file name, in upper case
    name: str | None
    alias: str | None
    user_id: str | None
    minutes_left: int | None
    ansi: bool | None
    node: int | None
    columns: int | None
    rows: int | None
    speed: int | None  # of the caller's line, in bits a second
    charset: Charset | None
    socket: int | None  # only a claim: nobody has looked at the descriptor yet
    external_id: str  # the same on every call, and no other present user's on that board
    has_altered_name: bool  # the BBS cut the name short, so the id may be several users' after all

    @property
    def names_behind_number(self) -> list[str]:
        """The names that show whether a user number has changed hands. Other ids need none."""
        is_number = (self.user_id or "").isdecimal()
        return [name for name in (self.name, self.alias) if name and is_number]


@dataclass(frozen=True)
class Facts:
    """The fields as the file spells them, not yet fit to show."""

    name_parts: tuple[str, ...] = ()
    alias: str = ""
    user_id: str | None = None
    has_altered_name: bool = False
    id_kind: Literal["user", "record"] = "user"
    seconds_left: int | None = None
    ansi: bool | None = None
    node: int | None = None
    columns: int | None = None
    rows: int | None = None
    speed: int | None = None
    charset: Charset | None = None
    socket: int | None = None


def describe(path: Path, format_name: str, facts: Facts, *, in_utf8: bool) -> DropFile:
    """Makes a file's facts fit to show. `in_utf8` rereads the names, but never changes the id."""
    seconds = facts.seconds_left
    name = " ".join(dict.fromkeys(facts.name_parts))  # ENiGMA writes one word as first and last
    return DropFile(
        path=path,
        format=format_name,
        name=_shown(_as_utf8(name) if in_utf8 else name),
        alias=_shown(_as_utf8(facts.alias) if in_utf8 else facts.alias),
        user_id=_shown(facts.user_id or ""),
        minutes_left=None if seconds is None else min(max(seconds // 60, 0), MAX_MINUTES),
        ansi=facts.ansi,
        node=facts.node,
        columns=facts.columns,
        rows=facts.rows,
        speed=facts.speed,
        charset=facts.charset,
        socket=facts.socket,
        external_id=_external_id(facts),
        has_altered_name=facts.has_altered_name,
    )


def _as_utf8(text: str) -> str:
    try:
        return text.encode("cp437").decode()
    except UnicodeError:  # ENiGMA writes CP437 for its UTF-8 callers too
        return text


def _shown(text: str) -> str | None:
    return (printable(text, MAX_NAME_LENGTH).strip() or "?") if text else None


def _external_id(facts: Facts) -> str:
    """Makes the caller's permanent id from the names as written, as tidying merges some.

    The prefix keeps a caller named "7" apart from user 7. Both names count, because which of them
    is unique depends on the BBS. Case goes by lower(): casefold() would make Voß and Voss one.
    """
    if facts.user_id:
        return f"{facts.id_kind}:{_escaped(facts.user_id)}"
    name = _escaped(" ".join(facts.name_parts).lower())
    return f"name:{name}/{_escaped(facts.alias.lower())}" if facts.alias else f"name:{name}"


def _escaped(text: str) -> str:
    return quote(text, safe=" ", errors="surrogateescape")
