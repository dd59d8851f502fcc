"""A process's part in `cardsysop reload`. Art needs nothing: a changed file is always seen."""

import asyncio
import logging

from carddoor.app.crowd import Crowd, for_each
from carddoor.app.session import Session
from carddoor.config import changes
from carddoor.config.loading import load_settings
from carddoor.domain.presence import reloading
from carddoor.domain.presence.reloading import Outcome
from carddoor.errors import Refusal
from carddoor.runtime.dispatch.registration import Registration

log = logging.getLogger(__name__)


class Reloader:
    def __init__(self, crowd: Crowd, registration: Registration, stale: asyncio.Event) -> None:
        """`stale` is set when the calls should read their allowances again."""
        self._services, self._crowd, self._registration = crowd.services, crowd, registration
        self._stale = stale
        self._one_at_a_time = asyncio.Lock()

    async def reload(self, request: int) -> None:
        async with self._one_at_a_time:
            try:
                outcome = await self._take_up()
            except Refusal as refusal:
                log.error("The settings were not reloaded. %s", " ".join(str(refusal).split()))
                outcome = Outcome(mistake=str(refusal))
        process_id = self._registration.process_id
        await self._services.db.write(reloading.answer, request, process_id, outcome)

    async def _take_up(self) -> Outcome:
        """Loads this process's own file and environment, which may differ from `cardsysop`'s."""
        site, is_server = self._services.site, self._registration.kind == "ssh"
        new = await self._services.db.fetch(lambda: load_settings(site.places))
        fixed = changes.FIXED_IN_A_SERVER if is_server else changes.FIXED_IN_ANY_PROCESS
        settings, taken, need_restart = changes.take_up(site.settings, new, fixed)

        def pass_on(session: Session) -> None:
            session.settings = settings

        if taken:
            site.settings = settings
            for_each(self._crowd.values(), pass_on)
            self._stale.set()
        log.info("Reloaded the settings. Changed: %s", ", ".join(taken) or "nothing")
        if need_restart:
            log.warning("Changed only by a restart: %s", ", ".join(need_restart))
        return Outcome(taken, need_restart)
