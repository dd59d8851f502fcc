"""Taking up new settings in a process that is running."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel

from carddoor.config.settings import Settings

# These are acted on once, as a process starts. A section's name stands for all that is in it.
FIXED_IN_ANY_PROCESS = frozenset({"database"})
FIXED_IN_A_SERVER = FIXED_IN_ANY_PROCESS | {
    *("ssh.host", "ssh.port", "ssh.workers", "ssh.legacy_clients"),
    *("rlogin", "telnet", "metrics", "web.enabled", "web.host", "web.port"),
}


class SettingChange(NamedTuple):
    """The result of a reload. It lists settings by name only, as a value may be secret."""

    settings: Settings  # to run on from now
    taken: list[str]
    need_restart: list[str]


def take_up(running: Settings, new: Settings, fixed: frozenset[str]) -> SettingChange:
    """Merges in new settings. A `fixed` one keeps its value, and is listed as needing a restart."""
    taken, need_restart = [], []
    for section, key in list(_differences(running, new)):
        name = f"{section}.{key}" if section else key
        if fixed.isdisjoint((name, section)):
            taken.append(name)
        else:
            need_restart.append(name)
            kept = {key: getattr(getattr(running, section), key)}
            new = new.model_copy(update={section: getattr(new, section).model_copy(update=kept)})
    return SettingChange(new, taken, need_restart)


def _differences(old: BaseModel, new: BaseModel, section: str = "") -> Iterator[tuple[str, str]]:
    for key in type(old).model_fields:
        was, now = getattr(old, key), getattr(new, key)
        if isinstance(was, BaseModel):
            yield from _differences(was, now, key)
        elif was != now:
            yield section, key
