"""The games on offer, by the key that commands, settings and the database use."""

from carddoor.games import backhouse, solver
from carddoor.games.backhouse import Backhouse
from carddoor.games.rules import AnyGame, Game
from carddoor.games.tripeaks import TriPeaks

TRIPEAKS = Game("tripeaks", "TriPeaks", "game", TriPeaks.start, solver.hint, solver.is_winnable)
BACKHOUSE = Game("backhouse", "Back-house", "hand", Backhouse.start, backhouse.hint)

GAMES: dict[str, AnyGame] = {TRIPEAKS.key: TRIPEAKS, BACKHOUSE.key: BACKHOUSE}
