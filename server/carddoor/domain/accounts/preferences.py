"""A player's own choices are stored as JSON under these names, so no name may change."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

from carddoor.terminal.profile import CharsetName

OF_THE_TERMINAL = ("charset", "colours", "suit_letters", "mouse")


@dataclass(frozen=True, slots=True)
class Preferences:
    # None leaves it to the terminal.
    charset: CharsetName | None = None
    colours: Literal[0, 16, 256] | None = None
    suit_letters: bool | None = None
    mouse: bool | None = None

    # The same for calls through a BBS, which are made from another terminal.
    door_charset: CharsetName | None = None
    door_colours: Literal[0, 16, 256] | None = None
    door_suit_letters: bool | None = None
    door_mouse: bool | None = None

    theme: str | None = None  # None leaves it, and the back, to the sysop
    card_back: str | None = None
    cues: bool = False  # a mark on the cards that can be played
    effects: bool = True
    four_colour: bool = False
    text_mode: bool = False
    news: bool = True
    quiet: bool = False  # talk reaches them only at the wall
    ignoring: tuple[int, ...] = ()  # accounts
    news_owed_since: str | None = None  # a time, if a call has passed its news by
    watchable: bool = True
    invitations: bool = True  # to duels
    winnable_practice: bool = False
    practice_options: tuple[str, ...] = ()  # Each is written as "klondike.draw=3".
    guided: tuple[str, ...] = ()  # games whose guided hand has been offered

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        known = {each.name: stored[each.name] for each in fields(cls) if each.name in stored}
        known |= {name: tuple(value) for name, value in known.items() if isinstance(value, list)}
        return cls(**known)

    def at_door(self) -> Self:
        return replace(self, **{name: getattr(self, f"door_{name}") for name in OF_THE_TERMINAL})

    def chosen(self) -> dict[str, Any]:
        """Returns the options that are not at their default."""
        records = ("guided", "ignoring", "news_owed_since")
        options = [each for each in fields(self) if each.name not in records]
        values = {each: getattr(self, each.name) for each in options}
        return {each.name: value for each, value in values.items() if value != each.default}


def made_at_door(changes: dict[str, Any]) -> dict[str, Any]:
    return {"door_" * (name in OF_THE_TERMINAL) + name: value for name, value in changes.items()}
