"""These rules say which cards a daily deal is dealt, and what follows from its end."""

from carddoor.domain.accounts.accounts import Player
from carddoor.domain.play.seating import Table
from carddoor.domain.scores import results
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.daily import daily, grading
from carddoor.games.rules import AnyPlay, Ending
from carddoor.sdk import AnySpec, Deal
from carddoor.store.schema import Mode

ONE_ATTEMPT = "You have had your one attempt at today's deal."


def deal(
    tx: Transaction, account_id: int, rules: AnySpec, cards: Deal | None
) -> tuple[AnySpec, Deal] | None:
    if daily.attempt(tx, account_id, rules.key):
        raise Refusal(ONE_ATTEMPT)
    return daily.todays_deal(tx, rules) or daily.settle(
        tx, rules, grading.ready(tx, rules).get(tx.today, cards)
    )


def ended(tx: Transaction, player: Player, table: Table, play: AnyPlay) -> None:
    if table.mode is Mode.DAILY:
        daily.break_tie(tx, table.id, table.day, play)
        if play.ending is Ending.WON:
            which = "today's" if table.day == tx.today else "yesterday's"
            results.announce(tx, player, f"won {which} {play.game.title} deal")
