"""A seat at a table: one game in play, with every move on its way to the database."""

import asyncio
from datetime import date
from typing import Self

from carddoor.club import daily, progress, records, tables
from carddoor.club.books import Books
from carddoor.club.nodes import Presence
from carddoor.club.progress import Progress
from carddoor.club.tables import HeldElsewhere, NotHeld, Order, Sitter, Table
from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.games.rules import AnyGame, AnyPlay, Ending, Move
from carddoor.store.moves import Save
from carddoor.store.tables import Mode
from carddoor.visit.lessons import Lesson, Step
from carddoor.visit.visit import Visit

HANDOVER = 1.5  # seconds that another node is given to save the game and let go
HANDOVER_POLL = 0.1

_DOING = {
    Mode.SCORED: "Playing {}",
    Mode.DAILY: "Playing the {} daily deal",
    Mode.PRACTICE: "Practising {}",
}


class Seat:
    """Take one with `take`, and hold it in an `async with` block, which keeps the game."""

    def __init__(
        self, visit: Visit, table: Table, own: Progress | None, lesson: Lesson | None
    ) -> None:
        self._visit, self._lesson = visit, lesson
        self.table, self.play = table, table.play
        self.progress = own  # in a scored game
        self._at_first = own
        self._counted: int | None = table.play.position.score  # of this game, within `progress`
        self.ending: Ending | None = None
        self.lost: str | None = None  # why the game has left this table

    @classmethod
    async def take(
        cls,
        visit: Visit,
        game: AnyGame,
        mode: Mode,
        *,
        makeup_day: date | None = None,
        cards: Deal | None = None,
        lesson: Lesson | None = None,
    ) -> Self:
        """Resume the open game or else deal; but practise `cards` or a lesson, if given.

        Raises Refusal, and NoGamesLeft in particular.
        """
        chosen = lesson.deal if lesson else cards
        deal = chosen or await _fresh_deal(visit, game, mode)
        order = Order(game, mode, deal, makeup_day, replace=chosen is not None)
        loop = asyncio.get_running_loop()
        deadline = loop.time() + HANDOVER
        while True:
            await visit.desk.flush_for(visit.account_id)  # the moves to resume from
            table, own = await visit.desk.write(_sit, visit.sitter, order, loop.time() > deadline)
            if isinstance(table, Table):
                return cls(visit, table, own, lesson)
            visit.house.poll_now.set()
            await asyncio.sleep(HANDOVER_POLL)

    async def __aenter__(self) -> Self:
        self._outer = self._visit.presence
        self._visit.seat = self
        self._visit.be(Presence(_DOING[self.table.mode].format(self.game.title), self.table.id))
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._visit.seat = None
        self._visit.be(self._outer)
        if self.in_play:
            self._save(release=True)
            await self._visit.desk.flush_briefly()

    @property
    def game(self) -> AnyGame:
        return self.play.game

    @property
    def is_practice(self) -> bool:
        return self.table.mode is Mode.PRACTICE

    @property
    def in_play(self) -> bool:
        return not (self.ending or self.lost)

    @property
    def gained(self) -> int:
        """Points made since `progress` was read, which the player's totals on show should add."""
        return 0 if self._counted is None else self.play.position.score - self._counted

    @property
    def free_games_earned(self) -> int:
        """Once it has ended. The day's cap may have withheld some, and midnight brought others."""
        if not (self._at_first and self.progress):
            return 0
        was, now = self._at_first.allowance, self.progress.allowance
        more = now.balance - was.balance if was.day == now.day else 0
        return max(0, min(self.play.position.free_games, more))

    @property
    def step(self) -> Step | None:
        """What a guided hand has to say at this point."""
        return self._lesson.step(len(self.play.moves)) if self._lesson else None

    def consider(self, move: Move) -> AnyPlay:
        """Where the move leads. Then `finish` if that has an ending, and otherwise `accept`."""
        if not self.in_play:
            raise Refusal(self.lost or f"This {self.game.unit} is over.")
        if (step := self.step) and step.move not in (None, move):
            raise Refusal(f"Not yet. {step.advice}")
        return self.play.after(move)

    def accept(self, play: AnyPlay) -> None:
        self.play = play
        self._save()

    async def finish(self, play: AnyPlay | None = None) -> None:
        """End with the last move, or with none to resign. Committed before it can be shown."""
        play = play or self.play
        ending, visit = play.ending or Ending.RESIGNED, self._visit
        try:
            own = await visit.desk.write(tables.finish, visit.sitter, self.table, play, ending)
        except NotHeld as refusal:
            self.lost = self.lost or str(refusal)
        else:
            self.play, self.ending, self.lost = play, ending, None
            self.progress, self._counted = own, None

    def undo(self) -> None:
        self._only_in_practice("Undo is")
        if not self.play.moves:
            raise Refusal("There is nothing to undo.")
        self.accept(self.play.rewound(len(self.play.moves) - 1))

    async def hint(self) -> Move:
        self._only_in_practice("Hints are")
        if (step := self.step) and step.move:
            return step.move
        return await self._visit.house.thinker.think(self.game.hint, self.play.position)

    def _only_in_practice(self, what: str) -> None:
        if not self.is_practice:
            raise Refusal(f"{what} only for practice.")
        if not self.in_play:
            raise Refusal(f"This {self.game.unit} is over.")

    def give_up(self, game_id: int | None, to: str) -> None:
        """Another node wants this game."""
        if game_id == self.table.id and self.in_play:
            self._save(release=True)
            self.lost = f"This {self.game.unit} has moved to {to}."
            self._visit.on_change()

    async def refresh(self) -> None:
        """The sysop has changed something, or the day has turned."""
        if self.progress and (account_id := self._visit.account_id):
            ending = self.ending
            figures = await self._visit.desk.read(_figures, account_id, self.table)
            if ending == self.ending:  # or `finish` has since brought newer ones
                self.progress, self._counted = figures

    def _save(self, release: bool = False) -> None:
        visit = self._visit
        save = Save(self.table.id, visit.call_id, self.play, release, account_id=visit.account_id)
        visit.desk.save(save)


async def _fresh_deal(visit: Visit, game: AnyGame, mode: Mode) -> Deal:
    if mode is Mode.DAILY and (todays := await visit.desk.read(daily.todays_deal, game.key)):
        return todays
    wanted = mode is Mode.DAILY or (mode is Mode.PRACTICE and visit.preferences.winnable_practice)
    while True:
        deal = visit.house.club.shuffle()
        if not (wanted and game.winnable):
            return deal
        if await visit.house.thinker.think(game.winnable, game.start(deal)):
            return deal


def _sit(
    books: Books, sitter: Sitter, order: Order, insist: bool
) -> tuple[Table | HeldElsewhere, Progress | None]:
    table = tables.sit(books, sitter, order, insist)
    if isinstance(table, Table) and sitter.player and order.mode is Mode.SCORED:
        return table, progress.of_player(books, sitter.player.id, order.game.key, table.day)
    return table, None


def _figures(books: Books, account_id: int, table: Table) -> tuple[Progress, int | None]:
    record = records.get(books, table.id)
    own = progress.of_player(books, account_id, record.game, table.day)
    # With no game this season, the one on the table belongs to a season that has ended.
    return own, record.score if own.played and not record.voided else None
