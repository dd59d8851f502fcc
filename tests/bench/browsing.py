"""The web against SSH: the same bots at the same window size, and a real browser's first visit."""

import asyncio
import re
from dataclasses import replace
from statistics import median

import aiohttp
from playwright.async_api import async_playwright

from carddoor.domain.accounts import browsers
from tests.bench import runs
from tests.bench.bots import Bot
from tests.bench.callers import PATIENCE
from tests.bench.plan import FULL
from tests.bench.report import Row, spread
from tests.bench.servers import card_door
from tests.support.browser import PHONE, chromium
from tests.support.web import SIGNAL

VISITS = 9

_SENT = "performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"
# Once the table's title is among the words over the canvas, the canvas has been painted too.
_TIME_THE_TABLE = """window.shown = new Promise((resolve) => new MutationObserver(() => {
  const words = document.getElementById("words")?.textContent;
  if (words?.includes("TRIPEAKS")) resolve(performance.now());
}).observe(document, { childList: true, subtree: true }))"""


def _url(server):
    return re.search(r"Or in a browser: (\S+)", server.running.log())[1]


class WebBot(Bot):
    """A bot in a browser that is signed in. It is its own `channel`."""

    async def arrive(self, server, cipher):
        board, url = server.board, _url(server)
        token = await asyncio.to_thread(
            board.write, browsers.sign_in, board.player(self.handle).id, ""
        )
        self._session, self.channel = aiohttp.ClientSession(), self
        self._outgoing = asyncio.Queue()
        async with asyncio.timeout(PATIENCE):
            headers = {"Origin": url, "Cookie": f"carddoor={token}"}
            self._socket = await self._session.ws_connect(f"{url}/call", headers=headers)
            first_screen = self.expect(self._first_screen)
            self._tasks = [asyncio.create_task(each) for each in (self._read(), self._write())]
            hello = {**self.size._asdict(), "command": self.command, "key": self.handle}
            await self._socket.send_json(hello)
            await first_screen

    def write(self, data):
        self._outgoing.put_nowait(data)

    async def _write(self):
        while True:
            await self._socket.send_bytes(await self._outgoing.get())

    async def _read(self):
        async for message in self._socket:
            self.data_received(SIGNAL.sub(b"", message.data), None)
        self.connection_lost(None)

    async def hang_up(self):
        for task in self._tasks:
            task.cancel()
        await self._session.close()


async def keys(plan, scratch):
    """The two take turns, each on a server that has both ways in turned on."""
    plan = replace(plan, players=max(2, plan.players // 2))
    pairs = [
        [await runs.of_card_door(plan, scratch, kind=kind, web=True) for kind in (Bot, WebBot)]
        for _ in range(plan.runs)
    ]

    def row(measure, figure, unit, most):
        theirs, ours = ([figure(pair[side]) for pair in pairs] for side in (0, 1))
        ratios = [web / ssh for ssh, web in zip(theirs, ours, strict=True)]
        return Row(
            f"{measure} in a browser against SSH, at {plan.players:,} players",
            f"{spread(ratios, 2, 'x')}: {median(ours):,.0f} {unit} against {median(theirs):,.0f}",
            f"at most {most}x",
            median(ratios) <= most,
            plan.players >= FULL.players // 2,
        )

    return [
        row("CPU a key", lambda played: played.load.cpu_a_key, "µs", 1),
        row("Memory a player", lambda played: played.played_kb, "KB", 1.25),
    ]


async def first_visit(plan, scratch):
    waits, sizes = [], []
    async with card_door(plan, scratch, {}, web=True) as server, async_playwright() as playwright:
        with chromium(scratch / "chromium") as address:
            browser = await playwright.chromium.connect_over_cdp(address)
            for _ in range(VISITS):
                page = await browser.new_page(**PHONE)  # with an empty cache
                await page.add_init_script(_TIME_THE_TABLE)
                await page.goto(f"{_url(server)}/play/tripeaks")
                waits.append(await page.evaluate("window.shown"))
                sizes.append(await page.evaluate(_SENT) / 1000)
                await page.close()
    return [
        Row(
            "The page and its files, as sent",
            f"{max(sizes):.0f} KB",
            "under 60 KB",
            max(sizes) < 60,
        ),
        Row(
            "From opening a link to a playable table, with an empty cache",
            f"{spread(waits, 0, ' ms')}, of {VISITS} visits",
            "under a second",
            median(waits) < 1000,
        ),
    ]
