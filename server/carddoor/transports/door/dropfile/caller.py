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
    """A field is None where the file has none. At least one of `name` and `alias` is set."""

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
    charset: Charset | None
    socket: int | None  # only a claim: nobody has looked at the descriptor yet
    external_id: str  # the same on every call, and no other caller's on that board


@dataclass(frozen=True)
class Facts:
    """The fields as the file spells them, not yet fit to show."""

    name_parts: tuple[str, ...] = ()
    alias: str = ""
    user_id: str | None = None
    id_kind: Literal["user", "record"] = "user"
    seconds_left: int | None = None
    ansi: bool | None = None
    node: int | None = None
    columns: int | None = None
    rows: int | None = None
    charset: Charset | None = None
    socket: int | None = None


def describe(path: Path, format_name: str, facts: Facts) -> DropFile:
    seconds = facts.seconds_left
    return DropFile(
        path=path,
        format=format_name,
        # ENiGMA writes one word as both first and last name.
        name=_shown(" ".join(dict.fromkeys(facts.name_parts))),
        alias=_shown(facts.alias),
        user_id=_shown(facts.user_id or ""),
        minutes_left=None if seconds is None else min(max(seconds // 60, 0), MAX_MINUTES),
        ansi=facts.ansi,
        node=facts.node,
        columns=facts.columns,
        rows=facts.rows,
        charset=facts.charset,
        socket=facts.socket,
        external_id=_external_id(facts),
    )


def _shown(text: str) -> str | None:
    return (printable(text, MAX_NAME_LENGTH).strip() or "?") if text else None


def _external_id(facts: Facts) -> str:
    """Stored for ever, and made from the names as written, since tidying merges some of them.

    The prefix keeps a caller named "7" apart from user 7. Both names count, because which of them
    is unique depends on the BBS. Case goes by lower(): casefold() would make Voß and Voss one.
    """
    if facts.user_id:
        return f"{facts.id_kind}:{_escaped(facts.user_id)}"
    name = _escaped(" ".join(facts.name_parts).lower())
    return f"name:{name}/{_escaped(facts.alias.lower())}" if facts.alias else f"name:{name}"


def _escaped(text: str) -> str:
    return quote(text, safe=" ", errors="surrogateescape")
