"""Players who go on through any fault, and who note each move that they were shown."""

import asyncio
import re
import time
from collections import defaultdict
from random import Random

from carddoor.domain.play import records
from carddoor.errors import Refusal
from carddoor.features.tables import moving
from carddoor.features.tables.table import SharedTable
from carddoor.sdk import Party, cards_of, name
from tests.soak.ways import within
from tests.support.keyboard import keys_for_move
from tests.support.tables import keys_to_choose
from tests.support.terminals import ENTER

PATIENCE = 10  # seconds without an answer, and without a fault to explain it, before calling again


class Regular:
    """`route` is the keys from the menu to their game. `calm` is set while there is no fault."""

    pace = 0.5  # seconds between moves

    def __init__(self, line, route, calm):
        self.line, self.route, self._calm = line, route, calm
        self.moves = self.calls_again = 0
        self.is_resting = False  # in their room, with no game to play just now

    def __repr__(self):
        shown = self.line.shown if self.line.terminal else "nothing"
        shown = " ".join(re.findall(r"[!-~]+", shown))[-600:]
        return f"{self.line.player.handle} at {self.route}, after {self.moves} moves, saw: {shown}"

    async def play(self, server):
        """Goes on until it is cancelled."""
        self._board = server.board
        while True:
            await self._calm.wait()
            self.is_resting = False
            await self.line.dial(server)
            await self.line.reach_the_menu()
            for keys in self.route:
                self.line.press(keys)
                await asyncio.sleep(0.3)
            while await self._step():
                await asyncio.sleep(self.pace)
            self.calls_again += 1

    @property
    def _is_outside(self):
        """A fault may have stopped them on their way, or sent them back."""
        shown = self.line.shown
        return self.line.is_at_menu or re.search("JOIN BY CODE|Code:$|Goodbye,", shown)

    async def _read(self, function, *arguments):
        while True:
            try:
                return self._board.read(function, *arguments)
            except Refusal:  # The database is away, or has just come back.
                await asyncio.sleep(0.5)

    async def _sees(self, condition):
        if not await within(PATIENCE, condition) and not self._calm.is_set():
            await self._calm.wait()
        return await within(PATIENCE, condition)


class Solitary(Regular):
    """Plays TriPeaks for points, or in a duel, a race or a contest."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._random = Random(self.line.player.handle)
        self._shown = defaultdict(list)  # by game: each move, and when it was seen to be made
        self._unanswered = {}  # by game: a move that was sent, and may or may not have counted

    def games(self, tx):
        return list(records.search(tx, account_id=self.line.player.id))

    def settle(self, record, killed_at=None):
        """Fails unless the stored moves are those shown. Gives the age of any that a kill lost."""
        shown, stored = self._shown[record.id], record.moves.split()
        sent = [move for move, _ in shown] + self._unanswered.pop(record.id, [])
        assert stored == sent[: len(stored)], f"game {record.id} has a wrong move: {sent} {self}"
        lost = shown[len(stored) :]
        assert killed_at or not lost, f"game {record.id} lost {lost}: {self}"
        shown[:] = [(move, 0) for move in stored]
        return killed_at - lost[0][1] if lost else 0

    async def _step(self):
        """Plays the open game to its end, or asks for another. Says whether the line is of use."""
        if not (games := [each for each in await self._read(self.games) if not each.finished]):
            if not await self._sees(lambda: not self._is_outside):
                return False
            self.is_resting = any(await self._read(self.games))
            self.line.press("n")
            await asyncio.sleep(0.5)
            return True
        self.is_resting = False
        [record] = games
        await self._calm.wait()
        await asyncio.sleep(0.3)  # for the last batch of the call before
        record = await self._read(records.get, record.id)
        self.settle(record)
        play = record.replayed()
        for _ in range(PATIENCE):
            if await within(1, lambda: self._is_at(play.position)):
                break
            self.line.press("n")  # which leads from a contest's standings back to its deal
        if not await self._sees(lambda: self._is_at(play.position)):
            return False
        while not play.ending:
            move = str(self._random.choice(play.position.playable or ["d"]))
            self._unanswered[record.id] = [move]
            card = "" if move == "d" else play.deal[int(move)]
            self.line.press(card if self.line.is_text else keys_for_move(play, move))
            play = play.after(move)
            if not await self._sees(lambda play=play: self._has_made(play)):
                return False
            self._shown[record.id].append((*self._unanswered.pop(record.id), time.monotonic()))
            self.moves += 1
            await asyncio.sleep(self.pace)
        return True

    def _is_at(self, position):
        if self.line.is_text:
            return self.line.shown.endswith("Move:")
        counts = f"Cards left {position.cards_left} ", f" {position.stock_left} left"
        return counts[0] in self.line.shown and (
            counts[1] in self.line.shown or not position.stock_left
        )

    def _has_made(self, play):
        if self.line.is_text:
            return f"the {name(play.position.top)}" in self.line.shown
        if play.ending:
            return "N " in self.line.shown
        return self._is_at(play.position)


class AtTable(Regular):
    """Plays Hearts or Cribbage. A move there is stored before it is shown."""

    def __init__(self, *arguments, table_id):
        super().__init__(*arguments)
        self.table_id, self.made = table_id, []  # each as its hand, its place there, and itself

    async def _step(self):
        table = await self._read(SharedTable.get, self.table_id)
        seat, hand = table.seat_of(self.line.player.id), table.hands[-1]
        if seat not in table.awaited:
            return not table.is_open or await self._sees(lambda: not self._is_outside)
        request = table.spec.narrator.request(hand.position.seen_by(seat), Party(table.names, seat))
        if not await self._sees(lambda: self._is_asked(request)):
            return False
        move = moving.quick_move(table, seat)
        self.line.press(
            " ".join(cards_of(move))
            if self.line.is_text
            else keys_to_choose(hand.position, seat, move) + ENTER
        )
        before, deadline = len(hand.plies_of(seat)), time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            await asyncio.sleep(0.1)
            table = await self._read(SharedTable.get, self.table_id)
            after = table.hands[hand.number]
            if plies := after.plies_of(seat)[before:]:
                if seat in table.active:  # or the house may have moved in their place
                    assert after.moves[plies[0]] == f"{seat}:{move}", self
                    self.made.append((hand.number, plies[0], f"{seat}:{move}"))
                    self.moves += 1
                return True
        return False

    def _is_asked(self, request):
        if self.line.is_text:
            return "You hold" in self.line.shown
        if request not in self.line.shown:
            self.line.press("1")  # which only hurries the table
        return request in self.line.shown
