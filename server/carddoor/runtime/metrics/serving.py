"""`/metrics` and `/health`, answered on the event loop, so a server that hangs fails them both."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from http import HTTPStatus
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest

from carddoor.config.limits import Limits
from carddoor.runtime.metrics import summing

LONGEST_REQUEST = 16 * 1024  # bytes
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
    """Nothing is served if there is no socket."""
    askers: dict[asyncio.Task[None], asyncio.StreamWriter] = {}

    def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(askers) >= MOST_AT_ONCE:
            next(iter(askers)).cancel()  # the slowest, so that idlers cannot fail the health check
        task = asyncio.create_task(_answer(reader, writer, gather, limits))
        askers[task] = writer
        task.add_done_callback(lambda _: askers.pop(task).close())

    if listening is None:
        yield
        return
    with closing(await asyncio.start_server(connected, sock=listening, limit=LONGEST_REQUEST)):
        try:
            yield
        finally:
            for task in askers:
                task.cancel()
            await asyncio.gather(*askers, return_exceptions=True)


async def _answer(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, gather: Gather, limits: Limits
) -> None:
    with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError):
        async with asyncio.timeout(limits.pulse):
            request = await reader.readuntil(b"\r\n\r\n")
        method, target, _ = request.split(b" ", 2)
        status, body = await _page(target.partition(b"?")[0], gather)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: {CONTENT_TYPE_PLAIN_0_0_4}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + (b"" if method == b"HEAD" else body))


async def _page(path: bytes, gather: Gather) -> tuple[HTTPStatus, bytes]:
    if path not in (b"/metrics", b"/health"):
        return HTTPStatus.NOT_FOUND, b"Try /metrics or /health.\n"
    families = summing.total(await gather())
    if path == b"/metrics":
        return HTTPStatus.OK, generate_latest(_Collected(families))
    if troubles := summing.troubles(families):
        return HTTPStatus.SERVICE_UNAVAILABLE, f"{' '.join(troubles)}\n".encode()
    return HTTPStatus.OK, b"ok\n"
