"""The bus carries events between sessions and between processes. Any event may be lost."""

from carddoor.bus.events import Bus, Event, Link
from carddoor.bus.wakeup import Wakeup

__all__ = ["Bus", "Event", "Link", "Wakeup"]
