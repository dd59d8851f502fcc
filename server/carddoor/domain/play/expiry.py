"""An unfinished game is kept to the end of its day, and a practice game for ever."""

from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, func, select, update

from carddoor.domain import maintenance
from carddoor.domain.clock import DAY
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.store.schema import Mode, Node, StoredGame


def _first_kept_day(tx: Transaction) -> date:
    """A scored game outlasts a midnight at which maintenance kept its player out.

    A daily deal does not, since its cards are shown to all when its day ends.
    """
    closure = maintenance.covering(tx, tx.end_of(tx.today - DAY) - timedelta.resolution)
    return tx.day_of(closure.starts_at) if closure else tx.today


def _is_spared(tx: Transaction, game: Any) -> bool:
    return bool(game.mode == Mode.SCORED and tx.today > game.dealt_on >= _first_kept_day(tx))


def is_overdue(tx: Transaction, game: Any) -> bool:
    return bool(game.expires and game.dealt_on < tx.today and not _is_spared(tx, game))


def holding_node(tx: Transaction, game: Any) -> int | None:
    """Returns the node that has this stored game on its screen, if any has."""
    return nodes.node_of(tx, game.held_by) if game.held_by else None


def has_expired(tx: Transaction, game: Any) -> bool:
    """Says whether an open game is past its day. One on a screen at midnight may be finished."""
    return is_overdue(tx, game) and holding_node(tx, game) is None


def deadline(tx: Transaction, game: Any) -> datetime | None:
    return tx.end_of(tx.today if _is_spared(tx, game) else game.dealt_on) if game.expires else None


_SWEEP = (
    update(StoredGame)
    .where(
        StoredGame.ended_at.is_(None),
        StoredGame.expires,
        StoredGame.dealt_on < bindparam("today"),
        (StoredGame.mode != Mode.SCORED.value) | (StoredGame.dealt_on < bindparam("first_kept")),
        StoredGame.game.in_(bindparam("installed", expanding=True)),
        StoredGame.held_by.is_(None) | StoredGame.held_by.not_in(select(Node.call_id)),
    )
    .values(ending=func.coalesce(StoredGame.ending, Ending.EXPIRED.value), held_by=None)
)


def sweep(tx: Transaction) -> None:
    """Store the end of each game that has expired."""
    tx.run(
        _SWEEP,
        today=tx.today,
        first_kept=_first_kept_day(tx),
        ended_at=tx.now,
        installed=list(GAMES),
    )
