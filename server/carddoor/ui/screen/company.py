"""Who is on, and watching one of them."""

from collections.abc import Sequence
from functools import partial

from prompt_toolkit.key_binding import KeyPress

from carddoor.domain.presence import nodes
from carddoor.domain.presence.nodes import OnNode
from carddoor.domain.presence.watching import WatchedTable
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.sdk.view import Scene
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.cells import Frame
from carddoor.terminal.screen import on
from carddoor.ui.screen.choices import Choice, Choices
from carddoor.ui.screen.onlooker import Onlooker
from carddoor.ui.screen.page import Room


async def show_who(room: Room) -> None:
    screen = _Who(room)
    await screen.look_again()
    await room.show(screen)


class _Who(Choices[None]):
    title = "Who is on"
    hints = (Hint("↑↓ 0-9", "pick"), Hint("Enter", "watch"), Hint("R", "refresh"), BACK)
    columns = 70
    _typed = ""

    def choices(self) -> Sequence[Choice]:
        return self._choices

    async def look_again(self) -> None:
        callers = await self.session.db.read(nodes.who)
        self.caption = f"{len(callers):,} on"
        self._places = {str(each.node): index for index, each in enumerate(callers)}
        self._choices = [
            Choice(
                "",
                f"{each.node:>3}  {each.user}",
                each.doing + each.origin.label,
                partial(self._watch, each),
            )
            for each in callers
        ]

    @on(*"0123456789")
    def _go_to_node(self, key: KeyPress) -> None:
        longer = self._typed + key.data
        self._typed = longer if any(node.startswith(longer) for node in self._places) else key.data
        self.cursor.at = self._places.get(self._typed)

    @on("r")
    async def _refresh(self, key: KeyPress) -> None:
        await self.look_again()

    async def _watch(self, caller: OnNode) -> None:
        if caller.call_id == self.session.call_id:
            raise Refusal("That is you.")
        if not caller.watchable:
            raise Refusal(f"{caller.user} prefers not to be watched.")
        with self.session.doing(f"Watching node {caller.node}", watching=caller.call_id):
            await self.room.show(_Watching(self.room, caller))
        await self.look_again()


class _Watching(Onlooker[None]):
    """Drawn from the stored moves, for this terminal: none of the player's output is copied."""

    title = "Watching"

    def __init__(self, room: Room, caller: OnNode) -> None:
        super().__init__(room)
        self._caller = caller
        self._shown: WatchedTable | None = None

    def draw(self) -> Frame:
        if self._shown is not self.session.glimpse:
            self._shown, self.view = self.session.glimpse, None
            if record := self._shown and self._shown.record:
                self.view = GAMES[record.game].view
                self._scene = Scene(record.replayed().position, {"face_down": record.face_down})
        return super().draw()

    def scene(self) -> Scene:
        return self._scene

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
