"""One caller's side of the board's talk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from carddoor.domain.accounts.preferences import Preferences
from carddoor.domain.social.lines import Line

MOST_PRIVATE = 50  # messages kept for the length of a call


def _unheard(line: Line) -> None:
    """Stands in for a listener until there is one."""


class Chat:
    __slots__ = ("history", "is_open", "on_line", "private")

    def __init__(self) -> None:
        self.private: tuple[Line, ...] = ()  # sent and received
        self.history: list[str] = []  # of what they have typed
        self.is_open = False  # they are at the wall, and so hear it at once
        self.on_line: Callable[[Line], None] = _unheard

    def note(self, *messages: Line) -> None:
        self.private = (*self.private, *messages)[-MOST_PRIVATE:]

    def among(self, wall: Sequence[Line], preferences: Preferences) -> list[Line]:
        """The wall as they see it, with their messages in their places."""
        heard = [line for line in wall if line.reaches(preferences)]
        return sorted([*heard, *self.private], key=lambda line: line.at) if self.private else heard

    @contextmanager
    def heard_by(self, listener: Callable[[Line], None]) -> Iterator[None]:
        self.on_line = listener
        try:
            yield
        finally:
            self.on_line = _unheard


def speaker(line: Line) -> str:
    return f"{line.user} to {line.to}" if line.to else line.user
