"""Back-house's keys."""

from prompt_toolkit.key_binding import KeyPress

from carddoor.games.backhouse import DRAW, FOUR, SPLIT, TRANSFER, TWO, Backhouse
from carddoor.terminal.screen import Job, on
from carddoor.ui.screen.table import TableScreen
from carddoor.ui.screen.widgets import Hint, Note

_MOVES = {"2": TWO, "4": FOUR, " ": SPLIT, "\t": TRANSFER, "c-i": TRANSFER}
_PLAY = (
    Hint("Enter", "draw card", brief="draw"),
    Hint("2", "play 2 cards", brief="two"),
    Hint("4", "play 4 cards", brief="four"),
    Hint("Space", "split hand", brief="split"),
    Hint("Tab", "to other row", brief="row"),
)
_HELP, _QUIT = Hint("H", "help"), Hint("Q", "quit")


class BackhouseScreen(TableScreen):
    play_hints = (*_PLAY, _HELP, Hint("S", "scores"), _QUIT)
    practice_hints = (*_PLAY, Hint("U", "undo"), Hint("I", "hint"), _HELP, _QUIT)

    def standing_notes(self) -> tuple[Note, ...]:
        position: Backhouse = self.seat.play.position
        if position.deck:
            return ()
        turn = "joins the rows" if position.is_split else "brings the first card round"
        return (Note(f"The deck is empty, but play goes on: Enter {turn}."),)

    def enter(self) -> Job | None:
        return self.move(DRAW)

    @on("2", "4", " ", "tab")
    def _play(self, key: KeyPress) -> Job | None:
        return self.move(_MOVES[key.data])

    @on("q")
    def _quit(self, key: KeyPress) -> None:
        self.leave(key)
