"""Privacy adds two entries under Account, the command `export`, and the purging of files."""

import asyncio
from functools import partial

from carddoor.app.commands import COMMANDS, Job, Verb
from carddoor.app.crowd import CHORES, Crowd, surviving
from carddoor.app.flows.account import ACCOUNT_MENU
from carddoor.app.flows.menus import MenuEntry
from carddoor.config.settings import Settings
from carddoor.domain.admin import purging
from carddoor.features.privacy import flows

# A purge holds up every writer, so no caller can have one on demand.
PURGE_EVERY = 3600  # seconds


async def _purge_for_ever(crowd: Crowd) -> None:
    purge = partial(purging.purge_if_owed, crowd.services.site)
    while True:
        await surviving(partial(crowd.services.db.fetch, purge))
        await asyncio.sleep(PURGE_EVERY)


def _export(rest: str, settings: Settings) -> Job | None:
    return Job(flows.send_export) if rest.lower() in ("", "--json") else None


HOOKS = [
    CHORES(_purge_for_ever),
    COMMANDS(Verb("export", "", "all that the board holds on you, as JSON", _export)),
    ACCOUNT_MENU(MenuEntry(10, "E", "Export your data", flows.export)),
    ACCOUNT_MENU(MenuEntry(20, "D", "Delete your account", flows.delete_account, takes_text=True)),
]
