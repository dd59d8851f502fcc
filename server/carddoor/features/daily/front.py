"""The front page shows each game's daily deal, with the player's place and streak."""

from collections.abc import Iterator
from functools import partial

from carddoor.app.front import DAILY, ForToday
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import flows, habit
from carddoor.plaintext import plural


def for_one(tx: Transaction, account_id: int | None) -> Iterator[ForToday]:
    if account_id is None:
        return
    today, games = habit.today(tx, account_id), tx.settings.games
    # The one key goes first to the deal with the longest streak at stake.
    for game in sorted(games, key=lambda game: -today[game.key].streak):
        attempt, place, _ = today[game.key]
        is_done = bool(attempt and attempt.is_finished)
        state, mark = "not played", "daily: new"
        if attempt and is_done:
            state = "won, " * attempt.is_won + place if place else str(attempt)
            rank = place.partition(" ")[0]
            mark = (
                f"daily: {rank}"
                if 0 < len(rank) <= 3
                else f"daily {'won' if attempt.is_won else 'done'}"
            )
        elif attempt:
            state, mark = "in progress", "daily kept"
        flow = partial(flows.look_first, game=game)
        yield ForToday(DAILY, f"{game.title} daily deal", state, flow, not is_done, game.key, mark)
    if streak := max((today[game.key].streak for game in games), default=0):
        days = plural(streak, "day")
        yield ForToday(DAILY, "Daily streak", days, flows.calendar, aside=f"streak {days}")
