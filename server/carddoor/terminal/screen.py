"""A screen: a view of some state, and key bindings that change it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from string import ascii_lowercase
from typing import Any, ClassVar, Generic, TypeVar, cast

from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from carddoor.terminal.application import LeanApplication
from carddoor.terminal.cells import Frame

Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[[Any, KeyPress], None])

ANY_KEY = Keys.Any


def on(*keys: str) -> Callable[[Handler], Handler]:
    """Bind a method to keys, named as prompt_toolkit names them. Letters bind in both cases."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["bound_keys"] = _in_both_cases(keys)
        return handler

    return mark


class Screen(ABC, Generic[Result]):
    bindings: ClassVar[KeyBindings]
    result: Result
    closed = False
    takes_text = False  # it has a field: pastes reach it, and keys are taken as they are typed
    takes_drags = False  # after a CLICK it gets RELEASE, with the name of the target there or ""
    back_keys: ClassVar[Collection[str]] = ()  # These close the screen with None.
    # These tell keys typed ahead from a paste. A menu's may be meant for any table beyond it.
    move_keys: Collection[str] = "abcdjkqt"
    command_keys: Collection[str] = ascii_lowercase + "?"
    onward_keys: Collection[str] = ()  # these only open another screen, which judges what follows

    def __init_subclass__(cls) -> None:
        """Bindings are built once for a class. A subclass's key wins over its parent's."""
        super().__init_subclass__()
        cls.bindings = KeyBindings()
        for ancestor in reversed(cls.__mro__):
            for key in _in_both_cases(vars(ancestor).get("back_keys", ())):
                cls.bindings.add(key)(_calling("_go_back"))
            for name, method in vars(ancestor).items():
                for key in getattr(method, "bound_keys", ()):
                    cls.bindings.add(key)(_calling(name))

    @abstractmethod
    def draw(self) -> Frame: ...

    @abstractmethod
    def refuse(self, reason: str) -> None:
        """Shows the reason why a key's handler raised Refusal."""

    @abstractmethod
    def before_key(self) -> None:
        """Runs first for every key, whether or not it is bound."""

    def scroll(self, by: int) -> None:
        """The wheel has turned a notch, or a finger has swiped a row: 1 is onward, and -1 back."""

    def close(self, result: Result) -> None:
        self.closed, self.result = True, result

    def _go_back(self, key: KeyPress) -> None:
        self.close(cast(Result, None))


def _in_both_cases(keys: Collection[str]) -> tuple[str, ...]:
    return *keys, *(key.swapcase() for key in keys if len(key) == 1 and key.isalpha())


def _calling(name: str) -> Callable[[KeyPressEvent], None]:
    def call(event: KeyPressEvent) -> None:
        screen = cast("Screen[Any]", cast(LeanApplication, event.app).screen)
        getattr(screen, name)(event.key_sequence[0])

    return call
