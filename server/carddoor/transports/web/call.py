"""A call over a WebSocket.

Binary messages are the terminal's bytes, in both directions. The browser's first message is a
`FirstMessage`, as JSON, and it sends a `Window` whenever its size changes. An empty text message is
answered with an empty binary one, which shows that the line is alive and all before it was read.
"""

import asyncio
import struct
from contextlib import suppress
from typing import Annotated

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, Field, ValidationError

from carddoor.app.caller import Caller
from carddoor.domain.accounts import browsers
from carddoor.domain.presence.nodes import Origin
from carddoor.terminal.connection import Connection
from carddoor.terminal.console import Console
from carddoor.terminal.profile import LARGEST_WINDOW, Profile, Size
from carddoor.terminal.signals import Signals
from carddoor.transports.host import CallHandle
from carddoor.transports.plain_call import SocketWire
from carddoor.transports.web.visitor import Visitor

LONGEST_MESSAGE = 40_000  # bytes, which is a little more than a caller may type at once

_CANVAS, _TEXT = Profile.of_term("xterm-256color"), Profile("utf8")
_BINARY = 0x82  # the first byte of a whole binary message


class Window(BaseModel):
    columns: int
    rows: int

    @property
    def size(self) -> Size:
        return Size(*(max(1, min(each, LARGEST_WINDOW)) for each in (self.columns, self.rows)))


class FirstMessage(Window):
    command: str = ""  # as it would follow `ssh HOST`
    text: bool = False
    key: Annotated[str, Field(max_length=100)] = ""  # see `Caller.return_key`


async def answer(visitor: Visitor) -> web.StreamResponse:
    request, limits = visitor.request, visitor.socket.limits
    line = web.WebSocketResponse(
        timeout=limits.linger,
        heartbeat=limits.heartbeat,
        compress=False,  # which would cost each caller more memory than all the rest of their call
        max_msg_size=LONGEST_MESSAGE,
    )
    if request.method != "GET" or not line.can_prepare(request):
        # A browser asks in this way why its call was refused. A refusal has been given already.
        return web.Response(text="This address takes calls by WebSocket.")
    db, token = visitor.host.services.db, visitor.token
    browser = await db.read(browsers.by_token, token) if token else None
    await line.prepare(request)
    visitor.socket.stop_the_clock()
    with suppress(TimeoutError, TypeError, ValidationError):
        hello = FirstMessage.model_validate_json(
            await line.receive_str(timeout=limits.request_time)
        )
        await _attend(visitor, line, hello, _caller(visitor, browser, hello.key))
    await line.close(code=WSCloseCode.POLICY_VIOLATION, message=b"That was not understood.")
    return line


async def _attend(
    visitor: Visitor, line: web.WebSocketResponse, hello: FirstMessage, caller: Caller
) -> None:
    host, wire = visitor.host, SocketWire(visitor.socket)

    def send(data: bytes) -> None:
        # aiohttp sends only from a task, and a key's answer is not to wait for a turn of the loop.
        if not line.closed:
            wire.write(_header(len(data)) + data)

    connection = Connection(
        lambda data: send(data) if data else None,
        _TEXT if hello.text else _CANVAS,
        hello.size,
        is_terminal=not hello.text,
        pacing=host.services.limits.pacing,
        backlog=wire.backlog,
        signals=Signals(),
    )
    host.admission.signed_in(visitor.socket.admitted)
    call = host.connect(connection, caller, hello.command)
    closing = asyncio.create_task(_close_after(call, connection, line))
    try:
        async for kind, data, _ in line:
            if kind is WSMsgType.BINARY:
                connection.receive(data)
            elif kind is WSMsgType.TEXT and data:
                connection.resize(Window.model_validate_json(data).size)
            elif kind is WSMsgType.TEXT:
                send(b"")
    finally:
        call.drop()
        await closing


async def _close_after(
    call: CallHandle, connection: Connection, line: web.WebSocketResponse
) -> None:
    reply = await asyncio.shield(call.finished)
    # A refused command is followed by the list of them, which is of no use to a browser.
    Console(connection).say(*reply.lines[:1])
    await line.close()


def _caller(visitor: Visitor, browser: browsers.Browser | None, key: str) -> Caller:
    return Caller(
        Origin("web", visitor.address),
        browser.account_id if browser else None,
        is_guest=browser is None,
        stays_on=True,
        web_address=visitor.origin,
        browser_id=browser.id if browser else None,
        return_key=browsers.hashed(key) if key else None,
    )


def _header(length: int) -> bytes:
    if length < 126:
        return bytes((_BINARY, length))
    if length < 2**16:
        return struct.pack("!BBH", _BINARY, 126, length)
    return struct.pack("!BBQ", _BINARY, 127, length)
