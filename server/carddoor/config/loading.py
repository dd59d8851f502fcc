"""Reading the settings, and saying plainly what is wrong with them."""

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from carddoor.config.database import without_passwords
from carddoor.config.games import GameSettings
from carddoor.config.leftovers import ignored, is_absent_game
from carddoor.config.places import Places
from carddoor.config.settings import Settings
from carddoor.errors import Refusal
from carddoor.games.catalog import INSTALLED
from carddoor.plaintext import printable

ENV_PREFIX = "CARDDOOR_"
ENV_NESTING = "__"
LARGEST_FILE = 1024 * 1024  # bytes
MOST_FAULTS = 10  # shown at once

_EXPECTED = {
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "path_type": "a path in quotes",
    "tuple_type": "a list in [brackets], or for bulletins a [[bulletin]] block",
    "model_type": "a section, with its name in [brackets] on a line of its own",
    "string_unicode": "UTF-8 text",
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
    """Reads the settings file, lets the environment override it, and raises Refusal if bad."""
    path = places.config
    leftovers = list(_check_variables())
    try:
        values = _read(path) if places.named_config or _is_meant(path) else {}
        for key in [key for key, value in values.items() if _is_leftover(key, value)]:
            leftovers.append(ignored(f"{path}: [{key}]", key))
            del values[key]
        # Keywords that start with an underscore would steer pydantic-settings itself.
        Settings.model_validate({key: 0 for key in values if key.startswith("_")})
        settings = _UnderEnvironment(**values)
    except OSError as error:
        raise Refusal(f"Cannot read the settings in {path}: {error.strerror}.") from None
    except ValidationError as error:
        faults = [_explain(path, fault) for fault in error.errors()[:MOST_FAULTS]]
        raise Refusal("\n".join(faults)) from None
    except RecursionError:
        raise Refusal(f"{path} has brackets or dotted keys nested too deeply.") from None
    except SettingsError as error:
        raise Refusal(f"Cannot read the {ENV_PREFIX}* variables: {error}.") from None
    try:
        _ = settings.zone
    except (KeyError, ValueError, OSError):
        named = f"TZ={_shown(os.environ['TZ'])}" if "TZ" in os.environ else "This machine's setting"
        raise Refusal(
            f"{named} is not a time zone that Card Door knows."
            f' Set one in {path}, such as timezone = "Europe/London".'
        ) from None
    settings._leftovers = tuple(leftovers)
    return settings


def _is_meant(path: Path) -> bool:
    """Says whether anything has this name, even a broken link. It raises if it may not look."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def _is_leftover(name: str, section: object) -> bool:
    """Says whether a section is an uninstalled game's, and not one of ours misnamed."""
    if not (isinstance(section, dict) and is_absent_game(name, sections())):
        return False
    others = [kind.model_fields for key, kind in sections().items() if key not in INSTALLED]
    ours = set(Settings.model_fields).union(*others) - {"enabled"}
    per_day = GameSettings.model_fields.keys() - {"enabled"}
    return not per_day.isdisjoint(section) or ours.isdisjoint(section)


def _variables() -> Iterator[tuple[str, bool]]:
    """Yields the name of each setting's environment variable, and whether it holds JSON."""
    for name, field in Settings.model_fields.items():
        yield _variable([name]), name in sections()
        if field.annotation in sections().values():
            for key, inner in sections()[name].model_fields.items():
                yield _variable([name, key]), get_origin(inner.annotation) is tuple


def _variable(keys: list[str]) -> str:
    return ENV_PREFIX + ENV_NESTING.join(keys).upper()


def _check_variables() -> Iterator[str]:
    """Yields warnings about the environment. Of unknown names only a near miss is refused, because
    containers set other variables that start like ours."""
    holds_json = dict(_variables())
    for name, value in os.environ.items():
        if not name.upper().startswith(ENV_PREFIX):
            continue
        section, nested, _ = name[len(ENV_PREFIX) :].lower().partition(ENV_NESTING)
        if nested and is_absent_game(section, sections()):
            yield ignored(printable(name), section)
        elif name.upper() not in holds_json:
            if close := get_close_matches(name.upper(), holds_json, n=1, cutoff=0.92):
                raise Refusal(f"{printable(name)} is not a setting. Did you mean {close[0]}?")
        elif holds_json[name.upper()]:
            try:
                json.loads(value)
            except (ValueError, RecursionError):
                shown = _shown(without_passwords(value))
                raise Refusal(
                    f'{name} cannot be {shown}: it must be JSON, such as ["a", "b"].'
                ) from None


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise Refusal(f"{path} is over 1 MB, too large for a settings file.")
    try:
        # Notepad may add a byte-order mark, and PowerShell's `>` writes UTF-16.
        text = TextIOWrapper(BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from None
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refusal(
            f"{path} is not valid TOML: {error}.{_culprit(text, str(error))}\n{_advice(str(error))}"
        ) from None


def _advice(error: str) -> str:
    # Pasting a block into the file that `init` wrote repeats its section.
    if error.startswith(("Cannot declare", "Cannot overwrite")):
        return "Each [section] and each setting may appear only once. Edit the one further up."
    return (
        'Lines look like port = 2222, signup = true or name = "text", with straight quotes'
        " and ordinary spaces."
    )


def _culprit(text: str, error: str) -> str:
    """Quotes the line at fault, and names its character if that is a look-alike."""
    if not (place := re.search(r"at line (\d+), column (\d+)", error)):
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    character = line[int(place[2]) - 1 :][:1]
    odd = "" if character.isascii() else unicodedata.name(character, "").lower()
    return f"{odd and f' There is a {odd} there.'}\n    {printable(line, 80)}"


def _explain(path: Path, fault: ErrorDetails) -> str:
    keys = [part for part in fault["loc"] if isinstance(part, str)]
    ours = (_variable(keys), _variable(keys[:1]))
    source = next((printable(name) for name in os.environ if name.upper() in ours), path)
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
    if fault["type"] == "value_error" and keys[-1] in sections():
        return f"{where}: {rule}."  # a rule about a whole section
    if keys[0] == "database":
        return f"{where} is wrong: {rule}."  # without quoting it, for the password's sake
    return f"{where} cannot be {_shown(fault['input'])}: {rule}."


def _shown(value: object) -> str:
    """Describes a faulty value much as the sysop wrote it."""
    if isinstance(value, dict | list):
        return "a section" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large"
    if isinstance(value, str | Path):
        return f'"{printable(str(value), 60)}"'
    return str(value).lower() if isinstance(value, bool) else str(value)


def sections() -> dict[str, type[BaseModel]]:
    """Returns the model of each [section] and [[block]] of the file, by name."""
    found = {}
    for name, field in Settings.model_fields.items():
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                found[name] = kind
    return {name: found[name] for name in ("ssh", *INSTALLED)} | found


def header(section: str) -> str:
    repeats = get_origin(Settings.model_fields[section].annotation) is tuple
    return f"[[{section}]]" if repeats else f"[{section}]"


def _suggestion(keys: list[str]) -> str:
    *section, key = keys
    allowed = list((sections()[section[0]] if section else Settings).model_fields)
    if key in Settings.model_fields:
        hint = "It belongs above the first [section]. "
    elif homes := [header(name) for name, kind in sections().items() if key in kind.model_fields]:
        hint = f"It belongs under {' or '.join(homes)}. "
    elif close := get_close_matches(key.lower(), allowed, n=1, cutoff=0.75):
        hint = f"Did you mean {close[0]}? "
    else:
        hint = ""
    return f"{hint}Allowed here: {', '.join(allowed)}."
