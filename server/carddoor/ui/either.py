"""Lets a feature show a page of its own, so that the UI port need not grow for it."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from carddoor.app.port import UI
from carddoor.ui.screen.page import Display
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
