"""aiohttp's server, set up for a public port. The web listener and the metrics both use it."""

import logging
from collections.abc import Awaitable, Callable

from aiohttp import web

from carddoor.config.limits import Limits

LONGEST_HEADER, MOST_HEADERS = 8 * 1024, 64  # bytes, and how many; the address counts as one

# aiohttp would log a garbled request word for word, cookies and all, however many were sent.
_SILENCE = logging.Logger("aiohttp", logging.CRITICAL)


def server(
    handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], limits: Limits
) -> web.Server:
    """The handler must log its own faults."""
    return web.Server(
        handler,
        logger=_SILENCE,
        access_log=None,
        max_line_size=LONGEST_HEADER,
        max_field_size=LONGEST_HEADER,
        max_headers=MOST_HEADERS,
        auto_decompress=False,
        keepalive_timeout=2 * limits.request_time,
        lingering_time=limits.linger,
    )
