from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright

from tests.support import browser
from tests.support.web import ON, Visitor


@pytest.fixture
def settings():
    """Those of `site`, besides [web] being on. Parametrize it to change them."""
    return ""


@pytest.fixture
async def site(start, settings, limits):
    server = await start(ON + settings, **limits)
    server.url = f"http://127.0.0.1:{server.ports['web']}"
    return server


@pytest.fixture
async def visit(site):
    """Call it for another visitor to `site`."""
    async with AsyncExitStack() as stack:

        def visit(source="127.0.0.1", port=None, **options):
            visitor = Visitor(port or site.ports["web"], source, **options)
            stack.push_async_callback(visitor.close)
            return visitor

        yield visit


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """Starting one takes seconds, so the tests share it, each in a context of its own."""
    with browser.chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
async def open_tab(chromium):
    """Await it with an address and a device. No script may fail, or break the page's policy."""
    tabs = []
    async with async_playwright() as playwright:
        running = await playwright.chromium.connect_over_cdp(chromium)

        async def open_tab(url, device=browser.DESKTOP, **options):
            context = await running.new_context(**device, **options)
            tabs.append(browser.Tab(await context.new_page(), device is browser.PHONE))
            await tabs[-1].page.goto(url)
            return tabs[-1]

        yield open_tab
        await running.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
