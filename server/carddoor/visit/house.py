"""What all the visits of one process share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor

from carddoor.club.books import Club
from carddoor.club.nodes import Presence
from carddoor.terminal.art import Picture
from carddoor.terminal.gallery import Gallery
from carddoor.visit.desk import Desk
from carddoor.visit.doorkeeper import Doorkeeper
from carddoor.visit.thinker import Thinker, one_thread


class House:
    def __init__(self, club: Club, start_pool: Callable[[], Executor] = one_thread) -> None:
        self.club = club
        self.desk = Desk(club)
        self.doorkeeper = Doorkeeper(self.desk)
        self.thinker = Thinker(start_pool)
        self.presences: dict[int, Presence] = {}  # by call id: changed, and not yet reported
        self.watchers: set[int] = set()  # the ids of calls that are watching another
        self.poll_now = asyncio.Event()  # set by whoever has just posted a notice
        self._gallery = Gallery(club.places.art)

    async def picture(self, *names: str) -> Picture | None:
        return await self.desk.fetch(lambda: self._gallery.picture(*names))

    async def close(self) -> None:
        self.thinker.close()
        self.doorkeeper.close()
        await self.desk.close()
