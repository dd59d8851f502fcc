"""The lean prompt_toolkit Application. Every override of the library is in this file.

The stock one costs 2 MB and several milliseconds a key. This one keeps key bindings and the key
processor. Keys are pushed in, and drawing is the painter's. A key is handled whole before the next,
so one Application serves every node. It is not run with `run_async`, which takes SIGWINCH.
"""

import contextvars
import weakref
from functools import cache
from typing import ClassVar, Protocol

import prompt_toolkit.application.application as stock
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyBindings, KeyPress
from prompt_toolkit.key_binding.key_processor import KeyPressEvent, KeyProcessor
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import DummyOutput

_LOADERS = ("load_key_bindings", "load_page_navigation_bindings")


class HasBindings(Protocol):
    bindings: ClassVar[KeyBindings]


class _SingleKeys(KeyProcessor):
    """Runs a binding directly, as each is one key with no filter and there is no editor."""

    def process_key(self, key: KeyPress, bindings: KeyBindings) -> None:
        if matches := bindings.get_bindings_for_keys((key.key,)):
            matches[-1].handler(KeyPressEvent(weakref.ref(self), None, [key], [], False))


class LeanApplication(Application[None]):
    key_processor: _SingleKeys
    screen: HasBindings | None = None  # the one that the key being pressed is for

    def __init__(self) -> None:
        # The default bindings are never used here, and would hold up a door's first screen 20 ms.
        loaders = {name: getattr(stock, name) for name in _LOADERS}
        vars(stock).update(dict.fromkeys(_LOADERS, KeyBindings))
        try:
            super().__init__(Layout(Window()), input=DummyInput(), output=DummyOutput())
        finally:
            vars(stock).update(loaders)
        self.key_processor = _SingleKeys(KeyBindings())
        with create_app_session(self.input, self.output) as session:
            session.app = self
            self._own_context = contextvars.copy_context()

    def press(self, key: KeyPress, screen: HasBindings) -> None:
        """Run the key's binding now. The network's callbacks have no context of their own."""
        self.screen = screen
        try:
            self._own_context.run(self.key_processor.process_key, key, screen.bindings)
        finally:
            self.screen = None


@cache
def application() -> LeanApplication:
    return LeanApplication()
