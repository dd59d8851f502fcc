"""What a sysop can choose about one game."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]


class Option(NamedTuple):
    """A setting in the game's own section. Its value is stored with each game that is dealt."""

    name: str
    default: Value
    description: str
    choices: tuple[Value, ...] = (False, True)
