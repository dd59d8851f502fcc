"""Writes the manual's lists of settings and commands from the code: `python -m tests.manual`."""

import re
from pathlib import Path
from statistics import mode

import click

from carddoor import cli
from carddoor.config.loading import sections
from carddoor.config.settings import Settings
from carddoor.config.template import toml_value
from carddoor.games.catalog import GAMES, INSTALLED, TABLE_GAMES
from carddoor.runtime.commands import help_lines
from cardsysop import cli as sysop_cli

CHECKOUT = Path(__file__).parents[1]
GENERATED = re.compile(r"(?s)(?<=`python -m tests.manual`\. -->\n).*(?=<!-- End\. -->)")


def settings():
    """Lists every setting. The games share their entries, since most of their settings agree."""
    kinds = sections()
    general = {key: field for key, field in Settings.model_fields.items() if key not in kinds}
    lines = ["", "### Before any section", "", *entries({"": general})]
    for name, kind in kinds.items():
        if name != "bulletin" and name not in INSTALLED:
            lines += ["", f"### `[{name}]`", "", kind.__doc__, ""]
            lines += entries({name: kind.model_fields})
    for games in (GAMES, TABLE_GAMES):
        lines += ["", "### " + ", ".join(f"`[{name}]`" for name in games), ""]
        lines += entries({name: kinds[name].model_fields for name in games})
    return [*lines, ""]


def entries(fields_by_section):
    """Yields a line for each key, with its usual default and then any section's own."""
    for key in dict.fromkeys(key for fields in fields_by_section.values() for key in fields):
        found = {name: fields[key] for name, fields in fields_by_section.items() if key in fields}
        values = {name: f"`{key} = {toml_value(field.default)}`" for name, field in found.items()}
        usual = [mode(values.values())] if len(found) == len(fields_by_section) else []
        own = [f"{value} in `[{name}]`" for name, value in values.items() if value not in usual]
        yield f"- {', or '.join(usual + own)}: {next(iter(found.values())).description}"


def commands():
    lines = ["", "### After `ssh HOST`", "", "```", *help_lines(Settings())[1:], "```"]
    lines += ["", "### `carddoor`", ""]
    for name, command in cli.main.commands.items():
        lines.append(f"- `{name}`: {command.get_short_help_str(100)}")
    context = click.Context(sysop_cli.main)
    for heading, group in sysop_cli.COMMANDS.items():
        lines += ["", f"### `cardsysop`: {heading.lower()}", ""]
        for name, (_, summary) in group.items():
            command = sysop_cli.main.resolve_command(context, [name])[1]
            lines.append(f"- `{name}{subcommands(command)}`: {summary}")
    return [*lines, ""]


def subcommands(command):
    if not isinstance(command, click.Group):
        return ""
    names = [name + subcommands(each) for name, each in command.commands.items()]
    return f" {{{', '.join(names)}}}"


REFERENCES = {"settings.md": settings, "commands.md": commands}


def up_to_date(page):
    """Returns the text of a page, with its generated part as the code now has it."""
    before, after = GENERATED.split((CHECKOUT / "docs" / page).read_text(encoding="utf-8"))
    return before + "\n".join(REFERENCES[page]()) + "\n" + after


if __name__ == "__main__":
    for page in REFERENCES:
        (CHECKOUT / "docs" / page).write_text(up_to_date(page), encoding="utf-8")
