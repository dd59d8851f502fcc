"""Shows who is on, and the table of one who is being watched."""

from collections.abc import Sequence
from typing import Literal

from prompt_toolkit.key_binding import KeyPress

from carddoor.domain.play.watching import WatchedTable
from carddoor.domain.presence import roster
from carddoor.domain.presence.roster import OnNode
from carddoor.features.company.acts import CallerAct, Picked
from carddoor.plaintext import plural
from carddoor.sdk.look import Look
from carddoor.sdk.view import Scene
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.cells import Frame
from carddoor.terminal.screen import ANY_KEY, on
from carddoor.ui.screen.choices import ListPage, Row
from carddoor.ui.screen.onlooker import Onlooker
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.side import Block, PanelLine


async def pick(display: Display, acts: Sequence[CallerAct]) -> Picked | None:
    picked: Picked | Literal["refresh"] | None = "refresh"
    while picked == "refresh":
        picked = await _WhoPage(display, await display.session.db.read(roster.who), acts).show()
    return picked


class _WhoPage(ListPage[Picked | Literal["refresh"]]):
    title = "Who is on"
    columns = 70
    _typed = ""

    def __init__(
        self, display: Display, callers: Sequence[OnNode], acts: Sequence[CallerAct]
    ) -> None:
        rows = [
            Row("", f"{each.node:>3}  {each.user}", each.doing + each.origin.label, (None, each))
            for each in callers
        ]
        super().__init__(display, rows, f"{plural(len(callers), 'caller')} on")
        others = (at for at, each in enumerate(callers) if each.call_id != self.session.call_id)
        self.cursor.at = next(others, 0) if callers else None
        offered = (Hint(act.key, act.hint) for act in acts[::-1] if act.is_offered(self.session))
        watching = Hint("↑↓ 0-9", "pick"), Hint("Enter", "watch")
        self.hints = (*watching, *offered, Hint("R", "refresh"), BACK)
        self._callers, self._acts = callers, {act.key: act for act in acts}
        self._places = {str(each.node): index for index, each in enumerate(callers)}

    @on(*"0123456789")
    def _go_to_node(self, key: KeyPress) -> None:
        longer = self._typed + key.data
        self._typed = longer if any(node.startswith(longer) for node in self._places) else key.data
        self.cursor.at = self._places.get(self._typed)

    @on(ANY_KEY)
    def _letter(self, key: KeyPress) -> None:
        if not (act := self._acts.get(key.data.upper())):
            self.unknown_key(key)
        elif self.cursor.at is None:
            self.say("Pick one with ↑↓.")
        else:
            self.close((act, self._callers[self.cursor.at]))

    @on("r")
    def _refresh(self, key: KeyPress) -> None:
        self.close("refresh")


class WatchPage(Onlooker[None]):
    """The table is drawn from the stored moves, so none of the player's output is copied."""

    title = "Watching"
    back_keys = ("escape", "x", "q")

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
