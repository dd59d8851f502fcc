"""Saves players' moves in batches, since this is the most frequent write."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from carddoor.games.rules import AnyPlay, Ending
from carddoor.store import totals
from carddoor.store.database import Database, despite_conflicts
from carddoor.store.queries import Queries
from carddoor.store.schema import StoredGame


class Save(NamedTuple):
    """A game as its holder last saw it. A later save by that call replaces an earlier one."""

    game_id: int
    call_id: int
    play: AnyPlay
    release: bool = False  # the call is letting go of it
    ending: Ending | None = None
    ended_at: datetime | None = None
    account_id: int | None = None


_OPEN_GAMES = select(
    StoredGame.id,
    StoredGame.held_by,
    StoredGame.score,
    StoredGame.ending,
    StoredGame.voided,
    StoredGame.account_id,
    StoredGame.season_id,
    StoredGame.day,
    StoredGame.dealt_on,
).where(StoredGame.id.in_(bindparam("ids", expanding=True)), StoredGame.ended_at.is_(None))
# Always in one order, and before any total, so that two batches do not deadlock.
_OPEN_GAMES = _OPEN_GAMES.order_by(StoredGame.id).with_for_update()
_WRITE = update(StoredGame).where(StoredGame.id == bindparam("game_id"))


def write(tx: Queries, saves: Sequence[Save]) -> int:
    """Store each save whose call still holds its game, totals and all. Returns how many."""
    latest = {(save.game_id, save.call_id): save for save in saves}
    rows, last, gains = [], [], []
    games = tx.rows(_OPEN_GAMES, ids=[save.game_id for save in saves])
    for game in games:
        game_id, held_by, old_score, old_ending, voided, account_id, season_id, day, dealt_on = game
        if held_by is None or (game_id, held_by) not in latest:
            continue
        _, call_id, play, release, ending, ended_at, _ = latest[game_id, held_by]
        # A win counts with its last move, even if the line drops before the game is closed.
        score, ending = play.position.score, play.ending or ending
        row = {
            "game_id": game_id,
            "moves": " ".join(play.moves),
            "taken_back": " ".join(play.taken_back),
            "score": score,
            "free_games": play.position.free_games,
        }
        if release or ending or old_ending or ended_at:
            held_by = None if release else call_id
            last.append({**row, "held_by": held_by, "ending": ending, "ended_at": ended_at})
        else:  # SQLite rewrites the indexes of every column that is named, changed or not
            rows.append(row)
        points, won = score - old_score, (ending == Ending.WON) - (old_ending == Ending.WON)
        if account_id and season_id and not voided and (points or won):
            key = (account_id, season_id, play.game.key, day, day != dealt_on)
            gains.append(totals.Gain(*key, more_points=points, more_won=won))
    tx.update_each(_WRITE, rows)
    tx.run_many(_WRITE, last)
    totals.add(tx, sorted(gains))
    return len(rows) + len(last)


class MoveWriter:
    """Holds the moves that are waiting to be committed.

    Only the latest save from each table is kept, so however long the database is away, the queue
    is bounded by the number of games in play. It is by call as well as by game: a call that has
    lost its game and does not know yet must not displace the new holder's moves.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[tuple[int, int], Save] = {}
        self._waiting_lock = threading.Lock()
        self._one_flush = threading.Lock()  # keeps saves of one game in order

    def __len__(self) -> int:
        return len(self._waiting)

    def holds_moves_of(self, account_id: int | None) -> bool:
        with self._waiting_lock:
            return any(save.account_id == account_id for save in self._waiting.values())

    def submit(self, save: Save) -> None:
        """Queues a save. It never blocks for long, because the event loop calls it."""
        with self._waiting_lock:
            self._waiting[save.game_id, save.call_id] = save

    @contextmanager
    def batch(self) -> Iterator[list[Save]]:
        """Yields the waiting saves, for the block to commit. If it fails, they stay queued."""
        with self._one_flush:
            with self._waiting_lock:
                batch = self._waiting.copy()
            yield list(batch.values())
            with self._waiting_lock:
                for key, save in batch.items():
                    if self._waiting[key] is save:
                        del self._waiting[key]

    def flush(self) -> None:
        with self.batch() as saves:
            if saves:
                despite_conflicts(lambda: self._commit(saves))

    def _commit(self, saves: list[Save]) -> None:
        with self._database.writing(concurrent=True) as connection:
            write(Queries(self._database, connection), saves)
