"""Every way in, at every kind of game at once, through kills, a held lock and a lost database."""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack, asynccontextmanager
from importlib import import_module
from itertools import count
from random import uniform

import psutil
import pytest
from sqlalchemy import select

from carddoor.domain.clock import Clock
from carddoor.features.matches import rooms
from carddoor.features.matches.contests import fixtures, making
from carddoor.features.matches.contests.contest import Contest
from carddoor.features.matches.duels import offers, ratings
from carddoor.features.matches.match import Match
from carddoor.features.matches.races import rules as races
from carddoor.features.tables.table import SharedTable
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import StoredGame
from tests.soak.regulars import AtTable, Solitary
from tests.soak.ways import LISTENING, WAYS, Line, member_board, serving, within
from tests.support import duels, players
from tests.support.board import Board
from tests.support.tables import Club
from tests.support.terminals import ENTER

pytestmark = pytest.mark.soak

KILLS, CONTEST_DEALS = 2, 3
LOCKED_FOR, LOST_FOR = 20, 10  # seconds. A deal is refused after 15


def listed(things):
    return "\n".join(map(str, things))


class Evening:
    """One caller by each way at each of: solitaire, a duel, a race, a contest, a shared table."""

    def __init__(self, server):
        self.board, self.calm = server.board, asyncio.Event()
        self.calm.set()
        self.oldest_lost, member, numbers = 0.0, member_board(server.board), count(1)
        alone, duelling, racing, entered, seated = (
            [Line(server, way, next(numbers), member) for way in WAYS] for _ in range(5)
        )
        self.duel_ids = [self._duel(*pair) for pair in zip(duelling[:3], duelling[3:], strict=True)]
        opener = self.board.call(racing[0].player.handle)
        self.race = self.board.write(races.open_race, opener, "tripeaks")
        self.board.write(rooms.leave, self.race.id, opener.call_id, None)
        self.contest_id = self.board.write(
            making.add, "Open", "tripeaks", CONTEST_DEALS, is_public=False
        ).id
        contest_code = self.board.read(fixtures.get, self.contest_id).code
        self.racers = self._solitary(racing, "e", self.race.code + ENTER)
        self.entrants = self._solitary(entered, "e", contest_code + ENTER)
        self.solitary = [*self._solitary(alone, "t"), *self._solitary(duelling, "u", "1")]
        self.solitary += [*self.racers, *self.entrants]
        self.at_tables = [*self._table("hearts", seated[:4]), *self._table("cribbage", seated[4:])]
        self.everybody = [*self.solitary, *self.at_tables]
        self.board.kill_processes()  # The calls that set all this up are gone.

    def _solitary(self, lines, *route):
        return [Solitary(line, route, self.calm) for line in lines]

    def _duel(self, *lines):
        terms = offers.Terms(TRIPEAKS, [self.board.deck() for _ in range(3)], True, duels.AT_ONCE)
        for line, other in (lines, lines[::-1]):
            holder = self.board.call(line.player.handle)
            duel = self.board.write(offers.seek, holder, terms, other.player.id)
        return duel.id

    def _table(self, game, lines):
        table = Club(self.board, *(line.player.handle for line in lines), game=game).table
        route = "e", table.code + ENTER
        return [AtTable(line, route, self.calm, table_id=table.id) for line in lines]

    @asynccontextmanager
    async def playing(self, server):
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(each.play(server)) for each in self.everybody]
                yield
                for task in tasks:
                    task.cancel()
        finally:
            await asyncio.gather(*(each.line.hang_up() for each in self.everybody))

    async def start_the_race(self):
        def race():
            return self.board.read(races.Race.get, self.race.id)

        assert await within(120, lambda: len(race().present) == len(WAYS)), listed(self.racers)
        host = race().seats[race().host].account_id
        next(each.line for each in self.racers if each.line.player.id == host).press(ENTER)

    async def all_move(self):
        """Waits until everybody who has a game to play has made two more moves in it."""
        for each in self.everybody:
            each.is_resting = False
        wanted = {each: each.moves + 2 for each in self.everybody}

        def late():
            return [
                each for each, moves in wanted.items() if each.moves < moves and not each.is_resting
            ]

        assert await within(120, lambda: not late()), listed(late())
        await asyncio.sleep(uniform(0, 1))

    @asynccontextmanager
    async def fault(self):
        self.calm.clear()
        yield
        await asyncio.sleep(3)
        self.calm.set()

    def kill_everything(self, server):
        """Returns when it was done."""
        parent = psutil.Process(server.process.pid)
        doors = [each.line.terminal for each in self.everybody if each.line.way == "door"]
        for process in (parent, *parent.children(), *(door.process for door in doors if door)):
            process.kill()
        return time.monotonic()

    def settle(self, killed_at=None):
        for each in self.solitary:
            for record in self.board.read(each.games):
                self.oldest_lost = max(self.oldest_lost, each.settle(record, killed_at))

    def unfinished(self, tx):
        """Lists what has yet to reach a result."""
        waiting = [f"duel {each}" for each in self.duel_ids if Match.get(tx, each).is_open]
        if not any(map(races.has_raced, races.Race.get(tx, self.race.id).seats)):
            waiting.append("the race")
        waiting += [
            each
            for each in self.entrants
            if sum(game.finished for game in each.games(tx)) < CONTEST_DEALS
        ]
        return waiting + [
            each for each in self.at_tables if len(SharedTable.get(tx, each.table_id).hands) < 2
        ]

    def audit(self, tx):
        """Each deal of a match was played once by each seat, and each result counted once."""
        place = StoredGame.match_id, StoredGame.match_seat, StoredGame.match_deal
        dealt = Counter(map(tuple, tx.rows(select(*place).where(StoredGame.match_id > 0))))
        assert set(dealt.values()) == {1}
        for duel in (Match.get(tx, each) for each in self.duel_ids):
            assert duel.state == "finished"
            for seat in duel.seats:
                assert all(turn.game_id for turn in seat.turns)
                assert ratings.of_player(tx, seat.account_id, "tripeaks").played == 1
        contest = Contest.get(tx, self.contest_id)
        for each in self.entrants:
            seat = contest.seats[contest.seat_of(each.line.player.id)]
            assert [turn.score for turn in seat.turns] == [game.score for game in each.games(tx)]
        for each in self.at_tables:
            hands = SharedTable.get(tx, each.table_id).hands
            assert [(at, ply, hands[at].moves[ply]) for at, ply, _ in each.made] == each.made


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def database(request, monkeypatch):
    """The cluster that boards are put on, if there is one."""
    with ExitStack() as stack:
        cluster = None
        if request.param == "PostgreSQL":
            cluster = stack.enter_context(import_module("tests.support.postgres").running())
        monkeypatch.setattr(Board, "cluster", cluster)
        yield cluster


