"""The overrides of prompt_toolkit, which a new release of it could undo."""

import asyncio
import gc
import weakref

from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyPress

from carddoor.terminal.application import LeanApplication
from carddoor.terminal.screen import Screen, on


class Listener(Screen):
    draw = refuse = before_key = None

    @on("k")
    def heard(self, key):
        self.close((key.data, get_app()))


async def test_a_key_reaches_its_own_screen_and_application_with_no_task():
    applications = [LeanApplication(list), LeanApplication(list)]
    screens, tasks = [Listener(), Listener()], asyncio.all_tasks()
    for application, screen, key in zip(applications, screens, "kK", strict=True):
        application.press(KeyPress(key), screen)
    assert [screen.result for screen in screens] == [("k", applications[0]), ("K", applications[1])]
    assert asyncio.all_tasks() == tasks


async def test_invalidating_many_times_paints_once():
    paints = []
    application = LeanApplication(lambda: paints.append(1))
    application.invalidate()
    application.invalidate()
    await asyncio.sleep(0)
    assert paints == [1]


def test_default_bindings_are_loaded_once_and_nothing_keeps_an_application():
    first, second = LeanApplication(list), LeanApplication(list)
    assert first._default_bindings is second._default_bindings
    assert first._page_navigation_bindings is second._page_navigation_bindings
    remains = weakref.ref(first)
    del first
    gc.collect()
    assert remains() is None
