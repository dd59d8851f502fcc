"""Checks the hints, the house, the solver and the review, which run in another process."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay, Ending, Move
from carddoor.sdk.conformance.faults import require
from carddoor.sdk.spec import AnySpec


def check(game: AnySpec, plays: list[AnyPlay], random: Random) -> None:
    # Late in the game, where a search is short.
    play = plays[max(0, len(plays) - 5)]
    advisers: dict[str, tuple[Any, ...]] = {
        "hint": (game.hint,),
        "fair_hint": (game.fair_hint, game.chosen),
        **{level: (player, game.chosen, random) for level, player in game.house.items()},
    }
    for name, (adviser, *arguments) in advisers.items():
        move = None
        with suppress(Refusal):  # it may see no way on
            move = adviser and _sent(adviser)(play.position, *arguments)
        require(not move or _after(play, [move]), f"{name} gave {move!r}, which is illegal")
    if game.winnable:
        _sent(game.winnable)(play.position)
    if game.solve:
        winnable, best_score, moves = _sent(game.solve)(play.position)
        end = _after(play, moves)
        require(end, "the solver's line is illegal")
        if winnable and end:
            reached = end.ending is Ending.WON and end.position.score == best_score
            require(reached, "the solver's line does not win with the score that it claims")
    if game.review:
        moves = plays[-1].moves[:4]
        verdict = _sent(game.review)(play.deal, moves, game.chosen)
        require(verdict.summary, "the review has no summary")
        require(verdict.at in (None, *range(len(moves))), "the review points past the moves")


def _sent(function: Callable[..., Any]) -> Any:
    try:
        return pickle.loads(pickle.dumps(function))
    except (pickle.PicklingError, AttributeError):
        raise AssertionError(f"{function} must be a module's function, or a partial") from None


def _after(play: AnyPlay, moves: list[Move]) -> AnyPlay | None:
    try:
        return play.game.play(play.deal, [*play.moves, *moves])
    except Refusal:
        return None
