"""Checks that the house and the hints choose their moves from what a player can see.

A game need not say which of its cards are hidden. Two cards are hidden if they can change places
in the deal, and the same moves then show and say exactly the same things.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.games.rules import AnyPlay, Move, Position
from carddoor.sdk.conformance.faults import require
from carddoor.sdk.conformance.showing import as_shown, rotated
from carddoor.sdk.spec import AnySpec

_OPENING, _MIDDLE = 10, 40  # moves. Later on, few cards are hidden and the search for them is slow
_MOMENTS = 6  # at which the advisers are asked, in each of those two stretches
_REPEATS = 8  # of a question, to tell an adviser that peeks from one that tosses a coin

_Adviser = Callable[[Position], Move | None]


def check(game: AnySpec, plays: list[AnyPlay], random: Random) -> None:
    for stretch in filter(None, (plays[:_OPENING], plays[_OPENING:_MIDDLE])):
        choices = [play for play in stretch if len(play.position.legal_moves()) > 1]
        moments = random.sample(choices, min(len(choices), _MOMENTS))
        # What is hidden at the end of the stretch was hidden all through it.
        for play, deal in zip(moments, _disguises(stretch[-1], random), strict=False):
            for name, adviser in _fair_advisers(game).items():
                _compare(name, adviser, play, game.play(deal, play.moves))


def _compare(name: str, adviser: _Adviser, play: AnyPlay, disguised: AnyPlay) -> None:
    def answers() -> tuple[Move | None, Move | None]:
        return _answer(adviser, play), _answer(adviser, disguised)

    first, second = answers()
    require(
        first == second or any(answers() != (first, second) for _ in range(_REPEATS)),
        f"{name} peeks: after {len(play.moves)} moves it gave {first!r}, but {second!r} once the"
        " hidden cards were shuffled",
    )


def _answer(adviser: _Adviser, play: AnyPlay) -> Move | None:
    with suppress(Refusal):
        return adviser(play.position)
    return None


def _fair_advisers(game: AnySpec) -> dict[str, _Adviser]:
    """A game that has a `fair_hint` declares by it that its `hint` may look at every card."""

    def seated(player: Callable[..., Move | None]) -> _Adviser:
        return lambda position: player(position, game.chosen, Random(0))

    house = {f"the {level} house": seated(player) for level, player in game.house.items()}
    if fair_hint := game.fair_hint:
        return {**house, "fair_hint": lambda position: fair_hint(position, game.chosen)}
    return {**house, "hint, in a game with no fair_hint,": game.hint}


def _disguises(play: AnyPlay, random: Random) -> Iterator[Deal]:
    """Yields deals that the player could not yet tell from this one."""
    history = list(_history(play, play.deal))

    def looks_alike(deal: Deal) -> bool:
        with suppress(Refusal):
            return all(a == b for a, b in zip(history, _history(play, deal), strict=True))
        return False

    def hidden_among(places: Sequence[int], known: int) -> list[int]:
        """Tries all of the places at once, and then each half if any of them shows."""
        if looks_alike(rotated(play.deal, *places, known)):
            return [*places]
        halves = (places[: len(places) // 2], places[len(places) // 2 :]) * (len(places) > 1)
        return [at for half in halves for at in hidden_among(half, known)]

    places = range(len(play.deal))
    pivot = next((at for at in places[:0:-1] if looks_alike(rotated(play.deal, at - 1, at))), 0)
    if pivot:
        hidden = [pivot, *hidden_among([at for at in places if at != pivot], pivot)]
        deals = (rotated(play.deal, *random.sample(hidden, len(hidden))) for _ in range(_MOMENTS))
        yield from filter(looks_alike, deals)


def _history(play: AnyPlay, deal: Deal) -> Iterator[object]:
    """Yields all that the player would have learnt at each step, had these cards been dealt."""
    game, position = play.game, play.game.start(deal)
    yield as_shown(game, position), position.legal_moves()
    for move in play.moves:  # lazily, since most changes to the deal show at once
        position = position.after(move)
        yield as_shown(game, position), position.legal_moves()
