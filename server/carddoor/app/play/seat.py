"""A seat holds one game in play, and sends every move on its way to the database."""

import asyncio
from dataclasses import replace
from datetime import date
from typing import Self

from carddoor.app.play import history, practice_options, solving
from carddoor.app.play.lookout import Lookout
from carddoor.app.play.occasion import Occasion, of_mode
from carddoor.app.session import Session
from carddoor.domain.play import records, seating, watching
from carddoor.domain.play.seating import (
    DealRequest,
    HeldElsewhere,
    Holder,
    NeedsCards,
    NotHeld,
    Table,
)
from carddoor.domain.presence.nodes import Presence, WatchingChanged
from carddoor.domain.scores import progress
from carddoor.domain.scores.progress import Progress
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.games.cards import Deal
from carddoor.games.rules import MOVE_LIMIT, AnyPlay, Ending, Move
from carddoor.sdk import AnySpec
from carddoor.sdk.lessons import Lesson, Step
from carddoor.store.moves import Save
from carddoor.store.schema import Mode

HANDOVER = 1.2  # leases that another node is given to save the game and let go
HANDOVER_POLL = 0.1  # seconds


class Unsure(Refusal):
    """The lease has lapsed, perhaps in the instant since it was last looked at."""


class Seat:
    """Take one with `take`, and hold it in an `async with` block, which keeps the game."""

    def __init__(
        self,
        session: Session,
        table: Table,
        occasion: Occasion,
        own: Progress | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        self.occasion, self._one_ending = occasion, asyncio.Lock()
        self.session, self._lesson, self._lease = session, lesson, session.services.lease
        self.table, self.play, self.game = table, table.play, table.play.game
        self.is_practice = table.mode is Mode.PRACTICE
        self.progress = own  # in a scored game
        self._at_first = own
        self._counted: int | None = table.play.position.score  # of this game, within `progress`
        self.ending: Ending | None = None
        self.lost: str | None = None  # why the game has left this table
        self._history = history.History()
        self._lookout = Lookout(session)

    @classmethod
    async def take(
        cls,
        session: Session,
        game: AnySpec,
        mode: Mode | Occasion,
        *,
        makeup_day: date | None = None,
        cards: Deal | None = None,
        lesson: Lesson | None = None,
        start: AnyPlay | None = None,
        game_id: int | None = None,
    ) -> Self:
        """Resume the open game or else deal; but practise `cards`, a lesson or from `start`.

        Raises Refusal, and NoGamesLeft in particular.
        """
        occasion = of_mode(mode) if isinstance(mode, Mode) else mode
        chosen = lesson.deal if lesson else start.deal if start else cards
        # A deal that must be winnable is slow to find, so is sought only when it is needed.
        is_careful = game_id or occasion.wants_winnable(session)
        deal = chosen or (None if is_careful else session.services.site.shuffle())
        order = DealRequest(
            game, occasion.mode, deal, makeup_day, replace=chosen is not None, game_id=game_id
        )
        if start:
            order = replace(order, rules=start.game, moves=start.moves)
        elif occasion.mode is Mode.PRACTICE and not chosen:
            order = replace(order, rules=practice_options.rules(session, game))
        loop, claim, due = asyncio.get_running_loop(), None, 0.0
        while True:
            await session.db.flush_for(session.account_id)  # the moves to resume from
            session.claims.clear()
            insist = claim if loop.time() > due else None
            table, own = await session.db.write_with_moves(_sit, session.holder, order, insist)
            if isinstance(table, Table):
                return cls(session, table, occasion, own, lesson)
            if isinstance(table, NeedsCards):
                [deal] = await solving.winnable_deals(session, table.rules, 1)
                order = replace(order, cards=deal)
                continue
            if table.claim != claim:
                claim, due = table.claim, loop.time() + session.services.limits.lease * HANDOVER
            order = replace(order, taking_over=table.game_id)
            await asyncio.sleep(HANDOVER_POLL)

    async def __aenter__(self) -> Self:
        self._outer = self.session.presence
        self.session.seat = self
        if not self.table.resumed:
            self.session.services.meter.count("games_dealt", self.game.key, self.table.mode.value)
        self.session.be(Presence(self.occasion.doing.format(self.game.title), self.table.id))
        if to := self.session.claims.get(self.table.id):  # since it was taken, a moment ago
            self.give_up(self.table.id, to)
        self.session.services.winnable_deals.prepare(self.game)
        if self.is_practice:
            self._lookout.follow(self.play)
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._lookout.stop()
        self.session.seat = None
        self.session.be(self._outer)
        if self.in_play:
            self._save(release=True)
            await self.session.db.flush_briefly()

    @property
    def in_play(self) -> bool:
        return not (self.ending or self.lost)

    @property
    def can_be_kept(self) -> bool:
        """A game on screen at midnight may be finished, but it expires on being left."""
        session = self.session
        return bool(session.player) and (self.is_practice or self.table.dealt_on >= session.today)

    @property
    def gained(self) -> int:
        """Gives the points made since `progress` was read, which the totals on show must add."""
        return 0 if self._counted is None else self.play.position.score - self._counted

    @property
    def free_games_earned(self) -> int:
        """Counts the free games that an ended game really added, after the day's cap on them."""
        if not (self._at_first and self.progress):
            return 0
        was, now = self._at_first.allowance, self.progress.allowance
        more = now.balance - was.balance if was.day == now.day else 0
        return max(0, min(self.play.position.free_games, more))

    @property
    def step(self) -> Step | None:
        """Gives what a guided hand has to say at this point."""
        return self._lesson.step(len(self.play.moves)) if self._lesson else None

    @property
    def warning(self) -> str:
        """Warns a player who is practising, once it is proved that the game cannot be won."""
        return self._lookout.warning(self.play) if self.in_play else ""

    @property
    def is_sure(self) -> bool:
        """Says that no other node can have taken the game, so a move may show a new card."""
        return self._lease.is_valid or self.is_practice

    async def make_sure(self) -> None:
        """Waits until the seat is sure, which it usually is. Await this before `consider`."""
        if self.in_play and not self.is_sure:
            await self._lease.renewed()

    def consider(self, move: Move) -> AnyPlay:
        """Works out where a move leads. Pass that to `finish` if it ends, or else `accept`."""
        self._check_in_play()
        if not self.is_sure:
            raise Unsure("The board was held up for a moment. Please try that again.")
        self.occasion.check()
        if (step := self.step) and step.move not in (None, move):
            raise Refusal(f"Not yet. {step.advice}")
        return self.play.after(move)

    def accept(self, play: AnyPlay) -> None:
        self._history.moved_from(self.play)
        self._go_to(play)

    def _go_to(self, play: AnyPlay) -> None:
        self.play = play
        self._save()
        self.occasion.moved(play)
        if self.is_practice:
            self._lookout.follow(play)
        if self.session.watchers:
            moved = watching.WatchedMove(self.table.id, " ".join(play.moves), play.position.score)
            self.session.services.bus.publish(moved)

    async def finish(self, play: AnyPlay | None = None, ending: Ending = Ending.RESIGNED) -> None:
        """Ends the game with its last move, or resigns with none. It commits before it shows."""
        async with self._one_ending:  # a clock and the last move may come together
            if self.ending:
                return
            play, session = play or self.play, self.session
            try:
                ending, own = await self.occasion.store_end(self, play, play.ending or ending)
            except NotHeld as refusal:
                self.lost = self.lost or str(refusal)
                return
            self.play, self.ending, self.lost = play, ending, None
            self.progress, self._counted = own, None
        session.services.meter.count(
            "games_ended", self.game.key, self.table.mode.value, ending.value
        )
        if session.watchers:
            session.services.bus.publish(WatchingChanged())

    async def lose(self, why: str) -> None:
        """Takes the game off this table, unless it has ended or its end is being stored."""
        async with self._one_ending:
            if self.in_play:
                self.lost = why
                self.session.on_change()

    @property
    def allows_undo(self) -> bool:
        return self.is_practice or self.session.settings.for_game(self.game.key).take_back

    @property
    def can_redo(self) -> bool:
        return self.is_practice and bool(self._history.undone)

    async def undo(self) -> None:
        """Takes back the player's last move. In a game that counts, they must learn nothing."""
        play = self.play
        if not self.allows_undo:
            raise Refusal("On this board, undo is only for practice.")
        self._check_in_play()
        if not play.moves:
            raise Refusal("There is nothing to undo.")
        if self.is_practice:
            self._go_to(self._history.undo(play))
            return
        before = self._history.before(play)
        if await history.shows_hidden(self.session, before, play):
            raise Refusal("Your last move showed a hidden card, so it cannot be taken back.")
        taken_back = (*play.taken_back, *play.moves[len(before.moves) :])
        if len(taken_back) > MOVE_LIMIT:
            raise Refusal(f"At most {MOVE_LIMIT:,} moves of a {self.game.unit} can be taken back.")
        await self.make_sure()
        async with self._one_ending:  # While this waited, a clock or another node may have come.
            self._check_in_play()
            self.occasion.check()
            self._go_to(replace(self._history.undo(play), taken_back=taken_back))

    def redo(self) -> None:
        self._only_in_practice("Redo is")
        self._go_to(self._history.redo(self.play))

    async def hint(self, peeking: bool = False) -> Move:
        self._only_in_practice("Hints are")
        if (step := self.step) and step.move:
            return step.move
        game, session = self.game, self.session
        if game.fair_hint and not peeking:
            return await solving.ask(session, game.fair_hint, self.play.position, game.chosen)
        return await solving.ask(session, game.hint, self.play.position)

    def _only_in_practice(self, what: str) -> None:
        if not self.is_practice:
            raise Refusal(f"{what} only for practice.")
        self._check_in_play()

    def _check_in_play(self) -> None:
        if not self.in_play:
            raise Refusal(self.lost or f"This {self.game.unit} is over.")

    def give_up(self, game_id: int | None, to: str) -> None:
        """Saves the game and takes it off this table, if it is the one that another node wants."""
        if game_id == self.table.id and self.in_play:
            # Yesterday's game could be swept up on being let go, so is left to be taken.
            self._save(release=self.is_practice or self.table.dealt_on >= self.session.today)
            self.lost = f"This {self.game.unit} has moved to {to}."
            self.session.on_change()

    async def refresh(self) -> None:
        """Reads the player's standing again, after a sysop's change or at midnight."""
        if self.progress and (account_id := self.session.account_id):
            ending = self.ending
            figures = await self.session.db.read(_figures, account_id, self.table)
            if ending == self.ending:  # or `finish` has since brought newer ones
                self.progress, self._counted = figures

    def _save(self, release: bool = False) -> None:
        session = self.session
        save = Save(
            self.table.id, session.call_id, self.play, release, account_id=session.account_id
        )
        session.db.save(save)


@concurrent
def _sit(
    tx: Transaction, holder: Holder, order: DealRequest, insist: int | None
) -> tuple[Table | HeldElsewhere | NeedsCards, Progress | None]:
    table = seating.sit(tx, holder, order, insist)
    if isinstance(table, Table) and holder.player and order.mode is Mode.SCORED:
        return table, progress.of_player(tx, holder.player.id, order.game.key, table.day)
    return table, None


def _figures(tx: Transaction, account_id: int, table: Table) -> tuple[Progress, int | None]:
    record = records.get(tx, table.id)
    own = progress.of_player(tx, account_id, record.game, table.day)
    # With no game this season, the one on the table belongs to a season that has ended.
    return own, record.score if own.played and not record.voided else None
