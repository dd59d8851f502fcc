"""The daily deal is sealed until its day ends."""

from datetime import date

from carddoor.domain.play.records import Record
from carddoor.domain.play.sealing import Seal
from carddoor.domain.transaction import Transaction
from carddoor.features.daily import daily
from carddoor.games.catalog import GAMES
from carddoor.store.schema import Mode


def of_day(tx: Transaction, game: str, day: date) -> str | None:
    why = "The daily deal opens for review and practice when its day ends."
    return why if daily.is_secret(tx, game, day) else None


def of_game(tx: Transaction, record: Record, watcher_id: int | None) -> Seal | None:
    """Whoever has finished the daily deal has nothing to gain from watching it."""
    if record.mode is not Mode.DAILY or not (why := of_day(tx, record.game, record.day)):
        return None
    own = watcher_id and daily.attempt(tx, watcher_id, record.game, record.day)
    unfinished = f"{record.user} is on the daily deal. Finish yours to watch."
    return Seal(why, None if own and own.finished else unfinished)


def why_not_retire(tx: Transaction, account_id: int) -> str | None:
    """A new account could play the deal again, knowing its cards."""
    has_seen = any(daily.attempt(tx, account_id, game) for game in GAMES)
    return "You have seen today's daily deal, which is sealed until midnight." if has_seen else None
