"""Who is on, and watching one of them."""

from collections.abc import Sequence

from prompt_toolkit.key_binding import KeyPress

from carddoor.app.requests import CardOf, Invitation
from carddoor.domain.play.watching import WatchedTable
from carddoor.domain.presence.nodes import OnNode
from carddoor.sdk.look import Look
from carddoor.sdk.view import Scene
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.cells import Frame
from carddoor.terminal.screen import on
from carddoor.ui.screen.choices import ListPage, Row
from carddoor.ui.screen.onlooker import Onlooker
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.side import Block, PanelLine


class WhoPage(ListPage[OnNode | Invitation | CardOf | bool]):
    title = "Who is on"
    hints: tuple[Hint, ...] = (
        Hint("↑↓ 0-9", "pick"),
        Hint("Enter", "watch"),
        Hint("K", "card"),
        Hint("R", "refresh"),
        BACK,
    )
    columns = 70
    _typed = ""

    def __init__(self, display: Display, callers: Sequence[OnNode]) -> None:
        rows = [
            Row("", f"{each.node:>3}  {each.user}", each.doing + each.origin.label, each)
            for each in callers
        ]
        super().__init__(display, rows, f"{len(callers):,} on")
        others = (at for at, each in enumerate(callers) if each.call_id != self.session.call_id)
        self.cursor.at = next(others, 0) if callers else None
        if self.session.player and self.session.settings.duels.enabled:
            self.hints = (*self.hints[:2], Hint("I", "invite"), *self.hints[2:])
        self._places = {str(each.node): index for index, each in enumerate(callers)}

    @on(*"0123456789")
    def _go_to_node(self, key: KeyPress) -> None:
        longer = self._typed + key.data
        self._typed = longer if any(node.startswith(longer) for node in self._places) else key.data
        self.cursor.at = self._places.get(self._typed)

    @on("i")
    def _invite(self, key: KeyPress) -> None:
        if self.cursor.at is not None:
            self.close(Invitation(self.rows[self.cursor.at].value))

    @on("k")
    def _card(self, key: KeyPress) -> None:
        if self.cursor.at is None:
            self.say("Pick one with ↑↓.")
        else:
            self.close(CardOf(self.rows[self.cursor.at].value.account_id))

    @on("r")
    def _refresh(self, key: KeyPress) -> None:
        self.close(True)


class WatchPage(Onlooker[None]):
    """Drawn from the stored moves, for this terminal: none of the player's output is copied."""

    title = "Watching"

    def __init__(self, display: Display, caller: OnNode) -> None:
        super().__init__(display)
        self._caller = caller
        self._shown: WatchedTable | None = None

    def draw(self) -> Frame:
        if self._shown is not self.session.glimpse:
            self._shown, self.view = self.session.glimpse, None
            if record := self._shown and self._shown.record:
                play = record.replayed()
                self.view = play.game.view
                self._scene = Scene(play.position, play.game.chosen, moves=play.moves)
        return super().draw()

    def scene(self) -> Scene:
        return self._scene

    def blocks(self, look: Look) -> tuple[Block, ...]:
        lines = [PanelLine(self._caller.user), PanelLine(self._caller.doing, tone="muted")]
        if self.view:
            lines += (
                PanelLine("Score", f"{self._scene.position.score:,}", "accent"),
                PanelLine("Moves", str(len(self._scene.moves))),
            )
        return (Block("Watching", tuple(lines)),)

    def subtitle(self) -> str:
        return f"Watching {self._caller.user[:20]}"

    def notes(self) -> tuple[Note, ...]:
        if self._shown is None:
            return ()
        if (record := self._shown.record) is None:
            return (Note(self._shown.why_not, "band"),)
        return (
            (Note(f"Finished with {record.score:,} points.", "heading"),) if record.finished else ()
        )

    @on("escape", "x", "q")
    def _back(self, key: KeyPress) -> None:
        self.close(None)
