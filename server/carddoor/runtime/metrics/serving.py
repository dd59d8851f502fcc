"""`/metrics` and `/health`, answered on the event loop, so a server that hangs fails them both."""

import asyncio
import socket
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest

from carddoor.config.limits import Limits
from carddoor.runtime.metrics import summing

MOST_AT_ONCE = 32  # connections, so that this port cannot use up the callers' descriptors

Gather = Callable[[], Awaitable[Iterable[Metric]]]


class _Collected(NamedTuple):
    families: list[Metric]

    def collect(self) -> list[Metric]:
        return self.families


@asynccontextmanager
async def exposing(
    listening: socket.socket | None, gather: Gather, limits: Limits
) -> AsyncIterator[None]:
    """Nothing is served if there is no socket, and then aiohttp, which is slow to load, is not."""
    if listening is None:
        yield
        return
    from aiohttp import web

    from carddoor.transports import http

    async def answer(request: web.BaseRequest) -> web.Response:
        status, body = await _page(request.path, gather)
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        response = web.Response(status=status, body=body, headers=headers)
        response.force_close()
        return response

    server, latest = http.server(answer, limits), deque[web.RequestHandler]()

    def accept() -> web.RequestHandler:
        if len(latest) == MOST_AT_ONCE:
            latest.popleft().force_close()  # so that idlers cannot fail the health check
        latest.append(server())
        return latest[-1]

    loop = asyncio.get_running_loop()
    acceptor = await loop.create_server(accept, sock=listening, backlog=MOST_AT_ONCE // 4)
    listening.listen()  # asyncio set the kernel's queue to its number too
    try:
        yield
    finally:
        acceptor.close()
        server.pre_shutdown()
        await server.shutdown(limits.scrape_wait)


async def _page(path: str, gather: Gather) -> tuple[HTTPStatus, bytes]:
    if path not in ("/metrics", "/health"):
        return HTTPStatus.NOT_FOUND, b"Try /metrics or /health.\n"
    families = summing.total(await gather())
    if path == "/metrics":
        return HTTPStatus.OK, generate_latest(_Collected(families))
    if troubles := summing.troubles(families):
        return HTTPStatus.SERVICE_UNAVAILABLE, f"{' '.join(troubles)}\n".encode()
    return HTTPStatus.OK, b"ok\n"
