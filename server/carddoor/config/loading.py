"""Reading the settings, and saying plainly what is wrong with them."""

import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.errors import Refusal
from carddoor.plaintext import printable

ENV_PREFIX = "CARDDOOR_"
ENV_NESTING = "__"
LARGEST_FILE = 1024 * 1024  # bytes

_EXPECTED = {
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "path_type": "a path in quotes",
    "tuple_type": "a list in [brackets], or for bulletins a [[bulletin]] block",
    "model_type": "a [section]",
    "ip_any_network": 'an address or a range, such as "192.0.2.7" or "192.0.2.0/24"',
}


class _UnderEnvironment(BaseSettings, Settings):
    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX, env_nested_delimiter=ENV_NESTING, case_sensitive=False
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings(places: Places) -> Settings:
    """The file's values, under the environment's. Raises Refusal."""
    path = places.config
    try:
        values = _read(path) if places.named_config or path.exists() else {}
        # Keywords that start with an underscore would steer pydantic-settings itself.
        Settings.model_validate({key: 0 for key in values if key.startswith("_")})
        return _UnderEnvironment(**values)
    except OSError as error:
        raise Refusal(f"Cannot read the settings in {path}: {error.strerror}.") from None
    except ValidationError as error:
        raise Refusal("\n".join(_explain(path, fault) for fault in error.errors())) from None
    except SettingsError as error:
        raise Refusal(
            f'A {ENV_PREFIX}* variable that holds a list must be JSON, such as ["a", "b"]: {error}.'
        ) from None


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise Refusal(f"{path} is over 1 MB, too large for a settings file.")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(
            f"{path} is not valid TOML: {error}.\n"
            'Lines look like port = 2222, signup = true or name = "text", with straight quotes.'
        ) from None


def _explain(path: Path, fault: ErrorDetails) -> str:
    keys = [part for part in fault["loc"] if isinstance(part, str)]
    variable = ENV_PREFIX + ENV_NESTING.join(keys).upper()
    source = variable if variable in os.environ else path
    name = ".".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"])
    where = f"{source}: {printable(name, 60)}"
    if fault["type"] == "extra_forbidden":
        return f"{where} is not a setting. {_suggestion(keys)}"
    if fault["type"] == "missing":
        return f"{where} is missing."
    if fault["type"] == "literal_error":
        rule = f"it must be {fault['ctx']['expected']}"
    elif fault["type"] in _EXPECTED:
        rule = f"it must be {_EXPECTED[fault['type']]}"
    else:
        rule = fault["msg"].removeprefix("Value error, ")
    return f"{where} cannot be {printable(repr(fault['input']), 60)}: {rule}."


def sections() -> dict[str, type[BaseModel]]:
    """Each [section] and [[block]] of the file, by name."""
    found = {}
    for name, field in Settings.model_fields.items():
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                found[name] = kind
    return found


def _suggestion(keys: list[str]) -> str:
    *section, key = keys
    allowed = list((sections()[section[0]] if section else Settings).model_fields)
    if close := get_close_matches(key.lower(), allowed, n=1, cutoff=0.75):
        hint = f"Did you mean {close[0]}? "
    elif key in Settings.model_fields:
        hint = "It belongs above the first [section]. "
    elif homes := [f"[{name}]" for name, kind in sections().items() if key in kind.model_fields]:
        hint = f"It belongs under {' or '.join(homes)}. "
    else:
        hint = ""
    return f"{hint}Allowed here: {', '.join(allowed)}."
