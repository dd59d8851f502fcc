from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from functools import reduce
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias

from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.games.rules import Move, P, Play
from carddoor.sdk.badges import Badge
from carddoor.sdk.controls import Controls
from carddoor.sdk.lessons import Lesson
from carddoor.sdk.narrator import Narrator
from carddoor.sdk.options import Option, Options
from carddoor.sdk.view import View

Level: TypeAlias = Literal["novice", "steady", "sharp"]


class Solution(NamedTuple):
    winnable: bool | None  # None: the search gave up
    best_score: int
    moves: tuple[Move, ...]


class Verdict(NamedTuple):
    """A verdict is what a review has to say of a finished game."""

    summary: str
    at: int | None = None  # the index of a move worth looking at
    better: Move | None = None  # in its place
    remark: str = ""  # on that move


@dataclass(frozen=True, eq=False)
class GameSpec(Generic[P]):
    """Describes one game. Its menus, commands, settings, help and bulletins all follow from it."""

    key: str
    title: str
    unit: str  # what its players call one deal: "game" or "hand"
    start: Callable[[Deal], P]
    hint: Callable[[P], Move]  # this and `winnable` may be slow, like those at the end
    winnable: Callable[[P], bool] | None = None
    _: KW_ONLY
    about: str  # one line, for the settings file
    help: Sequence[str]  # the rules, as plain paragraphs
    view: View
    controls: Callable[[], Controls[P]]
    narrator: Narrator[P]
    lesson: Lesson | None = None
    badges: Sequence[Badge[P]] = ()
    games_per_day: int = 5
    free_games_per_day: int = 10

    # A stored game names both of these. Raise the version with any change to what a list of moves
    # leads to, and have `rules_for` go on giving the `start` of each earlier one.
    version: int = 1
    options: Sequence[Option] = ()
    rules_for: Callable[[int, Options], Callable[[Deal], P]] | None = None

    automatic_move: Callable[[P], Move | None] | None = None  # made by the table, and stored
    finish: Callable[[P], Sequence[Move] | None] | None = None  # what F plays, once a win is sure
    numbered_deal: Callable[[int], Deal] | None = None  # for practice. Raises Refusal
    deals_ready: int = 0  # `winnable` deals to keep in hand. With any, duels use them too
    progress: Callable[[P], int] | None = None  # cards left to clear, which gives no card away
    tie_break: Callable[[P, Sequence[Move]], int] | None = None  # of equal scores, higher wins
    tie_break_label: str = "Tie-break"  # heads it in the daily deal's table, which drops its sign
    # It is given the positions on each side of a move. A move that showed a hidden card cannot be
    # taken back in a game that counts. Without this the board works that out, which is slower.
    shows_hidden: Callable[[P, P, Options], bool] | None = None
    duels: Literal["rated", "unrated"] | None = None
    duel_minutes: int = 5  # for each deal of a live duel

    # These may be slow. They run in another process, so each is a module's function or a partial.
    fair_hint: Callable[[P, Options], Move] | None = None  # from what the player can see
    # A house player that sees no way on gives None, which ends its game with the points it has.
    house: Mapping[Level, Callable[[P, Options, Random], Move | None]] = field(default_factory=dict)
    is_lost: Callable[[P], bool] | None = None  # only if proved. Practice asks after each move
    solve: Callable[[P], Solution] | None = None
    review: Callable[[Deal, Sequence[Move], Options], Verdict] | None = None

    # Neither is copied by `dataclasses.replace`, which so makes a game of its own.
    chosen: Options = field(init=False)  # the options in force: see `under`
    _variants: dict[object, Any] = field(init=False, repr=False)  # shared by them all

    def __post_init__(self) -> None:
        if self.version > 1 and self.rules_for is None:
            raise ValueError("rules past version 1 need `rules_for`, to replay the older games")
        defaults = {each.name: each.default for each in self.options}
        vars(self).update(chosen=defaults, _variants={"latest": self})

    def play(self, deal: Deal, moves: Iterable[Move] = ()) -> Play[P]:
        """Deals the cards and makes the moves. It raises IllegalMove if the rules refuse one."""
        return reduce(Play.after, moves, Play(self, deal, (), self.start(deal), None))

    def under(self, version: int, chosen: Options) -> Self:
        """Returns this game under those rules. An option that is not named has its default."""
        latest: Self = self._variants["latest"]
        if not 1 <= version <= latest.version:
            raise Refusal(f"That game was played under a later {self.title} than is installed.")
        chosen = {**latest.chosen, **chosen}
        if latest.rules_for is None and chosen == latest.chosen:
            return latest
        if (name := (version, *sorted(chosen.items()))) not in self._variants:
            start = latest.rules_for(version, chosen) if latest.rules_for else latest.start
            made = copy(latest)
            vars(made).update(start=start, version=version, chosen=chosen)
            self._variants[name] = made
        variant: Self = self._variants[name]
        return variant


AnySpec: TypeAlias = GameSpec[Any]
