"""The main menu."""

from collections.abc import Iterable, Sequence

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app import remarks
from carddoor.app.requests import Choice
from carddoor.sdk import widgets
from carddoor.sdk.look import Look, Pens
from carddoor.sdk.widgets import Hint, Note
from carddoor.terminal.cells import Cells, Patch, label
from carddoor.terminal.input.keys import CLICK
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen import art
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.parts import tiles

BANNER_ROWS = 7  # taller art is shown by itself first

_STEPS = {Keys.Left: -1, Keys.Right: 1, Keys.Up: -1, Keys.Down: 1}
_ALIASES = {"V": "S", "?": "H", "1": "T", "2": "B"}
_MAKE_UP = "M"  # on the key bar, and only while there is a day to make up


class MainMenu(Page[Choice | None]):
    def __init__(
        self, display: Display, choices: Sequence[Choice], banner: tuple[Cells, ...]
    ) -> None:
        super().__init__(display)
        self._by_key = {choice.key: choice for choice in choices}
        self._choices = [each for each in choices if each.key != _MAKE_UP and ":" not in each.key]
        self._banner, self._games = banner, [each.game for each in self._choices if each.game]
        self.onward_keys = {each.key for each in choices if not (each.game or each.takes_text)}
        self._cursor: int | None = None  # nowhere at first, so that a held Enter deals nothing

    def ground(self, look: Look) -> Pens:
        return look.night

    def _plan(self, look: Look) -> tiles.Plan:
        games = len(self._games)
        return tiles.plan(look, games, len(self._choices) - games, len(self._banner))

    def heading(self, look: Look) -> Iterable[Patch]:
        session, name = self.session, self.session.settings.board_name
        out = f" · out {session.time_out:%H:%M}" if session.time_out else ""
        times, (x, y, columns, _) = (
            f"Time in {session.time_in:%H:%M}{out}",
            self._plan(look).caption,
        )
        if look.compact:
            bar = widgets.title_bar(look, name[:20], "", self.whereabouts())
            return *bar, label(x, y, times, look.night.muted)
        return (
            *art.drawn(look, self._banner, y - len(self._banner)),
            label(x, y, f"{name[:24]} · {self.whereabouts()}", look.night.text, columns - 26),
            label(x + columns - 26, y, times, look.night.muted, 26, "right"),
        )

    def body(self, look: Look) -> Iterable[Patch]:
        for at, (choice, area) in enumerate(
            zip(self._choices, self._plan(look).places, strict=True)
        ):
            if at < len(self._games):
                yield from tiles.game(look, area, self.session, self._games[at], at == self._cursor)
            else:
                yield tiles.command(look, area, choice, at == self._cursor)

    def keys_on_show(self, look: Look) -> Iterable[Patch]:
        session = self.session
        play = Hint(" ".join(choice.key for choice in self._choices[: len(self._games)]), "play")
        missed = any(session.overviews[game.key].missed_days for game in self._games)
        make_up = [Hint(_MAKE_UP, "make up a day")] if missed else []
        hints = (play, Hint("←↑↓→ Enter", "choose"), *make_up, Hint("Q", "goodbye"))
        return widgets.key_bar(look, hints)

    def notes(self) -> tuple[Note, ...]:
        offer = remarks.offer_of_lessons(self.session)
        return super().notes() or ((Note(offer),) if offer else ())

    @on(ANY_KEY)
    def _letter(self, key: KeyPress) -> None:
        letter = key.data.upper() if key.key == key.data else ""
        if choice := self._by_key.get(letter) or self._by_key.get(_ALIASES.get(letter, "")):
            self.close(choice)
        else:
            self.unknown_key(key)

    @on(*_STEPS)
    def _step(self, key: KeyPress) -> None:
        at, places = self._cursor, self._plan(self.display.look).places
        if at is None or key.key in (Keys.Left, Keys.Right):
            self._cursor = (
                0 if at is None else max(0, min(len(places) - 1, at + _STEPS[Keys(key.key)]))
            )
            return
        here, way = places[at], _STEPS[Keys(key.key)]
        onward = [
            (abs(there.y - here.y), abs(there.x - here.x), index)
            for index, there in enumerate(places)
            if (there.y - here.y) * way > 0
        ]
        self._cursor = min(onward)[-1] if onward else at

    @on("enter", " ")
    def _choose(self, key: KeyPress) -> None:
        if self._cursor is None:
            self.say("Press a letter, or move with the arrows.")
        else:
            choice = self._choices[self._cursor]
            self.close(
                self._by_key[tiles.opens(self.session, choice.game)] if choice.game else choice
            )

    @on(CLICK)
    def _click_on_tile(self, key: KeyPress) -> None:
        self.close(self._by_key[key.data])

    @on("x", "escape")
    def _nowhere_to_go_back_to(self, key: KeyPress) -> None:
        self.say("This is the menu. Q says goodbye.")  # one X too many must not end the call

    @on("q")
    def _goodbye(self, key: KeyPress) -> None:
        self.close(None)
