"""The board in a browser: a few pages, and the same screens as SSH gets, over a WebSocket."""

import asyncio
from collections.abc import Callable
from importlib import import_module

from carddoor.transports.host import Host, Listener


def listener(host: Host) -> Callable[[], asyncio.BaseProtocol]:
    """Loads aiohttp only now, since that is slow and a board may never need it."""
    real: Listener = import_module("carddoor.transports.web.server").listener
    return real(host)
