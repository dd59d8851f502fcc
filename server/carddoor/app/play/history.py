"""A seat goes back and forth through its game's moves here, a player's own move at a time."""

from collections import deque
from functools import reduce
from itertools import pairwise

from carddoor.app.play import solving
from carddoor.app.session import Session
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import AnyPlay, Move, Play, step_through
from carddoor.sdk import Deal, Options, hiding

AT_HAND = 32  # Going further back replays the game, which is slow if the game is very long.


class History:
    def __init__(self) -> None:
        # Most games have no move taken back, so nothing is remembered until the first is.
        self._earlier: deque[AnyPlay] | None = None
        self.undone: list[tuple[Move, ...]] = []  # The next to be redone is last.

    def moved_from(self, before: AnyPlay) -> None:
        self._remember(before)
        self.undone.clear()

    def _remember(self, play: AnyPlay) -> None:
        if self._earlier is not None:
            self._earlier.append(play)

    def before(self, play: AnyPlay) -> AnyPlay:
        """Gives the game as it was before the player's last move, and the table's that followed."""
        return self._at_hand(play)[-1]

    def _at_hand(self, play: AnyPlay) -> deque[AnyPlay]:
        if not self._earlier:
            first, *later, _ = step_through(play.rewound(0), play.moves)
            automatic = play.game.automatic_move
            own = (each for each in later if not (automatic and automatic(each.position)))
            self._earlier = deque([first, *own], AT_HAND)
        return self._earlier

    def undo(self, play: AnyPlay) -> AnyPlay:
        earlier = self._at_hand(play).pop()
        self.undone.append(play.moves[len(earlier.moves) :])
        return earlier

    def redo(self, play: AnyPlay) -> AnyPlay:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        self._remember(play)
        return reduce(Play.after, self.undone.pop(), play)


async def shows_hidden(session: Session, before: AnyPlay, after: AnyPlay) -> bool:
    """Says whether any move between two moments of a game showed a card that was hidden."""
    game, moves = after.game, after.moves[len(before.moves) :]
    if game.shows_hidden:
        steps = pairwise(step_through(before.position, moves))
        return any(game.shows_hidden(one, then, game.chosen) for one, then in steps)
    rules = game.key, game.version, dict(game.chosen)
    return await solving.ask(session, _work_out, rules, after.deal, before.moves, moves)


def _work_out(
    rules: tuple[str, int, Options], deal: Deal, earlier: tuple[Move, ...], last: tuple[Move, ...]
) -> bool:
    """This runs in another process, to which a game is sent by its name."""
    key, version, options = rules
    return hiding.shows_hidden(GAMES[key].under(version, options), deal, earlier, last)
