from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from carddoor.games.rules import P, Play


@dataclass(frozen=True)
class Badge(Generic[P]):
    key: str  # within its game. Old games are judged again when the keys or the words change
    title: str
    about: str  # what to do for it, in a few words
    earned: Callable[[Play[P]], bool]  # of one finished game; it must be quick
