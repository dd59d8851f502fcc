"""A sysop's changes to the scores are records beside the games, which stay as played."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import select, update

from carddoor.domain import notices
from carddoor.domain.play import allowances, records, seasons
from carddoor.domain.play.allowances import Allowance
from carddoor.domain.scores import statistics
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.hooks import BoardHook
from carddoor.plaintext import plural
from carddoor.store import totals
from carddoor.store.schema import Correction, Mode, Season, SeasonTotal, StoredGame

# Each answer is given the id of an account whose finished games have just been altered, or have
# begun or ceased to count.
GAMES_CHANGED = BoardHook[Callable[[Transaction, int | None], None]]()

HIGHEST = {"points": 999_999_999, "played": 999_999, "won": 999_999, "games_left": 65_534}


@dataclass(frozen=True)
class Figures:
    """A sysop can set these for one player in one game. None leaves a figure alone."""

    points: int | None = None
    played: int | None = None
    won: int | None = None
    games_left: int | None = None
    last_played: date | None = None


class Change(NamedTuple):
    name: str
    old: Any
    new: Any


def figures(tx: Transaction, account_id: int, game: str) -> Figures:
    """Returns this season's figures. A game voided after a correction can make one negative."""
    season = seasons.current(tx, game)
    season_id = season.id if season else None
    own = select(SeasonTotal.points, SeasonTotal.played, SeasonTotal.won).where(
        SeasonTotal.account_id == account_id, SeasonTotal.season_id == season_id
    )
    points, played, won = tx.row(own) or (0, 0, 0)
    left = allowances.current(tx, account_id, game, season_id).left
    return Figures(points, played, won, left, statistics.last_played(tx, account_id, game))


def correct(tx: Transaction, account_id: int, game: str, wanted: Figures) -> list[Change]:
    """Make this season's figures what is wanted. Returns those that were not already."""
    if wanted.last_played and wanted.last_played > tx.today:
        raise Refusal(f"{wanted.last_played} has not come yet: today is {tx.today}.")
    present = asdict(figures(tx, account_id, game))
    changes = [
        Change(name, present[name], value)
        for name, value in asdict(wanted).items()
        if value not in (None, present[name])
    ]
    if not changes:
        return []
    season_id = seasons.ensure(tx, game).id
    entry: dict[str, Any] = {"account_id": account_id, "season_id": season_id}
    for name, old, new in changes:
        if name == "last_played":
            entry[name] = new
        elif name == "games_left":
            entry[name] = _games_to_grant(tx, account_id, game, season_id, new)
        else:
            entry[name] = new - old
    tx.insert(Correction, at=tx.now, day=tx.today, **entry)
    totals.rebuild(tx, account_id)
    notices.standings_changed(tx, account_id)
    return changes


def _games_to_grant(tx: Transaction, account_id: int, game: str, season_id: int, left: int) -> int:
    """Says how many games to add to today's, which are dealt before a make-up day's."""
    if not left and (makeup := makeup_under_way(tx, account_id, game)):
        raise Refusal(
            f"The player is making up {makeup.day}, with {plural(makeup.left, 'game')} to go, and"
            " those cannot be taken away. Lock the account to stop them playing."
        )
    return left - allowances.by_day(tx, account_id, game, season_id)[0].balance


def makeup_under_way(tx: Transaction, account_id: int, game: str) -> Allowance | None:
    season = seasons.current(tx, game)
    _today, *makeups = allowances.by_day(tx, account_id, game, season.id if season else None)
    return next((day for day in makeups if day.left), None)


def history(tx: Transaction, account_id: int) -> list[dict[str, Any]]:
    """Lists past corrections. Their figures are differences, and None where nothing was changed."""
    query = select(Correction, Season.game).join(Season).order_by(Correction.id)
    return [
        {name: getattr(row, name) or None for name in ("at", "game", *asdict(Figures()))}
        for row in tx.rows(query.where(Correction.account_id == account_id))
    ]


def set_voided(tx: Transaction, game_id: int, voided: bool) -> bool:
    """Strikes a game from the standings or puts it back, and says whether that was a change."""
    record = records.get(tx, game_id)
    if record.match_id and not (record.mode is Mode.CONTEST and record.account_id):
        way = f"cardsysop match void {record.match_id}"
        raise Refusal(f"Game {game_id} is part of a {record.mode}: `{way}`.")
    if record.mode is Mode.PRACTICE or record.account_id is None:
        raise Refusal(f"Game {game_id} is a practice game, and counts for nothing already.")
    if record.voided == voided:
        return False
    tx.run(update(StoredGame).where(StoredGame.id == game_id).values(voided=voided))
    totals.rebuild(tx, record.account_id)
    for on_change in GAMES_CHANGED:
        on_change(tx, record.account_id)
    notices.standings_changed(tx, record.account_id)
    return True
