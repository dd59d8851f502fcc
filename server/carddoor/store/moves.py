"""Saving moves: the hot path, so Core statements in batches rather than ORM sessions."""

import threading
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, update
from sqlmodel import col

from carddoor.games.rules import AnyPlay, Ending
from carddoor.store import totals
from carddoor.store.database import Database
from carddoor.store.tables import StoredGame


class Save(NamedTuple):
    """A game as its holder last saw it. A later save of the game replaces an earlier one."""

    game_id: int
    call_id: int
    play: AnyPlay
    release: bool = False  # the call is letting go of it
    ending: Ending | None = None
    ended_at: datetime | None = None


_OPEN_GAMES = select(
    col(StoredGame.id),
    col(StoredGame.held_by),
    col(StoredGame.score),
    col(StoredGame.voided),
    col(StoredGame.account_id),
    col(StoredGame.season_id),
    col(StoredGame.day),
    col(StoredGame.dealt_on),
).where(
    col(StoredGame.id).in_(bindparam("ids", expanding=True)), col(StoredGame.ended_at).is_(None)
)
_WRITE = update(StoredGame).where(col(StoredGame.id) == bindparam("game_id"))


def write(connection: Connection, saves: Sequence[Save]) -> int:
    """Store each save whose call still holds its game, totals and all. Returns how many."""
    by_game = {save.game_id: save for save in saves}
    rows, gains = [], []
    games = connection.execute(_OPEN_GAMES, {"ids": list(by_game)}).all()
    for game_id, held_by, stored_score, voided, account_id, season_id, day, dealt_on in games:
        _, call_id, play, release, ending, ended_at = by_game[game_id]
        if held_by != call_id:
            continue
        score = play.position.score
        rows.append(
            {
                "game_id": game_id,
                "moves": " ".join(play.moves),
                "score": score,
                "free_games": play.position.free_games,
                "held_by": None if release else call_id,
                "ending": ending,
                "ended_at": ended_at,
            }
        )
        points, won = score - stored_score, int(ending is Ending.WON)
        if account_id and season_id and not voided and (points or won):
            key = (account_id, season_id, play.game.key, day, day != dealt_on)
            gains.append(totals.Gain(*key, more_points=points, more_won=won))
    if rows:
        connection.execute(_WRITE, rows)
    totals.add(connection, gains)
    return len(rows)


class MoveWriter:
    """Moves waiting to be committed.

    Only the latest save of each game is kept, so however long the database is away, the queue
    is bounded by the number of games in play.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[int, Save] = {}
        self._waiting_lock = threading.Lock()
        self._one_flush = threading.Lock()  # keeps saves of one game in order

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, save: Save) -> None:
        """Never blocks for long: the event loop calls it."""
        with self._waiting_lock:
            self._waiting[save.game_id] = save

    def flush(self) -> None:
        """Commit all that was submitted before this call. On failure it stays queued."""
        with self._one_flush:
            with self._waiting_lock:
                batch = list(self._waiting.values())
            if not batch:
                return
            with self._database.writing() as connection:
                write(connection, batch)
            with self._waiting_lock:
                for save in batch:
                    if self._waiting[save.game_id] is save:
                        del self._waiting[save.game_id]
