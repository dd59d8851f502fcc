"""Holds what the front page shows one caller, and the part that a process reads once for all."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from carddoor.app import remarks
from carddoor.app.crowd import Crowd, in_turns, surviving
from carddoor.app.front import FOR_ALL, OUTDATED_BY, FrontItem, Headline, Sighting
from carddoor.app.requests import Choice
from carddoor.app.services import Services
from carddoor.app.session import Session
from carddoor.bus import Wakeup
from carddoor.domain.scores import standings
from carddoor.domain.scores.standings import Leaders
from carddoor.domain.transaction import Transaction
from carddoor.sdk import AnySpec

MOST_SIGHTINGS = 12  # No page has room for more under one heading.


class GameOnShow(NamedTuple):
    choice: Choice
    picture: tuple[str, ...]
    # Each line for under the picture comes in a few wordings, of which the longest is first.
    lines: tuple[tuple[str, ...], ...]
    lone_title: str = ""


class TodayLine(NamedTuple):
    choice: Choice  # Its label names the thing, and its detail says how it stands.
    is_undone: bool
    is_daily: bool = False
    can_give_way: bool = False  # It matters least, or a game's picture says the same.
    briefs: tuple[tuple[str, str], ...] = ()
    aside: str = ""


class Company(NamedTuple):
    others_on: int
    sightings: dict[str, list[Sighting]]  # They are kept by heading, and no list is empty.


class CommonPart:
    """This part of the page is the same for every caller, so a process reads it once."""

    def __init__(self) -> None:
        self.items: list[FrontItem] = []
        self.leaders: dict[str, Leaders] = {}  # These are the season's, by game.
        self.sightings: dict[str, list[Sighting]] = {}
        self.edition = 0  # It goes up whenever a reading differs from the last.
        # Each call that has the page on a full screen leaves a way to bring it up to date.
        self.viewers: dict[int, Callable[[], Awaitable[None]]] = {}
        self.lasts = 0.0  # A reading serves for so many seconds, which grow with the crowd.
        self._read_at = -math.inf
        self._reading = asyncio.Lock()

    async def refresh(self, services: Services) -> None:
        asked_at = time.monotonic()
        async with self._reading:
            if self._read_at < asked_at - self.lasts:
                began = time.monotonic()
                self._adopt(*await services.db.read(_read))
                self._read_at = began

    def _adopt(self, items: list[FrontItem], leaders: dict[str, Leaders]) -> None:
        sightings = defaultdict[str, list[Sighting]](list)
        for item in items:
            if isinstance(item, Sighting):
                sightings[item.heading].append(item)
        rest: list[FrontItem] = [item for item in items if not isinstance(item, Sighting)]
        self.edition += (rest, sightings) != (self.items, self.sightings)
        self.items, self.sightings, self.leaders = rest, sightings, leaders


def _read(tx: Transaction) -> tuple[list[FrontItem], dict[str, Leaders]]:
    games = tx.settings.games
    leaders = {game.key: standings.leaders(tx, game.key) for game in games}
    leading = (line for game in games for line in _leading(tx, game, leaders[game.key]))
    todays_first = sorted(leading, key=lambda line: "today" not in line.text)
    return [*(item for source in FOR_ALL for item in source(tx)), *todays_first], leaders


def _leading(tx: Transaction, game: AnySpec, of_season: Leaders) -> Iterator[Sighting]:
    """Name today's leader, or until anybody has scored today, the month's."""
    level = standings.champions_of_day(tx, game.key, tx.today, limit=4)
    leaders, when = (
        (Leaders(tuple(level), len(level)), "today") if level else (of_season, "this month")
    )
    if leaders.first:
        names, verb = remarks.leaders(leaders), "leads" if leaders.in_all == 1 else "lead"
        if len(level) == 4:
            names = f"{level[0].user} and others"
        yield Sighting("Leading", names, f"{verb} {game.title} {when}, {leaders.first[0].points:,}")


async def keep_fresh(crowd: Crowd) -> None:
    """Follow the common part for those who are looking at it. While nobody is, nothing is read."""
    services, limits = crowd.services, crowd.services.limits
    common, shown = services.state(CommonPart), 0

    async def look() -> None:
        nonlocal shown
        await common.refresh(services)
        for catch_up in list(common.viewers.values()):
            await surviving(catch_up)
        if common.edition != shown:
            shown = common.edition
            await in_turns(crowd.among(common.viewers), lambda each: each.on_change(can_wait=True))

    outdated = Wakeup()
    with ExitStack() as subscriptions:
        for kind in OUTDATED_BY:
            subscriptions.enter_context(services.bus.subscribed(kind, lambda _: outdated.set()))
        while True:
            common.lasts = limits.front_page_per_caller * max(0, len(crowd) - limits.small_crowd)
            if is_outdated := await outdated.wait(max(limits.front_page_poll, common.lasts)):
                common.lasts = 0
            if common.viewers or is_outdated:
                await surviving(look)


@dataclass
class FrontPage:
    session: Session
    games: list[GameOnShow]
    today: list[TodayLine]  # What is undone comes first.
    commands: list[Choice]
    full_menu: Choice  # It lists every command, for a screen that has room for only a few.
    all_of_today: Choice
    first_hand: Choice | None  # Only a caller who has never played is offered one.
    own_items: list[FrontItem]
    afresh: Callable[[], Awaitable["FrontPage"]]

    @property
    def common(self) -> CommonPart:
        return self.session.services.state(CommonPart)

    @property
    def next(self) -> Choice | None:
        """Gives the next thing to do, which one key leads to."""
        return next((line.choice for line in self.today if line.is_undone), self.first_hand)

    def by_key(self) -> dict[str, Choice]:
        return {each.key: each for each in (*self.commands, *(it.choice for it in self.games))}

    def headlines(self) -> list[str]:
        items = (*self.common.items, *self.own_items)
        return [item.text for item in items if isinstance(item, Headline)]

    def company(self) -> Company:
        session, seen = self.session, {}
        preferences, everybody = session.preferences, self.common.sightings
        for heading, sightings in everybody.items():
            # A player's own words and lead are shown, but not their own calls.
            own = session.account_id if heading in ("On now", "Last here") else None
            hidden = {*preferences.ignoring, own} - {None}
            wanted = (
                each
                for each in sightings
                if each.account_id not in hidden and each.call_id != session.call_id
            )
            if lines := list(islice(wanted, MOST_SIGHTINGS)):
                seen[heading] = lines
        if preferences.quiet:
            seen.pop("Wall", None)
        others = len(seen.get("On now", ()))
        return Company(others if others < MOST_SIGHTINGS else seen["On now"][0].in_all - 1, seen)
