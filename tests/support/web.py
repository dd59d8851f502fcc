"""A visitor to the web port with no browser: it fetches pages, and makes calls that pyte reads."""

import asyncio
import json
import re
from http.cookies import SimpleCookie
from typing import NamedTuple

import aiohttp

from tests.support.terminals import Terminal, eventually

ON = "[web]\nenabled = true\nport = 0\n"
SIGNAL = re.compile(rb"\x1b\]7373;(.*?)\x1b\\")


class Answer(NamedTuple):
    status: int
    text: str
    headers: object


class Visitor:
    """It keeps its cookie. `source` may be any loopback address, to stand for another caller's."""

    def __init__(self, port, source="127.0.0.1", headers=(), scheme="http", ssl=True):
        self.url, self.cookie, self._calls = f"{scheme}://127.0.0.1:{port}", "", []
        self._headers = dict(headers)
        connector = aiohttp.TCPConnector(local_addr=(source, 0), ssl=ssl, limit=0)
        self.session = aiohttp.ClientSession(
            connector=connector, cookie_jar=aiohttp.DummyCookieJar()
        )

    def headers(self, **more):
        cookie = {"Cookie": f"carddoor={self.cookie}"} if self.cookie else {}
        return {"Origin": self.url} | cookie | self._headers | more

    async def fetch(self, path, form=None, **headers):
        method, headers = "GET" if form is None else "POST", self.headers(**headers)
        async with self.session.request(
            method, self.url + path, data=form, headers=headers, allow_redirects=False
        ) as response:
            if given := SimpleCookie(response.headers.get("Set-Cookie", "")).get("carddoor"):
                self.cookie = given.value
            return Answer(response.status, await response.text(errors="replace"), response.headers)

    async def join(self, handle, password="sesame1", **headers):
        form = {"handle": handle, "password": password, "again": password}
        return await self.fetch("/join", form, **headers)

    async def sign_in(self, handle, password="sesame1", **headers):
        return await self.fetch("/sign-in", {"handle": handle, "password": password}, **headers)

    async def socket(self, **headers):
        return await self.session.ws_connect(f"{self.url}/call", headers=self.headers(**headers))

    async def call(self, command="", size=(80, 24), **hello):
        socket = await self.socket()
        await socket.send_json({"columns": size[0], "rows": size[1], "command": command, **hello})
        self._calls.append(WebCall(socket, size))
        return self._calls[-1]

    async def close(self):
        for call in self._calls:
            await call.hang_up()
        await self.session.close()


class WebCall(Terminal):
    def __init__(self, socket, size):
        super().__init__(size)
        self.socket, self.signals, self._outgoing = socket, {}, asyncio.Queue()
        self._reading, self._writing = map(asyncio.create_task, (self._read(), self._write()))

    async def _read(self):
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self.signals.update(map(json.loads, SIGNAL.findall(message.data)))
                self.receive(SIGNAL.sub(b"", message.data))

    async def _write(self):
        while True:
            await self.socket.send_bytes(await self._outgoing.get())

    def write(self, data):
        self._outgoing.put_nowait(data)

    async def signal(self, name):
        return await eventually(lambda: self.signals.get(name), lambda: self._for(name))

    async def close_code(self):
        await eventually(self._reading.done, lambda: self._for("the end"))
        return self.socket.close_code

    async def hang_up(self):
        self._writing.cancel()
        await self.socket.close()
        await asyncio.gather(self._reading, self._writing, return_exceptions=True)
