import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]

MOST_A_DAY = 65534  # games, as the original had it


class Option(NamedTuple):
    """An option is a setting in the game's own section, and is stored with each game dealt."""

    name: str
    default: Value
    description: str
    choices: tuple[Value, ...] = (False, True)
    label: str = ""  # With a label, each player may also choose it for their own practice.


# What every game's section has already, as a setting or as a pydantic model.
_TAKEN = re.compile(
    r"enabled|take_back|\w+_per_day|options|option_names|(model|parse|schema)_\w+"
    r"|construct|copy|dict|from_orm|json|schema|update_forward_refs|validate"
)


def check_settings(options: Sequence[Option], *allowances: int) -> None:
    """Raises ValueError unless a section of the settings can be made of these."""
    if not all(type(each) is int and 0 <= each <= MOST_A_DAY for each in allowances):
        raise ValueError(f"games a day must be whole numbers from 0 to {MOST_A_DAY}.")
    names = [option.name for option in options]
    for name, default, description, choices, _ in options:
        if not re.fullmatch("[a-z](_?[a-z0-9])*", name) or _TAKEN.fullmatch(name):
            raise ValueError(f'an option cannot be called "{name}".')
        if names.count(name) > 1:
            raise ValueError(f'two options are called "{name}".')
        kinds = {type(each) for each in (default, *choices)}
        if default not in choices or kinds not in ({bool}, {int}, {str}):
            raise ValueError(f'the default of "{name}" must be among choices of the same type.')
        if not (isinstance(description, str) and description):
            raise ValueError(f'the option "{name}" needs a description.')
