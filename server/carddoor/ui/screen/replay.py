"""Steps through a finished game, and shows what the review says of it."""

from typing import Literal

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.app.requests import Replay
from carddoor.errors import Refusal
from carddoor.sdk import AnySpec, Look, Scene, Verdict
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.screen import on
from carddoor.ui.screen.onlooker import Onlooker
from carddoor.ui.screen.page import Display
from carddoor.ui.screen.parts.side import Block, PanelLine

_FAR = 10_000
STEPS: dict[str, int] = {" ": 1, Keys.Enter: 1, Keys.Left: -1, Keys.Right: 1}
STEPS |= {Keys.Up: -10, Keys.Down: 10, Keys.Home: -_FAR, Keys.End: _FAR}


def unit_of(game: AnySpec) -> str:
    """Where the table makes moves of its own, its count of "moves" leaves out some of these."""
    return "Step" if game.automatic_move else "Move"


class ReplayPage(Onlooker[Literal["review", "share"] | int | None]):
    back_keys = ("escape", "x", "q")

    def __init__(self, display: Display, replay: Replay) -> None:
        super().__init__(display)
        self._replay, self.view, self._at = replay, replay.game.view, 0
        self._verdict: Verdict | None = None
        self.hints = (
            Hint("←→", "step"),
            Hint("↑↓", "ten"),
            *([Hint("W", "review")] if replay.review else []),
            Hint("O", "play on"),
            Hint("P", "practise"),
            *([Hint("C", "share")] if replay.share else []),
            BACK,
        )

    async def go_over(self) -> int | None:
        review = self._replay.review
        wish: str | int | None = (
            "review" if review and self._replay.starts_with_review else await self.show()
        )
        while isinstance(wish, str):
            with self.refusals():
                if review and wish == "review":
                    verdict = self._verdict = self._verdict or await review()
                    self._at = len(self._replay.moves) if verdict.at is None else verdict.at
                elif self._replay.share:
                    await self._replay.share()
            wish = await self.show()
        return wish

    def subtitle(self) -> str:
        return f"{unit_of(self._replay.game)} {self._at} of {len(self._replay.moves)}"

    def whereabouts(self) -> str:
        return f"{self._replay.record.user[:20]} · {self._replay.record.score:,} points"

    @property
    def _verdict_here(self) -> Verdict | None:
        return self._verdict if self._verdict and self._verdict.at == self._at else None

    def scene(self) -> Scene:
        replay, here = self._replay, self._verdict_here
        coming = replay.moves[self._at] if self._at < len(replay.moves) else None
        pointer = (here.better if here else None) or coming
        position, moves = replay.positions[self._at], tuple(replay.moves[: self._at])
        return Scene(position, replay.game.chosen, pointer, laid_open=True, moves=moves)

    def blocks(self, look: Look) -> tuple[Block, ...]:
        if not look.side:
            return ()
        replay, rows = self._replay, (look.side.rows - 3) // 2  # a name may take two
        first = max(0, min(self._at - rows // 2, len(replay.moves) - rows))
        lines = (
            PanelLine(
                replay.game.narrator.name(replay.positions[at], move),
                tone="accent" if at == self._at else "plain" if at < self._at else "muted",
                lead=str(at + 1),
            )
            for at, move in enumerate(replay.moves[first : first + rows], first)
        )
        return (Block(f"{unit_of(replay.game)}s", tuple(lines)),)

    def notes(self) -> tuple[Note, ...]:
        replay, position = self._replay, self._replay.positions[self._at]
        if here := self._verdict_here:
            now = Note(f"{here.remark} O plays on from here.", "heading")
        elif self._at == len(replay.moves):
            now = Note(f"The end: {position.score:,} points.")
        else:
            now = Note(f"Next: {replay.game.narrator.name(position, replay.moves[self._at])}.")
        summary = [Note(self._verdict.summary, "band")] if self._verdict else []
        return (*summary, self.note or now)

    @on(*STEPS)
    def _step(self, key: KeyPress) -> None:
        self.scroll(STEPS[key.key])

    def scroll(self, by: int) -> None:
        self._at = max(0, min(len(self._replay.moves), self._at + by))

    @on("w")
    def _review(self, key: KeyPress) -> None:
        if not self._replay.review:
            raise Refusal(f"{self._replay.game.title} has no review.")
        self.close("review")

    @on("c")
    def _share(self, key: KeyPress) -> None:
        if not self._replay.share:
            raise Refusal("Only your own games can be shared.")
        self.close("share")

    @on("p")
    def _practise(self, key: KeyPress) -> None:
        self.close(0)

    @on("o")
    def _play_on(self, key: KeyPress) -> None:
        self.close(self._replay.playing_on(self._at))
