"""Stepping through a finished game, and the solver's word on it."""

from itertools import accumulate
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from carddoor.domain.play import records
from carddoor.domain.play.records import Record
from carddoor.errors import Refusal
from carddoor.games.cards import Deal, parse_deal
from carddoor.games.catalog import GAMES, TRIPEAKS
from carddoor.games.review import Review, review
from carddoor.games.rules import Move
from carddoor.sdk import AnySpec
from carddoor.sdk.view import Scene
from carddoor.sdk.widgets import BACK, Hint, Note
from carddoor.terminal.screen import on
from carddoor.ui.screen.onlooker import Onlooker
from carddoor.ui.screen.page import Room

_FAR = 10_000
_STEPS = {
    Keys.Left: -1,
    Keys.Right: 1,
    Keys.Up: -10,
    Keys.Down: 10,
    Keys.Home: -_FAR,
    Keys.End: _FAR,
}


class Retry(NamedTuple):
    """A deal that the player wants to practise. It is passed back to whoever can seat them."""

    game: AnySpec
    deal: Deal


async def replay(room: Room, game_id: int, *, review: bool = False) -> Retry | None:
    screen = _Replay(room, await room.session.db.read(records.for_replay, game_id))
    if review and screen.can_review:
        try:
            await screen.ask_the_solver()
        except Refusal as refusal:
            screen.refuse(str(refusal))
    return await room.show(screen)


class _Replay(Onlooker[Retry | None]):
    def __init__(self, room: Room, record: Record) -> None:
        super().__init__(room)
        self._record, self._game = record, GAMES[record.game]
        self._view = self.view = GAMES[record.game].view
        self._deal, self._moves = parse_deal(record.cards), record.moves.split()
        start = self._game.start(self._deal)
        self._positions = list(
            accumulate(self._moves, lambda at, move: at.after(move), initial=start)
        )
        self._at = 0
        self._review: Review | None = None
        self.can_review = self._game is TRIPEAKS
        solver = [Hint("W", "review")] if self.can_review else []
        self.hints = (
            Hint("←→", "step"),
            Hint("↑↓", "ten moves", brief="by ten"),
            *solver,
            Hint("P", "practise it"),
            BACK,
        )

    def subtitle(self) -> str:
        return f"Move {self._at} of {len(self._moves)}"

    def whereabouts(self) -> str:
        return f"{self._record.user[:20]} · {self._record.score:,} points"

    @property
    def _better(self) -> Move | None:
        slip = self._review and self._review.slip
        return slip.better if slip and slip.index == self._at else None

    def scene(self) -> Scene:
        coming = self._moves[self._at] if self._at < len(self._moves) else None
        return Scene(self._positions[self._at], self._game.chosen, self._better or coming)

    def notes(self) -> tuple[Note, ...]:
        position = self._positions[self._at]
        if self._at == len(self._moves):
            now = Note(f"The end: {position.score:,} points.")
        else:
            made = self._game.narrator.name(position, self._moves[self._at])
            now = Note(f"Next: {made}.")
            if better := self._better:
                instead = self._game.narrator.name(position, better)
                words = f"The win was lost at move {self._at + 1}: {made}. Better: {instead}."
                now = Note(words, "heading")
        return (*self._verdict(), self.note or now)

    def _verdict(self) -> tuple[Note, ...]:
        if self._review is None:
            return ()
        best, winnable, slip = self._review
        if not winnable:
            words = f"This deal could not be won. Its best was {best:,}."
        elif slip:
            words = f"This deal could be won for {best:,}, until move {slip.index + 1}."
        elif self._record.score == best:
            words = f"{best:,} is the best that this deal allowed."
        else:
            words = f"This game could still have been won, for {best:,}."
        return (Note(words, "band"),)

    async def ask_the_solver(self) -> None:
        if self._review is None:
            self._review = await self.session.services.solvers.run(review, self._deal, self._moves)
        self._at = self._review.slip.index if self._review.slip else len(self._moves)

    @on(*_STEPS, " ", "enter")
    def _step(self, key: KeyPress) -> None:
        step = _STEPS.get(key.key, 1) if isinstance(key.key, Keys) else 1
        self._at = max(0, min(len(self._moves), self._at + step))

    @on("w")
    async def _why(self, key: KeyPress) -> None:
        if self.can_review:
            await self.ask_the_solver()

    @on("p")
    def _practise(self, key: KeyPress) -> None:
        self.close(Retry(self._game, self._deal))

    @on("escape", "x", "q")
    def _back(self, key: KeyPress) -> None:
        self.close(None)
