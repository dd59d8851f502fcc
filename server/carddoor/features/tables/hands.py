"""A hand at a shared table: its deal, its moves, and the positions that they lead to."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from carddoor.games.cards import parse_deal
from carddoor.sdk import Move, ScoreSheet
from carddoor.sdk.options import Value
from carddoor.sdk.tables.spec import AnyTableSpec


class Setup(NamedTuple):
    """All that decides how a hand begins."""

    game: AnyTableSpec
    options: tuple[tuple[str, Value], ...]
    cards: str
    sheet: ScoreSheet


class Hand(NamedTuple):
    """It holds every card, so only what `seen_by` gives of its positions may be shown in play."""

    setup: Setup
    moves: tuple[str, ...]  # as they are stored: "2:QS"
    moved_at: datetime
    clock_from: datetime | None  # when the next move's time starts, if the table has a clock

    @property
    def number(self) -> int:
        return len(self.setup.sheet)

    @property
    def position(self) -> Any:
        return _position(self.setup, self.moves)

    def position_at(self, ply: int) -> Any:
        return _position(self.setup, self.moves[:ply])

    def mover(self, ply: int) -> int:
        return _split(self.moves[ply])[0]

    def plies_of(self, seat: int | None) -> list[int]:
        return [ply for ply in range(len(self.moves)) if self.mover(ply) == seat]

    def after(self, seat: int, move: Move) -> "Hand":
        """Raises IllegalMove."""
        moves = (*self.moves, f"{seat}:{move}")
        _position(self.setup, moves)
        return self._replace(moves=moves)

    def played_out(self, ply: int) -> Move | None:
        """Gives the move that the table makes by itself at this point, if it makes one."""
        play_out, position = self.setup.game.play_out, self.position_at(ply)
        return play_out(position) if play_out and position.to_act else None


def _split(stored: str) -> tuple[int, Move]:
    seat, _, move = stored.partition(":")
    return int(seat), move


@lru_cache(maxsize=8192)
def _position(setup: Setup, moves: tuple[str, ...]) -> Any:
    """Each move builds on the cached position before it, so following a table replays nothing."""
    if moves:
        return _position(setup, moves[:-1]).after(*_split(moves[-1]))
    return setup.game.start(parse_deal(setup.cards), setup.sheet, dict(setup.options))
