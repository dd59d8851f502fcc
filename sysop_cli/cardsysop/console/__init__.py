import sys

import click

from carddoor.errors import Refusal
from cardsysop.console.application import ConsoleApplication
from cardsysop.context import opened_site


@click.command()
def console() -> None:
    """Run the board from one live screen. 1 to 4 show who is on, the reports, the wall and the last
    30 days. The arrows choose a line, Enter shows its player's history, and / finds any player.

    The keys for what can be done are at the foot of the screen. Each asks before it acts.

    \b
    Example:
      cardsysop console
    """
    with opened_site() as site:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal("The console needs a terminal. For a script there are `who` and `log`.")
        ConsoleApplication(site).run()
