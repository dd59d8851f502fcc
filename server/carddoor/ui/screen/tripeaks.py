"""TriPeaks' keys."""

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.errors import Refusal
from carddoor.games.cards import RANK_NAMES, RANKS
from carddoor.games.tripeaks import COLUMNS, DRAW, TriPeaks
from carddoor.terminal.keys import CLICK
from carddoor.terminal.screen import Job, on
from carddoor.ui.screen.table import TableScreen
from carddoor.ui.screen.widgets import Hint, Note

_PLAY = (Hint("A-K", "play"), Hint("←→ Space", "pick", " "), Hint("Enter", "draw", "+"))
_REST = (Hint("H", "help"), Hint("X", "leave"))


class TriPeaksScreen(TableScreen):
    play_hints = (*_PLAY, Hint("V", "scores"), *_REST)
    practice_hints = (*_PLAY, Hint("U", "undo"), Hint("I", "hint"), *_REST)

    _choosing: str | None = None  # a rank with several free cards, while one of them is marked
    _column = -1  # where the mark last was, so that the arrows carry on from there

    @property
    def position(self) -> TriPeaks:
        position: TriPeaks = self.seat.play.position
        return position

    @property
    def _marked(self) -> int | None:
        return int(self.pointer) if self.pointer and self.pointer != DRAW else None

    def _mark(self, place: int, choosing: str | None) -> None:
        self.pointer, self._column, self._choosing = str(place), COLUMNS[place], choosing

    def standing_notes(self) -> tuple[Note, ...]:
        if self._marked is None:
            return (
                ()
                if self.position.stock_left
                else (Note("The stock is empty: play what you can."),)
            )
        if self._choosing is None:
            return (Note("Space or Enter plays it. Esc cancels."),)
        count, name = len(self.position.free_from_left(self._choosing)), RANK_NAMES[self._choosing]
        many = f"{name}es" if name.endswith("x") else f"{name}s"
        return (Note(f"{count} {many} are free: ← → picks, Space or Enter plays, Esc cancels."),)

    @on(*RANKS, "0")
    def _play_rank(self, key: KeyPress) -> Job | None:
        if not self.taking_moves:
            return None
        wanted = key.data.upper().replace("0", "T")
        places = self.position.free_from_left(wanted)
        if not places:
            raise Refusal(f"No {RANK_NAMES[wanted]} is free.")
        if len(places) == 1 or places[0] not in self.position.playable:
            return self.move(str(places[0]))
        marked = self._marked if self._choosing == wanted else None
        self._mark(
            places[(places.index(marked) + 1) % len(places) if marked in places else 0], wanted
        )
        return None

    @on("left", "right")
    def _step(self, key: KeyPress) -> None:
        if self.taking_moves:
            alike = self.position.free_from_left(self._choosing)
            choosing = self._choosing if self._marked in alike else None
            step = 1 if key.key is Keys.Right else -1
            places = self.position.free_from_left(choosing)[::step]
            onward = [place for place in places if (COLUMNS[place] - self._column) * step > 0]
            self._mark((onward or places)[0], choosing)

    @on(" ")
    def _pick(self, key: KeyPress) -> Job | None:
        if self._marked is not None:
            return self.move(str(self._marked))
        if self.taking_moves:
            places = self.position.free_from_left()
            self._mark(min(places, key=lambda at: abs(COLUMNS[at] - self._column)), None)
        return None

    def enter(self) -> Job | None:
        # Having just marked a card, a player means to play it: this must not cost a stock card.
        return self.move(self.pointer or DRAW)

    @on("+")
    def _draw(self, key: KeyPress) -> Job | None:
        return self.move(DRAW)

    @on(CLICK)
    def _click(self, key: KeyPress) -> Job | None:
        return self.move(key.data)
