"""Replaying and watching share this table, which is only looked at."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import TypeVar

from carddoor.sdk import widgets
from carddoor.sdk.look import Look
from carddoor.sdk.view import Scene, View
from carddoor.terminal.cells import Patch
from carddoor.ui.screen.page import Page

Result = TypeVar("Result")


class Onlooker(Page[Result]):
    is_table = True
    view: View | None = None  # None while there is no table to show

    @abstractmethod
    def scene(self) -> Scene: ...

    def heading(self, look: Look) -> Iterable[Patch]:
        title = self.view.title if self.view else self.title.upper()
        return widgets.title_bar(look, title, self.subtitle(), self.whereabouts())

    def body(self, look: Look) -> Iterable[Patch]:
        return self.view.draw(look, self.scene()) if self.view else ()

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        listed = self.view.keys if self.view and not look.compact else None
        return *(listed(look, self.hints) if listed else ()), *super().keys_on_show(look)
