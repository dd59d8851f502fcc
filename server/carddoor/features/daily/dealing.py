"""These rules say which cards a daily deal is dealt, and what follows from its end."""

from datetime import date

from carddoor.domain.accounts.accounts import Player
from carddoor.domain.play.seating import Table, rules_in_force
from carddoor.domain.scores import results
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.daily import daily, grading, seal
from carddoor.games.rules import AnyPlay, Ending
from carddoor.sdk import AnySpec, Deal
from carddoor.store.schema import Mode

ONE_ATTEMPT = "You have had your one attempt at today's deal."


def deal(
    tx: Transaction, account_id: int, rules: AnySpec, cards: Deal | None
) -> tuple[AnySpec, Deal] | None:
    if daily.attempt(tx, account_id, rules.key):
        raise Refusal(ONE_ATTEMPT)
    return daily.deal_of(tx, rules, tx.today) or daily.settle(
        tx, rules, tx.today, grading.ready(tx, rules).get(tx.today, cards)
    )


def for_practice(
    tx: Transaction, game: AnySpec, day: date, cards: Deal | None
) -> tuple[AnySpec, Deal] | None:
    """Gives a past day's deal. If nobody dealt one that day, these cards become it."""
    if why_not := seal.of_day(tx, game.key, day):
        raise Refusal(why_not)
    return daily.settle(tx, rules_in_force(tx, game), day, cards)


def ended(tx: Transaction, player: Player, table: Table, play: AnyPlay) -> None:
    if table.mode is Mode.DAILY:
        daily.break_tie(tx, table.id, table.day, play)
        if play.ending is Ending.WON:
            which = "today's" if table.day == tx.today else "yesterday's"
            results.announce(tx, player, f"won {which} {play.game.title} deal")
