"""The Options menu changes a player's own settings."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple, get_args

from carddoor.app.flows.menus import browse
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.app.session import Session
from carddoor.config.values import ThemeName
from carddoor.hooks import CallHook
from carddoor.sdk.look import Pattern


class PlayerOption(NamedTuple):
    place: int  # Options are listed in this order.
    key: str
    label: str
    name: str  # in Preferences
    values: dict[object, str]  # a value with no name leaves it to the terminal
    said: str = ""  # if it matters in text mode too


OPTIONS = CallHook[PlayerOption]()


def _named(names: Iterable[str], otherwise: str) -> dict[object, str]:
    return {None: otherwise, **{name: name for name in names}}


ON_OFF: dict[object, str] = {True: "on", False: "off"}
_CHARSETS: dict[object, str] = {None: "", "utf8": "UTF-8", "cp437": "CP437", "ascii": "ASCII"}
_THEMES = _named(get_args(ThemeName), "the board's own") | {"contrast": "high contrast"}
_OWN = (
    PlayerOption(10, "L", "Look of the table", "theme", _THEMES),
    PlayerOption(
        20, "B", "Backs of the cards", "card_back", _named(get_args(Pattern), "the table's own")
    ),
    PlayerOption(30, "P", "Mark playable cards", "cues", ON_OFF),
    PlayerOption(40, "E", "Effects", "effects", ON_OFF),
    PlayerOption(50, "C", "Characters", "charset", _CHARSETS),
    PlayerOption(60, "D", "Colours", "colours", {None: "", 256: "256", 16: "16", 0: "none"}),
    PlayerOption(70, "S", "Suits", "suit_letters", {None: "", True: "letters", False: "symbols"}),
    PlayerOption(80, "F", "Four-colour deck", "four_colour", ON_OFF),
    PlayerOption(90, "M", "Mouse", "mouse", {None: "", False: "off", True: "on"}),
    PlayerOption(100, "N", "News of other players", "news", ON_OFF, "news of other players' wins"),
    PlayerOption(
        120, "W", "Others may watch me", "watchable", ON_OFF, "let others watch your games"
    ),
    PlayerOption(
        130,
        "T",
        "Text mode, for screen readers",
        "text_mode",
        ON_OFF,
        "start every call in text mode",
    ),
)


async def adjust(ui: UI) -> None:
    session = ui.session

    async def to_full_screen() -> bool:
        session.text_mode = False
        return True

    async def menu() -> Menu:
        choices = [_choice(ui, option) for option in sorted((*_OWN, *OPTIONS))]
        if session.connection.is_terminal:
            label = "Switch to the full screen for this call"
            choices.append(Choice("F", label, to_full_screen, only="text"))
        return Menu("Options", "Options", choices, repeats=True, sample=True)

    await browse(ui, menu)


def _choice(ui: UI, option: PlayerOption) -> Choice:
    # A guest has no later call to start in text mode.
    in_text = option.said and (ui.session.player or option.name != "text_mode")
    only: Literal["screen"] | None = None if in_text else "screen"
    now, change = _value(ui.session, option), partial(_change, ui, option)
    return Choice(option.key, option.label, change, now, f"{option.said}, now {now}", only)


def _value(session: Session, option: PlayerOption) -> str:
    if name := option.values[getattr(session.preferences, option.name)]:
        return name
    return f"automatic ({option.values[getattr(session.connection.natural_profile, option.name)]})"


async def _change(ui: UI, option: PlayerOption) -> bool | None:
    """Turns an option to its next value, and returns True if that changes the caller's mode."""
    session, values = ui.session, list(option.values)
    if "" in option.values.values():  # the first press must change something
        natural = getattr(session.connection.natural_profile, option.name)
        values.sort(key=lambda each: each == natural)
    value = values[(values.index(getattr(session.preferences, option.name)) + 1) % len(values)]
    await session.prefer(**{option.name: value})
    if option.name == "text_mode" and value:
        session.text_mode = True
    return session.text_mode != ui.is_text or None
