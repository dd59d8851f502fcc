import os
from collections.abc import Iterator

import click
from pydantic import BaseModel

from carddoor.config.loading import ENV_NESTING, ENV_PREFIX, load_settings, sections
from carddoor.config.template import toml_value
from carddoor.options import chosen_places
from cardsysop import output
from cardsysop.context import warn
from cardsysop.parameters import json_option


@click.command()
@json_option
def config(as_json: bool) -> None:
    """Check the settings and show the values in force, as TOML. Those that differ from their
    default are marked. A running server keeps the values that it started with.

    \b
    Examples:
      cardsysop config
      cardsysop config --config trial.toml
    """
    places = chosen_places()
    settings = load_settings(places)
    warn(settings)
    if as_json:
        output.json_object(settings.model_dump(mode="json"))
        return
    absent = "" if places.config.exists() else " (absent, so the defaults apply)"
    lines = [
        (f"# Settings file:  {places.config}{absent}", "dim"),
        (f"# Data directory: {places.data_dir}", "dim"),
        (f"# Time zone:      {settings.zone}", "dim"),
        ("", ""),
        *_entries(settings),
    ]
    for name in sections():
        value = getattr(settings, name)
        header, blocks = (
            (f"[[{name}]]", value) if isinstance(value, tuple) else (f"[{name}]", [value])
        )
        for block in blocks:
            lines += [("", ""), (header, "cyan"), *_entries(block, name)]
    for line, style in lines:
        output.say(line, style)


def _entries(block: BaseModel, *section: str) -> Iterator[tuple[str, str]]:
    for name, field in type(block).model_fields.items():
        value = getattr(block, name)
        if value is None or (not section and name in sections()):
            continue
        shown = value if field.repr else block.model_dump()[name]  # which hides a password
        line = f"{name} = {toml_value(shown)}"
        variable = ENV_PREFIX + ENV_NESTING.join([*section, name]).upper()
        if variable in os.environ:
            yield f"{line}  # from {variable}", "bold"
        elif value == field.default or field.is_required():
            yield line, ""
        elif field.default is None:
            yield line, "bold"
        else:
            yield f"{line}  # default {toml_value(field.default)}", "bold"
