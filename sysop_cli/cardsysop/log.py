from dataclasses import asdict

import click

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import log_reader
from cardsysop import output
from cardsysop.completion import user_option
from cardsysop.context import opened_site
from cardsysop.parameters import NUMBER, json_option

_STYLES = {"sysop": "yellow", "account": "green", "news": "magenta"}


@click.command()
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(log_reader.KINDS, case_sensitive=False),
    multiple=True,
    help="Only this kind. May be repeated.",
)
@user_option
@click.option("--limit", type=NUMBER, default=50, help="Only the latest N. Default: 50.")
@json_option
def log(kinds: tuple[str, ...], handle: str | None, limit: int, as_json: bool) -> None:
    """Show the board's log, oldest first: calls, everything done with cardsysop, new accounts and
    news from the tables.

    \b
    Examples:
      cardsysop log --kind sysop
      cardsysop log --user nightowl --limit 200
    """
    with opened_site() as site, site.reading() as tx:
        player = None if handle is None else accounts.require(tx, handle)
        lines = log_reader.latest(tx, limit, kinds or log_reader.KINDS, player)
    rows = (
        (
            output.moment(line.at, site.settings.zone),
            output.cell(line.kind, _STYLES.get(line.kind, "")),
            line.user,
            line.text,
        )
        for line in lines
    )
    data = map(asdict, lines) if as_json else None
    output.listing(("When", "Kind", "Who", "What"), rows, "The log has nothing to show.", data)
