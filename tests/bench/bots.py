"""Bots that play scored games. They read each deal from the database and run the rules too."""

import asyncio
import re
from contextlib import asynccontextmanager, closing
from importlib import import_module
from itertools import cycle
from random import Random
from time import perf_counter

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import parse_deal
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.sqlite.connecting import connect
from carddoor.terminal.profile import FULL
from tests.bench.callers import PATIENCE, WHOLE_SCREEN, Caller, in_turn
from tests.support.keyboard import keys_for, keys_for_move
from tests.support.terminals import eventually

# The server also writes unprompted, so each key waits for what only that key can cause, judged
# by the rows that a write goes to. News stays in the two rows above the keys, and an effect's
# frames come bracketed as one update each.
EFFECT = re.compile(rb"\x1b\[\?2026h.*?\x1b\[\?2026l", re.DOTALL)
# A badge's banner can make a finished table lay itself out afresh, title and verdict and all.
TITLE_CHANGED = re.compile(rb"\A(?!.*\d points).*\x1b\[1;\d+H", re.DOTALL)
WALL_LINE = re.compile(rb"([a-z])\1{11}")
VERDICT = re.compile(rb"\d points")

PLAYED = (TRIPEAKS, BACKHOUSE)

_GAMES = "FROM game JOIN account ON account.id = account_id WHERE handle_key"


def table_changed(size):
    rows = b"|".join(b"%d" % row for row in range(1, size.rows - 2))
    return re.compile(rb"\x1b\[(%s);\d+H" % rows)


class Bot(Caller):
    _dealt, _ended = TITLE_CHANGED, VERDICT

    def __init__(self, handle, key, game, database, size=FULL):
        super().__init__(handle, key, WHOLE_SCREEN)
        self.size, self._table_changed = size, table_changed(size)
        self.game, self.command = game, game.key
        self._database, self._random = database, Random(handle)
        self.plays = {}  # every game it has been dealt, by id
        self.play = None
        self._keys = ""  # of a move that takes several: marking a card is a key like any other
        self.start_counting()

    async def arrive(self, server, cipher):
        await self.connect(server.port, cipher)

    def start_counting(self, hears_wall=False):
        self.move_bytes, self.deals, self.unprompted_writes, self.false_answers = [], 0, 0, []
        self.effect_bytes = 0
        self.lines_seen = {} if hears_wall else None  # when, by the line's number

    async def pick_up_the_deal(self):
        """A deal is committed before it is shown, but a duel's comes only after its count."""
        query = f"SELECT game.id, cards {_GAMES} = '{self.handle}' AND ended_at IS NULL"
        while not (
            new := [row for row in self._database.execute(query) if row[0] not in self.plays]
        ):
            await asyncio.sleep(0.1)
        [(self._game_id, cards)] = new
        self._reach(self.game.play(parse_deal(cards)))

    def _reach(self, play):
        self.play = self.plays[self._game_id] = play

    def _choose(self, position):
        if self.game is not TRIPEAKS:
            return self.game.hint(position)
        playable = position.playable  # its hint is the solver, which is too slow for a crowd
        return str(self._random.choice(playable)) if playable else "d"

    def skip_ahead(self):
        """Type a random share of the game at once, so that games do not all end together."""
        whole = self.play
        while not whole.ending:
            whole = whole.after(self._choose(whole.position))
        self._reach(whole.rewound(self._random.randrange(len(whole.moves))))
        self.channel.write(keys_for(self.game, self.play.deal, self.play.moves).encode())

    async def press(self):
        if self.play.ending:
            arrived, _ = await self.send("n", self._dealt)
            await self.pick_up_the_deal()
            self.deals += 1
            return arrived
        if not self._keys:
            move = self._choose(self.play.position)
            self._keys, self._after = keys_for_move(self.play, move), self.play.after(move)
            self._bytes = 0
        key, self._keys = self._keys[0], self._keys[1:]
        if not self._keys:
            self._reach(self._after)
        arrived, size = await self.send(
            key, self._ended if self.play.ending else self._table_changed
        )
        self._bytes += size
        if not self._keys:
            self.move_bytes.append(self._bytes)
        return arrived

    def data_received(self, data, datatype):
        rest = EFFECT.sub(b"", data)
        self.effect_bytes += len(data) - len(rest)
        if self.lines_seen is not None and (line := WALL_LINE.search(rest)):
            self.lines_seen.setdefault(line[1][0] - ord("a"), perf_counter())
        if rest:
            super().data_received(rest, datatype)

    def unprompted(self, data):
        """Between keys, nothing should come that the next key could have been satisfied by."""
        self.unprompted_writes += 1
        if self.play and not self._is_waiting:
            answer = self._dealt if self.play.ending else self._table_changed
            if answer.search(data):
                self.false_answers.append(data)


class DuelBot(Bot):
    """It duels whoever comes next. The clock changes the first row, and the opponent the notes."""

    _dealt = _ended = re.compile(rb"\x1b\[([2-9]|1\d|20);\d+H")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.command, self._table_changed = f"duel {self.game.key}", self._dealt


def _connect(board):
    if not board.url:
        return connect(board.places.database, read_only=True)
    return import_module("psycopg").connect(board.url, autocommit=True)


@asynccontextmanager
async def at_the_tables(server, players, cipher, size=FULL, kind=Bot):
    """Bots part of the way through their games, half at each table.

    Afterwards the database must hold exactly the games that they think they played.
    """
    with closing(_connect(server.board)) as database:
        seats = zip(players.items(), cycle(PLAYED))
        bots = [kind(handle, key, game, database, size) for (handle, key), game in seats]

        async def begin(bot):
            async with asyncio.timeout(PATIENCE):
                await bot.pick_up_the_deal()
            bot.skip_ahead()
            await asyncio.sleep(0.1)  # or a thousand would all type at once

        await in_turn(lambda bot: bot.arrive(server, cipher), bots)
        await in_turn(begin, bots)
        await _all_saved(bots, database)
        yield bots
        await _all_saved(bots, database)
        await in_turn(kind.hang_up, bots)


async def _all_saved(bots, database):
    played = {
        (game_id, " ".join(play.moves), play.position.score, play.ending and play.ending.value)
        for bot in bots
        for game_id, play in bot.plays.items()
    }

    def differences():
        stored = f"SELECT game.id, moves, score, ending {_GAMES} LIKE 'bot%'"
        return played ^ set(database.execute(stored))

    await eventually(lambda: not differences(), lambda: f"Out of step: {list(differences())[:6]}")
