"""Tells a player who is practising that the game can no longer be won. No key waits for it."""

import asyncio
from contextlib import suppress

from carddoor.app.session import Session
from carddoor.app.solver_pool import Asker, Urgency
from carddoor.errors import Refusal
from carddoor.games.rules import AnyPlay, Move

WARNING = "This {} can no longer be won. U undoes a move."


class Lookout:
    """This asks the solver one question at a time, so a quick player's moves are passed over."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._unchecked: AnyPlay | None = None
        self._lost_after: tuple[Move, ...] | None = None
        self._task: asyncio.Task[None] | None = None

    def warning(self, play: AnyPlay) -> str:
        lost = self._lost_after
        is_lost = lost is not None and play.moves[: len(lost)] == lost
        return WARNING.format(play.game.unit) if is_lost else ""

    def follow(self, play: AnyPlay) -> None:
        self._unchecked = None if self.warning(play) else play
        if play.game.is_lost and (not self._task or self._task.done()):
            self._task = asyncio.create_task(self._check())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _check(self) -> None:
        session = self._session
        asker = Asker.calling_from(session.caller.origin, Urgency.UNASKED)
        while (play := self._unchecked) and (is_lost := play.game.is_lost):
            self._unchecked = None
            with suppress(Refusal):  # a solver died, and the next move asks again
                if await session.services.solvers.run(asker, is_lost, play.position):
                    self._lost_after = play.moves
                    session.on_change()
