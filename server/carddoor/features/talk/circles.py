"""Talk among those who are in one match. It passes over the bus, and is never stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from carddoor.app.session import Session
from carddoor.bus import Event
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.talk import addressing, wall
from carddoor.features.talk.chat import Chat, Circle, speaker
from carddoor.features.talk.lines import (
    MOST_LINES,
    TOO_FAST,
    WITHIN,
    TalkLine,
    checked,
    tidied,
    vet,
)


@dataclass(frozen=True)
class CircleSpoke(Event):
    circle_id: int
    account_id: int  # It is 0 for a guest.
    user: str
    text: str

    @property
    def about(self) -> int:
        return self.circle_id


@contextmanager
def joined(session: Session, circle: Circle) -> Iterator[None]:
    """Within the block the caller hears the circle, and if it `takes_lines`, speaks to it."""
    chat, bus = session.state(Chat), session.services.bus
    outer, chat.circle = chat.circle, circle
    try:
        with bus.subscribed(CircleSpoke, partial(_hear, session, circle.name), circle.id):
            yield
    finally:
        chat.circle = outer


async def say(session: Session, circle: Circle, typed: str) -> None:
    def check(tx: Transaction) -> str:
        wall.check_open(tx)
        addressing.check_not_private(tx, typed)
        if account_id:
            return checked(tx, account_id, typed)[1]
        vet(tx, None, text := tidied(typed))
        return text

    if not (name := speaker(session)):
        raise Refusal(
            f"Guests can talk only while {circle.name} is by code. Join to have your say."
        )
    account_id = session.account_id or 0
    own = (line for line in session.state(Chat).private if line.user == name)
    if sum(line.at > _now(session) - WITHIN for line in own) >= MOST_LINES:
        raise Refusal(TOO_FAST)
    text = await session.db.read(check)
    session.services.bus.publish(CircleSpoke(circle.id, account_id, name, text))


def _now(session: Session) -> datetime:
    """It is in UTC, since two local times compare wrongly across a change of the clocks."""
    return session.services.site.clock.now()


def _hear(session: Session, name: str, spoke: CircleSpoke) -> None:
    chat = session.state(Chat)
    line = TalkLine(0, _now(session), spoke.account_id, spoke.user, spoke.text, name)
    if line.reaches(session.preferences):
        chat.note(line)
        if chat.on_line and not session.preferences.quiet:
            chat.on_line(line)
