"""Callers over bare bytes: a BBS that speaks RLogin, by socket or tunnel, or a Telnet client."""

import asyncio
from contextlib import suppress

from tests.support.terminals import Terminal, eventually

WHERE = b"\x1b[6n"
CP437_ANSWERS, UTF8_ANSWERS = b"\x1b[24;80R\x1b[1;4R", b"\x1b[24;80R\x1b[1;2R"


def hello(first, second, terminal="/"):
    return f"\0{first}\0{second}\0{terminal}\0".encode()


class Plain(Terminal):
    """`answers` are sent when the server has asked twice where the cursor is."""

    def __init__(self, reader, writer, answers=CP437_ANSWERS, charset="cp437", size=(80, 24)):
        super().__init__(size, charset)
        self.writer, self.write, self._answers = writer, writer.write, answers
        self._reading = asyncio.create_task(self._read(reader))

    @classmethod
    async def dial(cls, server, listener, sent=b"", source="127.0.0.1", **terminal):
        address = "127.0.0.1", server.ports[listener]
        self = cls(*await asyncio.open_connection(*address, local_addr=(source, 0)), **terminal)
        server._connections.append(self)
        self.write(sent)
        return self

    async def _read(self, reader):
        with suppress(Exception):  # a dropped line ends the output like any other end
            while data := await reader.read(65536):
                self.receive(data)
                if self._answers and self.output.count(WHERE) >= 2:
                    self.write(self._answers)
                    self._answers = None

    @property
    def has_ended(self):
        return self._reading.done()

    async def wait_closed(self):
        await eventually(self._reading.done, lambda: self._for("the end"))
        return self.output

    def abort(self):
        self.writer.transport.abort()
