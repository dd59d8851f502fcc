"""Talk among those who are in one match. It passes over the bus, and is never stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from carddoor.app.session import Session
from carddoor.bus import Event
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.talk import addressing, wall
from carddoor.features.talk.chat import Chat, Circle
from carddoor.features.talk.lines import MOST_LINES, TOO_FAST, WITHIN, TalkLine, checked


@dataclass(frozen=True)
class CircleSpoke(Event):
    circle_id: int
    account_id: int
    user: str
    text: str

    @property
    def about(self) -> int:
        return self.circle_id


@contextmanager
def joined(session: Session, circle_id: int, name: str, takes_lines: bool) -> Iterator[None]:
    """Within the block the caller hears the circle, and if it `takes_lines`, speaks to it."""
    chat, bus = session.state(Chat), session.services.bus
    outer, chat.circle = chat.circle, Circle(circle_id, name, takes_lines)
    try:
        with bus.subscribed(CircleSpoke, partial(_hear, session, name), circle_id):
            yield
    finally:
        chat.circle = outer


async def say(session: Session, circle: Circle, typed: str) -> None:
    def check(tx: Transaction) -> CircleSpoke:
        wall.check_open(tx)
        addressing.check_not_private(tx, typed)
        account, text = checked(tx, session.account_id, typed)
        return CircleSpoke(circle.id, account.id, account.handle, text)

    own = (line for line in session.state(Chat).private if line.account_id == session.account_id)
    if sum(line.at > session.now - WITHIN for line in own) >= MOST_LINES:
        raise Refusal(TOO_FAST)
    session.services.bus.publish(await session.db.read(check))


def _hear(session: Session, name: str, spoke: CircleSpoke) -> None:
    chat = session.state(Chat)
    line = TalkLine(0, session.now, spoke.account_id, spoke.user, spoke.text, name)
    if line.reaches(session.preferences):
        chat.note(line)
        if chat.on_line and not session.preferences.quiet:
            chat.on_line(line)
