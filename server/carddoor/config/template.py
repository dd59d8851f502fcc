"""The commented settings file that a new board starts with: its own manual."""

import json
import textwrap
from collections.abc import Iterator

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from carddoor.config.loading import header, sections
from carddoor.config.settings import Settings

_PREFACE = """\
## Card Door settings. Each is shown with its default: remove the # in front of one to change
## it, then run `cardsysop reload`. `cardsysop config` checks this file and shows its values.
##
## Environment variables override this file: CARDDOOR_BOARD_NAME for board_name,
## CARDDOOR_SSH__PORT (two underscores) for port under [ssh], and so on. Lists are JSON there.
"""

# A new board starts with these. They are not defaults, since an upgrade must erase nothing.
_ON_A_NEW_BOARD = {"address_days": 90}


def toml_value(value: object) -> str:
    # JSON's strings, numbers, booleans and arrays are all TOML too.
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def commented_file() -> str:
    lines = [_PREFACE, *_entries(Settings)]
    for name, section in sections().items():
        # An empty section is harmless, but an empty block would be a bulletin with no output.
        opening = f"# {header(name)}" if header(name).startswith("[[") else header(name)
        lines += ["", *_comment(section.__doc__), opening, "", *_entries(section)]
    return "\n".join(lines)


def _entries(section: type[BaseModel]) -> Iterator[str]:
    for name, field in section.model_fields.items():
        if section is Settings and name in sections():
            continue
        yield from _comment(field.description)
        if name in _ON_A_NEW_BOARD:
            yield f"{name} = {toml_value(_ON_A_NEW_BOARD[name])}"
        else:
            yield f"# {name} = {toml_value(field.examples[0] if field.examples else field.default)}"
        yield ""


def _comment(text: str | None) -> list[str]:
    return textwrap.wrap(text or "", 98, initial_indent="## ", subsequent_indent="## ")
