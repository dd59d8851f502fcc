"""Privacy adds two entries under Account, and the command `export`."""

from carddoor.app.commands import COMMANDS, Job, Verb
from carddoor.app.flows.account import ACCOUNT_MENU
from carddoor.app.flows.menus import MenuEntry
from carddoor.config.settings import Settings
from carddoor.features.privacy import flows


def _export(rest: str, settings: Settings) -> Job | None:
    return Job(flows.send_export) if rest.lower() in ("", "--json") else None


HOOKS = [
    COMMANDS(Verb("export", "", "all that the board holds on you, as JSON", _export)),
    ACCOUNT_MENU(MenuEntry(10, "E", "Export your data", flows.export)),
    ACCOUNT_MENU(MenuEntry(20, "D", "Delete your account", flows.delete_account, takes_text=True)),
]
