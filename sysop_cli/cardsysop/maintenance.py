"""`cardsysop maintenance`. The console closes and opens the board through this module too."""

from datetime import timedelta

import click

from carddoor.domain import maintenance as rules
from carddoor.domain.transaction import Transaction
from cardsysop import output
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import SPAN


@click.group()
def maintenance() -> None:
    """Close the board to all but moderators, and open it again. It stays closed over a restart.

    \b
    Examples:
      cardsysop maintenance on --in 20m --message "Back by ten."
      cardsysop maintenance off
    """


@maintenance.command(short_help="Close the board, now or after a warning.")
@click.option("--message", metavar="TEXT", help="Shown to callers, and kept in the log.")
@click.option("--in", "delay", type=SPAN, help="Such as 20m or 2h. Default: at once.")
def on(message: str | None, delay: timedelta | None) -> None:
    """Close the board. Until then callers are warned, and no live match starts that could not
    finish. Then their games are kept, and callers are turned away with the message.

    Slow clocks stand still while it is closed, and no streak is broken. Run it again to change the
    time or the message.

    \b
    Examples:
      cardsysop maintenance on --in 20m --message "Back by ten."
      cardsysop maintenance on
    """
    with opened_site() as site, site.writing() as tx:
        done = close_board(tx, message, delay)
    output.say(f"{done} `cardsysop maintenance off` undoes this.")


@maintenance.command(short_help="Open the board, or call off a closing.")
def off() -> None:
    """Open the board again, or call off a closing that has not begun.

    \b
    Example:
      cardsysop maintenance off
    """
    with opened_site(any_timezone=True) as site, site.writing() as tx:
        done = open_board(tx)
    output.say(done)


def close_board(tx: Transaction, message: str | None, delay: timedelta | None) -> str:
    closure = rules.turn_on(tx, message, delay)
    when, why = output.moment(closure.starts_at, tx.settings.zone), closure.message
    log_action(tx, f"turned maintenance on from {when}{why and ': '}{why}")
    return "The board is closed." if closure.covers(tx.now) else f"The board closes at {when}."


def open_board(tx: Transaction) -> str:
    if not (closure := rules.turn_off(tx)):
        return "Maintenance was not on."
    log_action(tx, "turned maintenance off")
    return "The board is open." if closure.covers(tx.now) else "The closing is called off."
