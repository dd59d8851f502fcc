"""`cardsysop announcement` adds, lists and removes announcements."""

from datetime import timedelta

import click

from carddoor.features.moderation import announcements
from cardsysop import output
from cardsysop.context import as_sysop, opened_site
from cardsysop.parameters import NUMBER, SPAN, json_option, reason_option


@click.group()
def announcement() -> None:
    """An announcement stands on the front page, and each player is told it once.

    \b
    Examples:
      cardsysop announcement add "The cup final is on Friday at eight." --for 3d
      cardsysop announcement list
    """


@announcement.command(short_help="Make an announcement.")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option(
    "--for", "span", type=SPAN, help="Such as 30m, 12h, 7d or 2w. Default: until removed."
)
@reason_option
def add(words: tuple[str, ...], span: timedelta | None, reason: str) -> None:
    """Make an announcement of up to 200 characters. Those who are on see it at once, and the rest
    in their news.

    \b
    Example:
      cardsysop announcement add "The cup final is on Friday at eight." --for 3d
    """
    with opened_site() as site, site.writing() as tx:
        made = announcements.add(tx, as_sysop(), " ".join(words), span, reason)
    ending = (
        output.moment(made.expires_at, site.settings.zone) if made.expires_at else "it is removed"
    )
    output.say(f"Announcement {made.id} stands until {ending}.")


@announcement.command("list", short_help="List those that stand.")
@json_option
def list_announcements(as_json: bool) -> None:
    """List the announcements that stand, oldest first.

    \b
    Example:
      cardsysop announcement list --json
    """
    with opened_site() as site, site.reading() as tx:
        standing, zone = announcements.standing(tx), site.settings.zone
    rows = (
        (str(number), output.moment(at, zone), ends and output.moment(ends, zone), text)
        for number, at, text, ends in standing
    )
    data = (each._asdict() for each in standing) if as_json else None
    output.listing((">ID", "Since", "Until", "Announcement"), rows, "No announcement stands.", data)


@announcement.command(short_help="Take an announcement down.")
@click.argument("announcement_id", metavar="ID", type=NUMBER)
@reason_option
def remove(announcement_id: int, reason: str) -> None:
    """Take an announcement off the front page, and out of the news of those who have yet to call.

    \b
    Example:
      cardsysop announcement remove 3
    """
    with opened_site() as site, site.writing() as tx:
        announcements.remove(tx, as_sysop(), announcement_id, reason)
    output.say(f"Removed announcement {announcement_id}.")
