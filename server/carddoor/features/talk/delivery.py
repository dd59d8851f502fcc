"""A process follows the wall and the messages once, and passes them on to all its calls."""

import asyncio
from dataclasses import astuple
from functools import partial

from carddoor.app.crowd import Crowd, for_each, in_turns, surviving
from carddoor.app.session import Session
from carddoor.features.talk import messages, wall
from carddoor.features.talk.chat import Chat, LatestWall
from carddoor.features.talk.lines import TalkLine

HELD = 100  # of the wall's lines. Its own screen reads the rest when it opens
GAP_PER_NODE = 0.0005  # seconds between rounds, since a round repaints every node


class Delivery:
    def __init__(self, crowd: Crowd) -> None:
        self._services, self._crowd = crowd.services, crowd
        self._for_the_rest: list[TalkLine] = []
        self._round = asyncio.Event()
        self._has_read = False
        self._ids: set[int] = set()  # These are of the lines that the process holds.

    async def follow_for_ever(self) -> None:
        services = self._services

        def poll() -> float:
            return services.limits.wall_poll

        self._crowd.start(self._spread_for_ever())
        self._crowd.start(self._crowd.follow(wall.LinesRemoved, poll, self._prune))
        with (
            services.bus.subscribed(messages.MessageSent, self._deliver),
            services.bus.subscribed(messages.MessagesWithdrawn, self._withdraw),
        ):
            await self._crowd.follow(wall.WallChanged, poll, self._read)

    async def _read(self) -> None:
        services, held = self._services, self._services.state(LatestWall)
        is_on = services.site.settings.wall.enabled
        lines = tuple(await services.db.read(wall.latest, HELD)) if is_on else ()
        is_first, self._has_read = not self._has_read, True
        if lines == held.lines:
            return
        before, known = held.lines, self._ids
        held.lines, self._ids = lines, {line.id for line in lines}
        # After a removal an old line comes into view, and a new line pushes an old one out of it.
        since = before[0].id if len(before) == HELD else 0
        oldest = lines[0].id if len(lines) == HELD else 0
        fresh = [] if is_first else [ln for ln in lines if ln.id not in known and ln.id > since]
        self._for_the_rest += fresh
        self._round.set()
        await in_turns(self._crowd.where(_is_at_wall), partial(self._hear_wall, fresh))
        if removed := [ln for ln in before if ln.id not in self._ids and ln.id > oldest]:
            await in_turns(list(self._crowd.values()), partial(_take_down, removed))

    async def _prune(self) -> None:
        """Those who are at the wall can scroll back to lines that the process does not hold."""
        if readers := self._crowd.where(_is_at_wall):
            standing = {line.id for line in await self._services.db.read(wall.latest)}

            def prune(session: Session) -> None:
                chat = session.state(Chat)
                if len(kept := [ln for ln in chat.wall if ln.id in standing]) < len(chat.wall):
                    chat.wall = kept
                    session.on_change()

            await in_turns(readers, prune)

    def _hear_wall(self, lines: list[TalkLine], session: Session) -> None:
        """A line may have been removed while it waited for its round."""
        _hear([line for line in lines if line.id in self._ids], session)

    def _withdraw(self, event: messages.MessagesWithdrawn) -> None:
        def forget(session: Session) -> None:
            chat = session.state(Chat)
            theirs = (ln for ln in chat.private if ln.account_id == event.sender_id)
            if removed := [ln for ln in theirs if ln.at.timestamp() >= event.since]:
                chat.private = tuple(ln for ln in chat.private if ln not in removed)
                _take_down(removed, session)

        for_each(list(self._crowd.values()), forget)

    async def _spread_for_ever(self) -> None:
        """Those who are not at the wall hear it in rounds, which a crowd gets fewer of."""
        while await self._round.wait():
            self._round.clear()
            fresh, self._for_the_rest = self._for_the_rest, []
            rest = self._crowd.where(lambda each: not (_is_at_wall(each) or each.preferences.quiet))
            await in_turns(rest, partial(self._hear_wall, fresh))
            await asyncio.sleep(GAP_PER_NODE * len(rest))

    def _deliver(self, event: messages.MessageSent) -> None:
        to_id, message_id, sender_id, sender, text = astuple(event)
        # One who has asked for quiet finds it at the wall, or at their next call.
        calls = self._crowd.where(
            lambda each: (
                each.account_id == to_id
                and each.has_arrived
                and (_is_at_wall(each) or not each.preferences.quiet)
            )
        )

        def show(session: Session) -> None:
            line = TalkLine(message_id, session.now, sender_id, sender, text, session.name)
            if line.reaches(session.preferences):
                session.state(Chat).receive(line)
                _hear([line], session)

        if calls:
            for_each(calls, show)
            mark = partial(self._services.db.write, messages.mark_shown, [message_id])
            self._crowd.start(surviving(mark))


def _is_at_wall(session: Session) -> bool:
    return session.state(Chat).is_at_wall


def _hear(lines: list[TalkLine], session: Session) -> None:
    show = session.state(Chat).on_line
    for line in lines:
        if show and line.reaches(session.preferences):
            show(line)
    if not lines:  # The process has read the wall for the first time, or old lines have returned.
        session.on_change(can_wait=True)


def _take_down(removed: list[TalkLine], session: Session) -> None:
    """Repaint without these lines, which may be in a banner as well as on the wall."""
    said = tuple(f"{line.speaker}: {line.text}" for line in removed)
    session.banners = [each for each in session.banners if not each.text.startswith(said)]
    session.on_change()
