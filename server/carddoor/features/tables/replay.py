"""Going over the finished hands of a table, with every hand open."""

from collections.abc import Iterable
from functools import partial

from prompt_toolkit.key_binding import KeyPress

from carddoor.app.flows.menus import browse
from carddoor.app.port import UI
from carddoor.app.requests import Choice, Menu
from carddoor.errors import Refusal
from carddoor.features.tables import sheet, text
from carddoor.features.tables.hands import Hand
from carddoor.features.tables.playback import Showing, showings
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import Look, Patch, TableScene
from carddoor.sdk.tables.spec import AnyTableSpec
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.screen import on
from carddoor.ui.either import in_either_mode, showing
from carddoor.ui.screen.page import Display, Page
from carddoor.ui.screen.replay import STEPS
from carddoor.ui.text.dialogue import Dialogue


async def go_over(ui: UI, table: SharedTable, seat: int | None) -> None:
    """Offers each hand that has ended, latest first. The one in play stays sealed."""
    finished = [hand for hand in reversed(table.hands) if not hand.position.to_act]
    if not finished:
        raise Refusal("A hand can be replayed once it has ended.")
    if len(finished) == 1:
        return await _replay(ui, table, finished[0], seat)
    choices = [
        Choice(
            "", f"Hand {hand.number + 1}", partial(_replay, ui, table, hand, seat), _points(hand)
        )
        for hand in finished
    ]
    await browse(ui, Menu("Which hand", "Replay", choices, ", ".join(table.names), numbered=True))
    return None


def _points(hand: Hand) -> str:
    return ", ".join(map(str, hand.position.points))


async def _replay(ui: UI, table: SharedTable, hand: Hand, seat: int | None) -> None:
    beats = showings(table, hand, table.own_seat(seat, hand.number))
    laid_open = [each._replace(position=hand.position_at(each.ply)) for each in beats]
    await _show(ui, table.spec, laid_open)


class HandReplayPage(Page[None]):
    is_table = True
    hints = (Hint("←→", "step"), Hint("↑↓", "by ten"), BACK)
    back_keys = ("escape", "x", "q")

    def __init__(self, display: Display, game: AnyTableSpec, beats: list[Showing]) -> None:
        super().__init__(display)
        self.title, self._game, self._beats, self._at = game.title, game, beats, 0

    def subtitle(self) -> str:
        shown = self._beats[self._at]
        return f"Hand {shown.hand + 1}, move {shown.ply} of {self._beats[-1].ply}"

    def body(self, look: Look) -> Iterable[Patch]:
        shown = self._beats[self._at]
        frame = self._game.draw(look, TableScene(shown.position, shown.party, shown.beat.focus))
        if shown.sheet:
            return sheet.laid_over(frame, look, shown.sheet, shown.party)
        return frame

    def notes(self) -> tuple[Note, ...]:
        return (self.note or Note(self._beats[self._at].beat.words),)

    @on(*STEPS)
    def _step(self, key: KeyPress) -> None:
        self._at = max(0, min(len(self._beats) - 1, self._at + STEPS[key.key]))


async def _read_out(dialogue: Dialogue, game: AnyTableSpec, beats: list[Showing]) -> None:
    party, dealt = beats[0].party, beats[0].position.hands
    hands = (f"{party.does(seat, 'hold')} {text.spoken(dealt[seat])}." for seat in party.clockwise)
    opening, *rest = text.lines(beats)
    await dialogue.read_out([opening, *hands, *rest])


_show = in_either_mode(showing(HandReplayPage), _read_out)
