"""All that a menu says about one game, read in one go."""

from dataclasses import dataclass
from datetime import date

from carddoor.club import allowances, daily, progress, standings, statistics, tables
from carddoor.club.books import Books
from carddoor.club.daily import Attempt
from carddoor.club.progress import Progress
from carddoor.club.standings import Standing
from carddoor.games.catalog import GAMES
from carddoor.store.tables import Mode


@dataclass(frozen=True, slots=True)
class Overview:
    leader: Standing | None
    progress: Progress | None = None  # a guest has none, nor any of the rest
    open_modes: tuple[Mode, ...] = ()
    missed_days: tuple[date, ...] = ()  # those that could be made up now
    daily: Attempt | None = None
    streak: int = 0
    has_played: bool = False  # ever


def of_games(books: Books, account_id: int | None) -> dict[str, Overview]:
    return {game: of_game(books, account_id, game) for game in GAMES}


def of_game(books: Books, account_id: int | None, game: str) -> Overview:
    leader = next((row for row in standings.of_month(books, game, limit=1) if row.points), None)
    if account_id is None:
        return Overview(leader)
    own, kept = progress.of_player(books, account_id, game), tables.open_games(books, account_id)
    may_make_up = own.allowance.makeups_left and not own.allowance.left
    return Overview(
        leader,
        own,
        tuple(mode for mode in Mode if (game, mode.value) in kept),
        tuple(allowances.missed_days(books, account_id, game)) if may_make_up else (),
        daily.attempt(books, account_id, game),
        daily.streak(books, account_id, game),
        bool(own.played or statistics.last_played(books, account_id, game)),
    )
