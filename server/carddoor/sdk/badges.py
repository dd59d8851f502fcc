from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Self

from carddoor.games.rules import P, Play


@dataclass(frozen=True)
class Badge(Generic[P]):
    key: str  # within its game. Old games are judged again when the keys or the words change
    title: str
    about: str  # what to do for it, in a few words
    earned: Callable[[Play[P]], bool]  # of one finished game; it must be quick
    # `counting` sets these, so that a player can be shown how near they have come.
    figure: Callable[[Play[P]], int | None] | None = None
    target: int = 0
    at_most: bool = False

    @classmethod
    def counting(
        cls,
        key: str,
        title: str,
        about: str,
        figure: Callable[[Play[P]], int | None],
        target: int,
        *,
        at_most: bool = False,
    ) -> Self:
        """Makes a badge for a game whose figure reaches `target`, or is `at_most` that.

        The figure is None for a game that cannot earn the badge at all, such as a lost one.
        """

        def earned(play: Play[P]) -> bool:
            count = figure(play)
            return count is not None and (count <= target if at_most else count >= target)

        return cls(key, title, about, earned, figure, target, at_most)
