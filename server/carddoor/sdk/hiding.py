"""This module tells whether moves showed a hidden card, in a game that does not say so itself.

It deals the game again with one card changed, and makes the same moves. If the table then looks
just as it did before those moves, but not after them, they showed that card.
"""

from collections.abc import Iterator, Sequence

from carddoor.games.cards import RANKS, SUITS, Deal, rank, suit
from carddoor.games.rules import IllegalMove, Move, Position, step_through
from carddoor.sdk.look import Area, CardStyle, Look, Palette, Pens
from carddoor.sdk.spec import AnySpec
from carddoor.sdk.view import Scene
from carddoor.terminal.cells import cells, pen
from carddoor.terminal.profile import Size

_PENS = Pens(0, *(pen(ink, 0) for ink in range(1, 6)))
_CARDS = CardStyle(Palette(0, 7, 4, 1, 0), "lattice", False, True, True, False, False, True)
# The window is roomy, so that a view leaves out no card for want of space.
_LOOK = Look(
    area=Area(0, 1, 119, 45),
    compact=False,
    blocks=True,
    felt=_PENS,
    dark=_PENS,
    gold=_PENS,
    size=Size(120, 50),
    side=None,
    cards=_CARDS,
    nap=cells(" ", _PENS.text),
    bar=_PENS,
    night=_PENS,
)


def shows_hidden(game: AnySpec, deal: Deal, earlier: Sequence[Move], last: Sequence[Move]) -> bool:
    """Says whether the `last` moves, made after the `earlier` ones, showed a card not on show."""

    def before_them(cards: Deal) -> Position:
        position: Position = step_through(game.start(cards), earlier)[-1]
        return position

    start = before_them(deal)
    before, after = _as_shown(game, start), _shown_by(game, start, last)
    for other in _near_misses(deal):
        looked_alike = False
        try:
            position = before_them(other)
            looked_alike = _as_shown(game, position) == before
            if looked_alike and _shown_by(game, position, last) != after:
                return True
        except IllegalMove:
            if looked_alike:
                return True
        except Exception:  # The rules cannot work with this deal, so nothing is proved safe.
            return True
    return False


def _near_misses(deal: Deal) -> Iterator[Deal]:
    """Changes each card's rank, its colour and its place. One of these suits the moves made."""
    for at, card in enumerate(deal):
        other_rank = RANKS[RANKS.index(rank(card)) - 2] + suit(card)
        other_colour = rank(card) + SUITS[SUITS.index(suit(card)) ^ 1]
        yield from ((*deal[:at], other, *deal[at + 1 :]) for other in (other_rank, other_colour))
        yield (*deal[:at], *deal[at : at + 2][::-1], *deal[at + 2 :])


def _shown_by(game: AnySpec, start: Position, moves: Sequence[Move]) -> list[object]:
    positions = step_through(start, moves)
    deeds = map(game.narrator.deed, positions, moves, positions[1:])
    return [*deeds, *(_as_shown(game, position) for position in positions[1:])]


def _as_shown(game: AnySpec, position: Position) -> object:
    frame, narrator = game.view.draw(_LOOK, Scene(position, game.chosen, cues=True)), game.narrator
    told = narrator.count(position), narrator.detail(position, game.chosen)
    prospect = position.ending or narrator.prospect(position)
    return [(patch.place, patch.rows) for patch in frame], told, prospect
