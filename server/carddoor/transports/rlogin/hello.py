"""A call's first bytes: NUL, then two names and a terminal, each ended by a NUL.

Either name may hold a password or a board's secret, so no part is ever logged or echoed.
"""

import re
from dataclasses import dataclass

from carddoor.plaintext import typed

LONGEST = 512  # bytes

_BRACKETED = re.compile(r"\[([^\]]+)\](.*)", re.DOTALL)


@dataclass(frozen=True, repr=False)
class Hello:
    first: str
    bracket: str | None  # what the second name starts with: a secret, or a tag
    second: str  # after the bracket
    term: str
    game: str | None  # asked for as `xtrn=GAME`, in place of a terminal
    has_altered_name: bool  # it is from ENiGMA's goldmine, which sends alice* as alice


def split(start: bytes) -> tuple[Hello, bytes] | None:
    """Returns the hello and what follows it, or None until it is whole. Raises ValueError."""
    if start[:1] not in (b"", b"\0"):
        raise ValueError("not RLogin")
    if start.count(0, 0, LONGEST) < 4:
        if len(start) >= LONGEST:
            raise ValueError("too long")
        return None
    _, *words, rest = start.split(b"\0", 4)
    first, second, terminal = (typed(word).strip() for word in words)
    bracket, second = found.groups() if (found := _BRACKETED.match(second)) else (None, second)
    term = terminal.partition("/")[0].lower()
    game = term.removeprefix("xtrn=") if term.startswith("xtrn=") else None
    second = second.strip()
    is_goldmine = terminal == "/" and first == second  # no other client leaves out type and speed
    return Hello(first, bracket, second, term if game is None else "", game, is_goldmine), rest
