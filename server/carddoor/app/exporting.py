"""Makes a player's export for them, without holding up anybody's play."""

import asyncio

from carddoor.app.services import Services
from carddoor.domain.admin import personal_data
from carddoor.errors import Refusal


class OneExportAtATime(asyncio.Lock):
    """A long history takes seconds to read, so a process makes its exports in turn."""


async def export(services: Services, account_id: int | None) -> str:
    """Returns the JSON. It is read on a thread of its own, which no other reading queues behind."""
    if account_id is None:
        raise Refusal("Only a player with an account has anything to export.")

    def read() -> str:
        with services.site.reading() as tx:
            return personal_data.export(tx, account_id)

    async def in_turn() -> str:
        async with services.state(OneExportAtATime):
            return await asyncio.to_thread(read)

    await services.db.flush_for(account_id)
    return await asyncio.shield(in_turn())  # Hanging up must not let the next one start early.
