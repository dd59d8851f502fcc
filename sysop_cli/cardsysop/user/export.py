import click

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import personal_data
from cardsysop.completion import handle_argument
from cardsysop.context import log_action, opened_site


@click.command(short_help="Print all that the board holds on a player.")
@handle_argument
@click.option("--json", is_flag=True, expose_value=False, help="It is JSON with or without this.")
def export(handle: str) -> None:
    """Print all that the board holds on a player, as JSON. It is what `ssh HOST export` gives them,
    so it is safe to pass on: it has no sealed card, no password and no report about them.

    \b
    Example:
      cardsysop user export nightowl > nightowl.json
    """
    with opened_site() as site:
        with site.reading() as tx:
            player = accounts.require(tx, handle)
            data = personal_data.export(tx, player.id)
        with site.writing() as tx:
            log_action(tx, f'exported the data of "{player.handle}"')
    click.echo(data, nl=False)
