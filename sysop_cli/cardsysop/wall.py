from datetime import timedelta

import click

from carddoor.domain.accounts import accounts
from carddoor.features.moderation import removal
from carddoor.features.talk import wall as the_wall
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.context import as_sysop, opened_site
from cardsysop.parameters import SPAN, json_option, reason_option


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
    rows = ((str(ln.id), output.moment(ln.at, zone), ln.user, ln.text) for ln in lines)
    data = (line.public() for line in lines) if as_json else None
    output.listing((">ID", "When", "Player", "Line"), rows, "Nothing is on the wall.", data)


@wall.command(short_help="Take lines off the wall.")
@click.argument("line_ids", metavar="[ID]...", type=int, nargs=-1)
@click.option("--user", metavar="HANDLE", help="All of this player's lines, and their messages.")
@click.option("--since", type=SPAN, help="All the lines of the last 30m, 12h, 7d or so.")
@reason_option
def remove(
    line_ids: tuple[int, ...], user: str | None, since: timedelta | None, reason: str
) -> None:
    """Take lines off the wall, and off every screen that shows them. Together, --user and --since
    take what that player wrote in that time. The log keeps the words of a line named by its ID.

    \b
    Examples:
      cardsysop wall remove 42 43
      cardsysop wall remove --user spammer --reason flooding
      cardsysop wall remove --since 10m
    """
    if not (line_ids or since or user is not None):
        raise click.UsageError("Give the IDs of some lines, or --user, or --since.")
    with opened_site() as site, site.writing() as tx:
        author = None if user is None else accounts.require(tx, user)
        named = removal.remove_lines(tx, as_sysop(), line_ids, reason)
        done = [f"Removed line {line.id}, by {line.user}." for line in named]
        if author or since:
            removed = removal.remove_all(
                tx, as_sysop(), author.id if author else None, since, reason
            )
            whose = f" by {author.handle}, and any messages" if author else ""
            done.append(f"Removed {plural(len(removed), 'line')}{whose}.")
    for sentence in done:
        output.say(sentence)
