"""The player's own settings, with a sample of what they do."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from carddoor.sdk.card_art import SMALL, TINY, card_at
from carddoor.sdk.look import Look
from carddoor.sdk.widgets import BACK, Area, Hint
from carddoor.terminal.cells import Patch, fill, label
from carddoor.ui.screen.choices import Choice, Choices


class Option(NamedTuple):
    key: str
    label: str
    name: str  # in Preferences
    values: dict[object, str]


_ON_OFF: dict[object, str] = {True: "on", False: "off"}
_OPTIONS = (
    Option(
        "C",
        "Characters",
        "charset",
        {None: "", "utf8": "UTF-8", "cp437": "CP437", "ascii": "ASCII"},
    ),
    Option("D", "Colours", "colours", {None: "", 256: "256", 16: "16"}),
    Option("S", "Suits", "suit_letters", {None: "", True: "letters", False: "symbols"}),
    Option("F", "Four-colour deck", "four_colour", _ON_OFF),
    Option("M", "Mouse", "mouse", {None: "", False: "off", True: "on"}),
    Option("N", "News of other players", "news", _ON_OFF),
    Option("W", "Others may watch me", "watchable", _ON_OFF),
    Option("T", "Text mode, for screen readers", "text_mode", _ON_OFF),
)


class Options(Choices[None]):
    title = caption = "Options"
    hints = (Hint("↑↓", "move"), Hint("Enter", "change"), BACK)
    spare_rows = 6

    def choices(self) -> Sequence[Choice]:
        return [
            Choice(each.key, each.label, self._value(each), partial(self._change, each))
            for each in _OPTIONS
        ]

    def _value(self, option: Option) -> str:
        if (value := getattr(self.session.preferences, option.name)) is not None:
            return option.values[value]
        natural = getattr(self.session.connection.natural_profile, option.name)
        return f"automatic ({option.values[natural]})"

    async def _change(self, option: Option) -> None:
        values = list(option.values)
        index = values.index(getattr(self.session.preferences, option.name))
        await self.session.prefer(**{option.name: values[(index + 1) % len(values)]})
        self.room.stage.redraw()
        if self.session.preferences.text_mode:
            self.session.text_mode = True
            self.close(None)

    def extra(self, look: Look, area: Area) -> Iterable[Patch]:
        shape, rows = (TINY, 4) if look.compact else (SMALL, 5)
        y, step = area.y + area.rows - rows, shape.columns + 1
        yield fill(area.x, y, area.columns, rows, look.felt.text)
        for index, card in enumerate(("AS", "KH", "QC", "JD", None)):
            yield card_at(look, area.x + 1 + index * step, y + look.compact, shape, card)
        x = area.x + 2 + 5 * step
        yield label(x, y + 1, "Garbled? Press C", look.felt.text)
        yield label(x, y + 2, "until this is right.", look.felt.text)
