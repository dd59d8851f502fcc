"""The list of features, and the hooks through which the core uses them without importing any.

A hook is declared beside the code that calls it. A feature answers hooks in the `HOOKS` list of two
modules of its folder, either of which it may leave out. "Adding a feature" in docs/architecture.md
has an example.
"""

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

T = TypeVar("T")

# These are the folders of carddoor.features. Each may import only those that come before it.
FEATURES = (
    "talk",
    "badges",
    "company",
    "moderation",
    "daily",
    "league",
    "matches",
    "tables",
    "maintenance",
    "privacy",
)

Answer: TypeAlias = tuple["Hook[Any]", Any]


class Hook(Generic[T]):
    """A feature calls a hook to give its answer, and the hook's owner iterates over the answers."""

    module: ClassVar[str]

    def __call__(self, answer: T) -> Answer:
        return self, answer

    def __iter__(self) -> Iterator[T]:
        return iter(self._answers)

    @classmethod
    def load(cls) -> list[Answer]:
        """Import every feature's answers to hooks of this kind, and whatever those define."""
        names = (f"carddoor.features.{feature}.{cls.module}" for feature in FEATURES)
        return [each for name in names if find_spec(name) for each in import_module(name).HOOKS]

    @cached_property
    def _answers(self) -> list[T]:
        return [answer for hook, answer in self.load() if hook is self]


class BoardHook(Hook[T]):
    """It is about the stored board, so `cardsysop` uses it too. Its answers import no screen."""

    module = "board_hooks"


class CallHook(Hook[T]):
    """It is about what callers see and do, so only a server or a door uses it."""

    module = "call_hooks"
