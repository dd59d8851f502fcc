"""The lean prompt_toolkit Application. Every override of the library is in this file.

The stock one costs 2 MB and several milliseconds a key. This one keeps key bindings, the key
processor and invalidation. Keys are pushed in, and drawing is the painter's. It is not run with
`run_async`, which takes the process's SIGWINCH and keeps each Application that held it before.
"""

import asyncio
import contextvars
import weakref
from collections.abc import Callable
from functools import cache
from typing import ClassVar, Protocol

import prompt_toolkit.application.application as stock
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyBindings, KeyPress
from prompt_toolkit.key_binding.key_processor import KeyPressEvent, KeyProcessor
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import DummyOutput

# Each Application loads these default bindings, at 20 ms a time, and ours never use them.
for _loader in ("load_key_bindings", "load_page_navigation_bindings"):
    setattr(stock, _loader, cache(getattr(stock, _loader)))

_LAYOUT, _INPUT, _OUTPUT = Layout(Window()), DummyInput(), DummyOutput()


class HasBindings(Protocol):
    bindings: ClassVar[KeyBindings]


class _SingleKeys(KeyProcessor):
    """Every binding here is one key with no filter, and there is no editor to keep up to date."""

    def process_keys(self) -> None:
        while self.input_queue:
            key = self.input_queue.popleft()
            if matches := self._bindings.get_bindings_for_keys((key.key,)):
                matches[-1].handler(KeyPressEvent(weakref.ref(self), None, [key], [], False))


class LeanApplication(Application[None]):
    screen: HasBindings  # the one that the key being pressed is for

    def __init__(self, paint: Callable[[], None]) -> None:
        super().__init__(_LAYOUT, input=_INPUT, output=_OUTPUT, terminal_size_polling_interval=None)
        self.key_processor = _SingleKeys(KeyBindings())
        self._paint = paint
        self._painting_soon: asyncio.Handle | None = None
        with create_app_session(_INPUT, _OUTPUT) as session:
            session.app = self
            self._own_context = contextvars.copy_context()

    def press(self, key: KeyPress, screen: HasBindings) -> None:
        """Run the key's binding now. The network's callbacks have no context of their own."""
        self.screen, self.key_processor._bindings = screen, screen.bindings
        self.key_processor.feed(key)
        self._own_context.run(self.key_processor.process_keys)

    def invalidate(self) -> None:
        """Paint soon, once, however often this is called meanwhile."""
        if self._painting_soon is None:
            self._painting_soon = asyncio.get_running_loop().call_soon(self._paint_now)

    def _paint_now(self) -> None:
        self._painting_soon = None
        self._paint()
