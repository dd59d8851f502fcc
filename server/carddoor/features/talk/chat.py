"""This is what a process remembers of the wall, and what each call remembers of its own talk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from carddoor.app.session import Session
from carddoor.features.talk.addressing import Aim
from carddoor.features.talk.lines import TalkLine

MOST_PRIVATE = 50  # A call keeps this many of its messages.
_AT_THE_WALL = Aim()


class LatestWall:
    """A process keeps the newest lines of the wall here, oldest first, for all its calls."""

    lines: tuple[TalkLine, ...] = ()


class Circle(NamedTuple):
    """These are the people in one match, who can talk without the wall."""

    id: int
    name: str  # It is such as "the race".
    takes_lines: bool  # A plain line goes to it, and not to the wall.
    guests_name: Callable[[], str | None]  # It gives None while a guest may not speak here.


@dataclass(slots=True)
class Chat:
    private: tuple[TalkLine, ...] = ()  # These are the messages sent and received.
    history: list[str] = field(default_factory=list)  # These are the lines typed.
    draft: str = ""  # A line that was held back waits here for the next field.
    aim: Aim = _AT_THE_WALL
    aim_of_line: Aim = _AT_THE_WALL  # This is what `aim` was at the first key of the open line.
    is_at_wall: bool = False
    circle: Circle | None = None
    wall: list[TalkLine] = field(default_factory=list)  # This is all of it, as they came to it.
    on_line: Callable[[TalkLine], None] | None = None  # It shows a line as that arrives.

    @property
    def hearers(self) -> str:
        """Those whom a plain line reaches, unless it answers a message."""
        return self.circle.name if self.circle and self.circle.takes_lines else "the wall"

    def is_private(self, line: TalkLine) -> bool:
        return bool(line.to and not (self.circle and line.to == self.circle.name))

    def note(self, message: TalkLine) -> None:
        self.private = (*self.private, message)[-MOST_PRIVATE:]

    def receive(self, message: TalkLine) -> None:
        """From now on a plain line answers this message, until the caller turns to the wall."""
        self.note(message)
        self.aim = Aim(to=message.user, sender=message.user)

    def turn_to_wall(self) -> None:
        self.aim = self.aim._replace(to=None)

    def begin_line(self) -> None:
        """Fix where the line goes, so that a message that comes during it cannot change that."""
        self.aim_of_line = self.aim

    def take_draft(self) -> str:
        draft, self.draft = self.draft, ""
        return draft


def speaker(session: Session) -> str | None:
    """Return the name under which the caller can speak just now, if they can."""
    circle = session.state(Chat).circle
    return session.name if session.player else circle.guests_name() if circle else None


def heard(session: Session, wall: Sequence[TalkLine] = ()) -> list[TalkLine]:
    """Put the caller's messages among these lines, and leave out the players whom they ignore."""
    if private := session.state(Chat).private:
        wall = sorted([*wall, *private], key=lambda line: line.at)
    return [line for line in wall if line.reaches(session.preferences)]


def how_to_reply(session: Session, line: TalkLine) -> str:
    if not session.state(Chat).is_private(line):
        return ""
    can_type = session.seat or session.state(Chat).is_at_wall or session.state(Chat).circle
    return " (/r replies)" if can_type else " (/r replies, at the wall or a table)"
