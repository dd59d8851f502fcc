"""Lets a feature show a page of its own, so that the UI port need not grow for it."""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

from carddoor.app.port import UI
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.text.dialogue import Dialogue

P = ParamSpec("P")
T = TypeVar("T")


def in_either_mode(
    on_screen: Callable[Concatenate[Display, P], T], in_text: Callable[Concatenate[Dialogue, P], T]
) -> Callable[Concatenate[UI, P], T]:
    """Join a page's two renderings into one function, which a flow calls with its UI."""

    def render(ui: UI, /, *args: P.args, **options: P.kwargs) -> T:
        return (in_text if ui.is_text else on_screen)(ui.surface, *args, **options)

    return render


def showing(page: Callable[P, Page[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Turn a page's class into a rendering, which makes the page and shows it once."""
    return lambda *args, **options: page(*args, **options).show()
