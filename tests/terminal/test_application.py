"""The overrides of prompt_toolkit, which a new release of it could undo."""

import asyncio
import weakref

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import DummyOutput

from carddoor.terminal.application import LeanApplication, application
from carddoor.terminal.screen import Screen, on


class Listener(Screen):
    draw = refuse = before_key = None

    @on("k")
    def heard(self, key):
        self.close((key.data, get_app()))


async def test_a_key_reaches_its_own_screen_with_no_task_and_the_screen_is_not_kept():
    screens, tasks = [Listener(), Listener()], asyncio.all_tasks()
    for index, key in enumerate("kK"):
        application().press(KeyPress(key), screens[index])
    assert [screen.result for screen in screens] == [("k", application()), ("K", application())]
    assert asyncio.all_tasks() == tasks
    remains = weakref.ref(screens.pop())
    assert remains() is None


def test_the_default_bindings_are_left_out_of_ours_alone():
    assert not LeanApplication()._default_bindings.bindings
    assert Application(input=DummyInput(), output=DummyOutput())._default_bindings.bindings
