"""A real Chromium, and a tab of it that is used as a player would use it."""

import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.async_api import expect

from tests.support.terminals import PATIENCE

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}

expect.set_options(timeout=PATIENCE * 1000)

_PLACE_OF = """([phrase, last]) => {
  const rows = [...document.querySelectorAll("#words div")].map((row) => row.textContent);
  const y = rows[last ? "findLastIndex" : "findIndex"]((row) => row.includes(phrase));
  return [rows[y].indexOf(phrase) + (phrase.length >> 1), y];
}"""
_POINT_OF = """([x, y]) => {
  const cell = (name) => parseFloat(document.body.style.getPropertyValue(`--cell-${name}`));
  const { left, top } = document.getElementById("cells").getBoundingClientRect();
  return [left + cell("margin") + (x + 0.5) * cell("width"), top + (y + 0.5) * cell("height")];
}"""


@contextmanager
def chromium(profile):
    """Yields the address at which Playwright can take charge of it."""
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed, so nothing was tried in a browser")
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", "--disable-gpu"]
    flags += ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    command = [program, *flags, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            noted, deadline = profile / "DevToolsActivePort", time.monotonic() + 2 * PATIENCE
            while not (noted.exists() and noted.read_text()):
                assert time.monotonic() < deadline, "Chromium did not start."
                time.sleep(0.05)
            yield f"http://127.0.0.1:{noted.read_text().split()[0]}"
        finally:
            process.terminate()


class Tab:
    """It reads the screen from the unseen text that the client keeps over its canvas."""

    def __init__(self, page, is_phone):
        self.page, self.is_phone, self.faults = page, is_phone, []
        self._words = page.locator("#words")
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))

    async def see(self, *phrases):
        for phrase in phrases:
            await expect(self._words).to_contain_text(phrase)

    async def stop_seeing(self, phrase):
        await expect(self._words).not_to_contain_text(phrase)

    async def lines(self):
        return await self._words.locator("div").all_text_contents()

    async def find(self, phrase, last=False):
        """Returns the column and row of its middle."""
        await self.see(phrase)
        return await self.page.evaluate(_PLACE_OF, [phrase, last])

    async def point_of(self, cell):
        return await self.page.evaluate(_POINT_OF, list(cell))

    async def tap(self, where, *then_see):
        """Taps or clicks a phrase, or a column and row."""
        x, y = await self.point_of(await self.find(where) if isinstance(where, str) else where)
        await (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(x, y)
        await self.see(*then_see)

    async def drag(self, start, end):
        (x, y), (to_x, to_y) = await self.point_of(start), await self.point_of(end)
        if not self.is_phone:
            await self.page.mouse.move(x, y)
            await self.page.mouse.down()
            await self.page.mouse.move(to_x, to_y, steps=4)
            return await self.page.mouse.up()
        tools = await self.page.context.new_cdp_session(self.page)
        for step in range(5):
            finger = {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
            await tools.send("Input.dispatchTouchEvent", touch)
        return await tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def press(self, key, label, *then_see):
        """Presses the key, or on a phone taps the button that has this label."""
        if self.is_phone:
            await self.page.locator("#buttons button", has_text=label).first.tap()
        else:
            await self.page.keyboard.press(key)
        await self.see(*then_see)
