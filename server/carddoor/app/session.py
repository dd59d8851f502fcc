"""A session is one caller's stay, as the flows and the pages see it."""

import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any, Protocol

from carddoor.app.call_end import CallEnd
from carddoor.app.caller import Caller, Errand
from carddoor.app.services import FeatureState, Services
from carddoor.domain.accounts import accounts, handles
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.accounts.preferences import OF_THE_TERMINAL, Preferences, made_at_door
from carddoor.domain.play.seating import Holder
from carddoor.domain.play.watching import WatchedTable
from carddoor.domain.presence.nodes import Presence, Ticket
from carddoor.domain.scores import overview
from carddoor.domain.scores.overview import Overview
from carddoor.errors import Refusal
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import AnySpec
from carddoor.terminal.connection import Connection

READING_TIME = 4.0  # seconds that a banner outlasts any key
MOST_BANNERS = 3
ACCEPT = "!"  # No page has a use for this key, so an offer takes none away.


@dataclass(slots=True)
class Banner:
    text: str
    urgent: bool  # otherwise it is news, which gives way to anything else
    shown_at: float = math.inf  # on a full server, that may be some time after it was posted


class OnChange(Protocol):
    def __call__(self, can_wait: bool = False) -> None:
        """Shows a change that no key caused. News, the wall and a clock can wait their turn."""


class Seated(Protocol):
    """A call needs this much of the game on its table."""

    def give_up(self, game_id: int | None, to: str) -> None: ...

    async def refresh(self) -> None: ...


class Session:
    def __init__(
        self,
        services: Services,
        connection: Connection,
        caller: Caller,
        ticket: Ticket,
        player: Player | None,
        end: Callable[[CallEnd], None],
    ) -> None:
        """`end` ends the call, from any task and at any moment."""
        self.end = end
        self.services, self.db, self.settings = services, services.db, services.site.settings
        self.connection, self.caller = connection, caller
        self.call_id, self.node = ticket
        self.player = player
        self.is_newcomer = player is None and not caller.is_guest  # until they join or decline
        self.has_signed_up = False  # on this call, so the account has no past
        self.has_arrived = False  # so that a change of mode does not greet them again
        self.last_game = caller.game or next(iter(self.games), TRIPEAKS)  # what "scores" means
        self.presence = Presence()
        self.seat: Seated | None = None
        self.claims: dict[int, str] = {}  # by game: the other node that has asked for it
        self.overviews: dict[str, Overview] = {}  # by game, once `refresh_overviews` has run
        self.banners: list[Banner] = []
        # While this is set, ACCEPT calls it from any page. It gives what to do, or raises Refusal.
        self.offer: Callable[[Session], Awaitable[Errand]] | None = None
        self.parting = ""  # for the goodbye: what has become of the game on the table
        self._bookmark = "resume"
        self.watchers = 0
        self.glimpse: WatchedTable | None = None  # of the call being watched
        self.state = FeatureState()
        self.on_change: OnChange = lambda can_wait=False: None

        self.time_in = self.now
        limits = (self.settings.minutes_per_call or None, caller.minutes_left)
        self.minutes = min((limit for limit in limits if limit is not None), default=None)
        self.time_out: datetime | None = None
        if self.minutes is not None:
            ending = services.site.clock.now() + timedelta(minutes=self.minutes)
            self.time_out = ending.astimezone(self.settings.zone)

        self.adopt(player.preferences if player else Preferences())
        self.text_mode = (
            caller.text_mode or self.preferences.text_mode or not connection.is_terminal
        )

    @property
    def games(self) -> list[AnySpec]:
        return self.settings.games

    @property
    def now(self) -> datetime:
        return self.services.site.clock.now().astimezone(self.settings.zone)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def account_id(self) -> int | None:
        return self.player.id if self.player else None

    @property
    def name(self) -> str:
        return self.player.handle if self.player else handles.GUEST

    @property
    def holder(self) -> Holder:
        return Holder(self.call_id, self.node, self.player)

    def adopt(self, preferences: Preferences) -> None:
        """Use these preferences, laying them over what the terminal says of itself."""
        via_bbs = self.connection.natural_profile.via_bbs
        self.preferences = preferences.at_door() if via_bbs else preferences
        chosen = {name: getattr(self.preferences, name) for name in OF_THE_TERMINAL}
        overrides = {name: value for name, value in chosen.items() if value is not None}
        self.connection.adopt(replace(self.connection.natural_profile, **overrides))

    async def prefer(self, **changes: Any) -> None:
        """Changes some preferences. A guest's changes last only for the call."""
        if self.connection.natural_profile.via_bbs:
            changes = made_at_door(changes)
        if self.player:
            await self.db.write(accounts.set_preferences, self.player.id, changes)
        self.adopt(replace(self.preferences, **changes))

    async def refresh_overviews(self) -> None:
        self.overviews = await self.db.read(overview.of_games, self.account_id)

    def be(self, presence: Presence) -> None:
        """Say what this node is doing, for `who` and for watchers."""
        if not self.preferences.watchable:  # a guest's choice is stored nowhere else
            presence = presence._replace(game_id=None)
        if presence != self.presence:
            if presence.watching or self.presence.watching or self.watchers:
                self.services.report_now.set()
            self.presence = self.services.presences[self.call_id] = presence
            if presence.watching:
                self.services.watchers.add(self.call_id)
            else:
                self.services.watchers.discard(self.call_id)

    @contextmanager
    def doing(self, what: str, *, watching: int | None = None) -> Iterator[None]:
        """Says what the caller does in the block. `glimpse` follows the call id in `watching`."""
        before = self.presence
        self.be(Presence(what, None, watching))
        try:
            yield
        finally:
            self.glimpse = None
            self.be(before)

    @contextmanager
    def bookmarked(self, command: str) -> Iterator[None]:
        """Within the block, a terminal that loses its line is to call back with this command."""
        before = self._bookmark
        self._mark(command)
        try:
            yield
        except Refusal:
            self._mark(before)
            raise
        self._mark(before)

    def _mark(self, command: str) -> None:
        self._bookmark = command
        self.connection.signal("bookmark", command)

    def announce(self, text: str, *, urgent: bool = True) -> None:
        kept = [banner for banner in self.banners if banner.urgent and banner.text != text]
        if urgent or not kept:
            self.banners = [*kept, Banner(text, urgent)][-MOST_BANNERS:]
            self.on_change(can_wait=not urgent)

    def show_banners(self) -> list[Banner]:
        for banner in self.banners:
            if banner.shown_at == math.inf:
                banner.shown_at = self.services.site.clock.elapsed()
        return self.banners

    def dismiss_banners(self) -> None:
        """A key takes down those that there has been time to read."""
        if self.banners:
            read_by_now = self.services.site.clock.elapsed() - READING_TIME
            self.banners = [banner for banner in self.banners if banner.shown_at > read_by_now]
