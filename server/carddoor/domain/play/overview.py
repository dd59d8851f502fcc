"""All that a menu says about one game, read in one go."""

from dataclasses import dataclass
from datetime import date

from carddoor.domain.play import allowances, daily, seating
from carddoor.domain.play.daily import Attempt
from carddoor.domain.scores import progress, standings, statistics
from carddoor.domain.scores.progress import Progress
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.store.schema import Mode


@dataclass(frozen=True, slots=True)
class Overview:
    leader: Standing | None
    progress: Progress | None = None  # a guest has none, nor any of the rest
    open_modes: tuple[Mode, ...] = ()
    missed_days: tuple[date, ...] = ()  # those that could be made up now
    daily: Attempt | None = None
    streak: int = 0
    has_played: bool = False  # ever


def of_games(tx: Transaction, account_id: int | None) -> dict[str, Overview]:
    return {game: of_game(tx, account_id, game) for game in GAMES}


def of_game(tx: Transaction, account_id: int | None, game: str) -> Overview:
    leader = next((row for row in standings.of_month(tx, game, limit=1) if row.points), None)
    if account_id is None:
        return Overview(leader)
    own, kept = progress.of_player(tx, account_id, game), seating.open_games(tx, account_id)
    may_make_up = own.allowance.makeups_left and not own.allowance.left
    return Overview(
        leader,
        own,
        tuple(mode for mode in Mode if (game, mode.value) in kept),
        tuple(allowances.missed_days(tx, account_id, game)) if may_make_up else (),
        daily.attempt(tx, account_id, game),
        daily.streak(tx, account_id, game),
        bool(own.played or statistics.last_played(tx, account_id, game)),
    )
