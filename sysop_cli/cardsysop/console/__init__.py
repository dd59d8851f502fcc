"""`cardsysop console`."""

import sys

import click

from carddoor.errors import Refusal
from cardsysop.console.application import ConsoleApplication
from cardsysop.context import opened_site


@click.command()
def console() -> None:
    """Watch the nodes, today's figures and the log, live and full screen. Choose a node with the
    arrows, then M sends it a message and K kicks it. A sends a message to all, and Q quits.

    \b
    Example:
      cardsysop console
    """
    with opened_site() as site:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal("The console needs a terminal. For a script there are `who` and `log`.")
        ConsoleApplication(site).run()
