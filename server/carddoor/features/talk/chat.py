"""One caller's side of the board's talk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from carddoor.domain.accounts.preferences import Preferences
from carddoor.features.talk.addressing import Aim
from carddoor.features.talk.lines import TalkLine

MOST_PRIVATE = 50  # messages kept for the length of a call


def _unheard(line: TalkLine) -> None:
    """Stands in for a listener until there is one."""


class Chat:
    __slots__ = ("aim", "aim_of_line", "draft", "history", "is_open", "on_line", "private")

    def __init__(self) -> None:
        self.private: tuple[TalkLine, ...] = ()  # sent and received
        self.history: list[str] = []  # of what they have typed
        self.draft = ""  # a line that was held back, for the next field
        self.aim = Aim()
        self.aim_of_line = Aim()  # what `aim` was at the first key of the line being typed
        self.is_open = False  # they are at the wall, and so hear it at once
        self.on_line: Callable[[TalkLine], None] = _unheard

    def note(self, message: TalkLine) -> None:
        self.private = (*self.private, message)[-MOST_PRIVATE:]

    def receive(self, message: TalkLine) -> None:
        """From now on a plain line is an answer, until they turn back to the wall."""
        self.note(message)
        self.aim = Aim(to=message.user, sender=message.user)

    def turn_to_wall(self) -> None:
        self.aim = self.aim._replace(to=None)

    def begin_line(self) -> None:
        """A message that comes while they type must not change where their words go."""
        self.aim_of_line = self.aim

    def take_draft(self) -> str:
        draft, self.draft = self.draft, ""
        return draft

    def among(self, wall: Sequence[TalkLine], preferences: Preferences) -> list[TalkLine]:
        """The wall as they see it, with their messages in their places."""
        lines = sorted([*wall, *self.private], key=lambda line: line.at) if self.private else wall
        return [line for line in lines if line.reaches(preferences)]

    @contextmanager
    def heard_by(self, listener: Callable[[TalkLine], None]) -> Iterator[None]:
        self.on_line = listener
        try:
            yield
        finally:
            self.on_line = _unheard


def how_to_reply(line: TalkLine, can_type: bool) -> str:
    """What follows a line as it arrives. They can type only at the wall or a table."""
    if not line.to:
        return ""
    return " (/r replies)" if can_type else " (/r replies, at the wall or a table)"


def speaker(line: TalkLine) -> str:
    return f"{line.user} to {line.to}" if line.to else line.user
