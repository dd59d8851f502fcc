"""`cardsysop wall`."""

import click

from carddoor.features.talk import wall as the_wall
from cardsysop import output
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import json_option


@click.group()
def wall() -> None:
    """Read the wall, and take lines off it. `cardsysop user edit --mute` stops a player writing.

    \b
    Examples:
      cardsysop wall list
      cardsysop wall remove 42
    """


@wall.command("list", short_help="List the lines, oldest first.")
@json_option
def list_lines(as_json: bool) -> None:
    """List the wall's lines with their IDs, oldest first. Private messages are not among them.

    \b
    Example:
      cardsysop wall list --json
    """
    with opened_site() as site, site.reading() as tx:
        lines, zone = the_wall.latest(tx), site.settings.zone
    if as_json:
        output.json_array(line.public() for line in lines)
    elif lines:
        rows = ((str(ln.id), output.moment(ln.at, zone), ln.user, ln.text) for ln in lines)
        output.table((">ID", "When", "Player", "Line"), rows)
    else:
        output.say("Nothing is on the wall.")


@wall.command(short_help="Take a line off the wall.")
@click.argument("line_id", metavar="ID", type=int)
def remove(line_id: int) -> None:
    """Take a line off the wall, and off every screen that shows it. The log keeps its words.

    \b
    Example:
      cardsysop wall remove 42
    """
    with opened_site() as site, site.writing() as tx:
        line = the_wall.remove(tx, line_id)
        log_action(tx, f'removed a line by "{line.user}" from the wall: {line.text}')
    output.say(f"Removed line {line.id}, by {line.user}.")
