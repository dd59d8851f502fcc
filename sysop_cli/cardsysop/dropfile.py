from dataclasses import asdict
from pathlib import Path

import click

from carddoor.config.loading import load_settings
from carddoor.domain.clock import Clock
from carddoor.options import chosen_places
from carddoor.transports.door.bbs import ALTERED
from carddoor.transports.door.dropfile import read_dropfile
from cardsysop import output
from cardsysop.parameters import json_option


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def dropfile(file: Path, as_json: bool) -> None:
    """Show how the door would read a drop file, or which it would choose in a directory. A
    password in the file is never shown.

    \b
    Examples:
      cardsysop dropfile /sbbs/node1/DOOR32.SYS
      cardsysop dropfile /sbbs/node1 --json
    """
    door = load_settings(chosen_places()).door
    caller = read_dropfile(
        file,
        custom_name=door.custom_file_name,
        custom_lines=door.custom_file_lines,
        charset=door.charset,
        now=click.get_current_context().ensure_object(Clock).now(),
    )
    if as_json:
        output.json_object(asdict(caller) | {"board": door.board})
        return
    output.facts(
        [
            ("File", caller.path),
            ("Format", caller.format),
            ("Name", caller.name),
            ("Alias", caller.alias),
            ("Known as", f"{caller.external_id} on {door.board}"),
            ("Minutes left", caller.minutes_left),
            ("ANSI", {True: "yes", False: "no", None: None}[caller.ansi]),
            ("Node", caller.node),
            ("Columns", caller.columns),
            ("Rows", caller.rows),
            ("Line speed", caller.speed),
            ("Character set", caller.charset),
            ("Socket", caller.socket),
        ]
    )
    if caller.has_altered_name and not door.accept_altered_names:
        output.note(f"The door would refuse this file. {ALTERED}")
