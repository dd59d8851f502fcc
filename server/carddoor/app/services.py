"""All the sessions of one process share these services."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from carddoor.app.accounts.password_checker import PasswordChecker
from carddoor.app.database import AsyncDatabase
from carddoor.app.meter import UNMETERED, Meter
from carddoor.app.play.lease import Lease
from carddoor.app.play.winnable_deals import WinnableDeals
from carddoor.app.solver_pool import SolverPool, start_threads
from carddoor.bus import Wakeup
from carddoor.config.limits import Limits
from carddoor.domain.presence.nodes import Presence
from carddoor.domain.site import Site
from carddoor.terminal.artwork.art import Picture
from carddoor.terminal.artwork.gallery import Gallery
from carddoor.terminal.bucket import Bucket

T = TypeVar("T")


class FeatureState(dict[type, Any]):
    """Called with a feature's class, it gives the one instance of it, made on first use."""

    def __call__(self, kind: type[T]) -> T:
        if (kept := self.get(kind)) is None:
            kept = self[kind] = kind()
        return kept


class Services:
    def __init__(
        self,
        site: Site,
        limits: Limits,
        start_pool: Callable[[int], Executor] = start_threads,
        solver_places: int = 1,
        meter: Meter = UNMETERED,
    ) -> None:
        self.site, self.limits, self.meter = site, limits, meter
        self.db = AsyncDatabase(site, limits)
        self.bus = site.database.bus
        self.lease = Lease(site.clock, limits.lease)
        self.database_lost: str | None = None  # why, for as long as it is
        self.cannot_check_in = False  # the write that a process makes even when nobody plays
        self.ssh_port: int | None = None  # the one in use, which `serve --port` may have chosen
        self.web_listening: tuple[str, int] | None = None  # the address and port, if it is on
        self.password_checker = PasswordChecker(self.db, limits, meter)
        self.solvers = SolverPool(start_pool, solver_places, meter)
        self.winnable_deals = WinnableDeals(lambda: self.site.shuffle(), self.solvers)
        self.presences: dict[int, Presence] = {}  # by call id: changed, and not yet reported
        self.watchers: set[int] = set()  # the ids of calls that are watching another
        self.report_now = Wakeup()  # set when somebody is waiting to hear of `presences`
        self.effect_frames = Bucket(limits.effect_frames, 4 * limits.effect_frames)
        self.state = FeatureState()
        self._gallery = Gallery(site.places.art)

    @property
    def cannot_save(self) -> bool:
        return self.cannot_check_in or self.db.batches.cannot_save

    @property
    def out_of_service(self) -> str | None:
        """Says why a balancer should send its callers elsewhere, if it should."""
        return self.database_lost or ("The board cannot save." if self.cannot_save else None)

    async def picture(self, *names: str) -> Picture | None:
        return await self.db.fetch(lambda: self._gallery.picture(*names))

    async def close(self) -> None:
        self.winnable_deals.close()
        self.solvers.close()
        self.password_checker.close()
        await self.db.close()