async def test_nothing_that_was_shown_is_lost_and_nothing_counts_twice(database, make_board):
    board, evening = make_board(players.MANY_GAMES + LISTENING, Clock()), None
    for _ in range(KILLS):
        async with serving(board) as server:
            is_first, evening = not evening, evening or Evening(server)
            async with evening.playing(server):
                if is_first:
                    await evening.start_the_race()
                await evening.all_move()
                killed_at = evening.kill_everything(server)
        evening.settle(killed_at)

    async with serving(board, "--workers=2") as server, evening.playing(server):
        await evening.all_move()
        async with evening.fault():
            with players.write_lock(board):
                await asyncio.sleep(LOCKED_FOR)
        await evening.all_move()
        if database:
            async with evening.fault():
                await asyncio.to_thread(database.stop, "immediate")
                await asyncio.sleep(LOST_FOR)
                await asyncio.to_thread(database.start)
            await evening.all_move()
        for each in evening.everybody:
            each.pace = 0.05
        for _ in range(300):
            if not (unfinished := board.read(evening.unfinished)):
                break
            await asyncio.sleep(1)
        assert not unfinished, listed(unfinished)

    evening.settle()
    board.read(evening.audit)
    games = players.assert_sound(board)
    assert players.who(server) == []
    door_log = board.places.door_log
    assert "Traceback" not in (door_log.read_text() if door_log.exists() else "")
    print(
        f"\n{len(evening.everybody)} callers made {sum(each.moves for each in evening.everybody):,}"
        f" moves in {games} games, and called again"
        f" {sum(each.calls_again for each in evening.everybody)} times without a kill."
        f" The oldest move that a kill lost was {evening.oldest_lost * 1000:.0f} ms old."
    )
    assert evening.oldest_lost <= 0.25
