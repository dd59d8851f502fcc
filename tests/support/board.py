"""A real site in a scratch directory, with a clock and a shuffle that the test controls."""

import os
import subprocess
import sys
from collections import deque
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from textwrap import dedent

from carddoor.config.places import Places
from carddoor.domain.accounts import accounts
from carddoor.domain.admin import housekeeping
from carddoor.domain.clock import Clock
from carddoor.domain.play import seating
from carddoor.domain.presence import nodes, processes
from carddoor.domain.scores import results
from carddoor.domain.site import Site
from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.reports import sheets
from carddoor.store import moves as stored_moves
from carddoor.store.schema import Mode
from carddoor.store.sqlite.opening import open_database
from tests.support import deals
from tests.support.machine import quiet_zone

ONLY_THE_ORIGINALS = "[freecell]\nenabled = false\n[klondike]\nenabled = false\n"


class SetClock(Clock):
    """Stands still until it is moved."""

    def __init__(self, moment=datetime(2026, 3, 10, 12, tzinfo=UTC)):
        self.moment, self.seconds = moment, 0.0

    def now(self):
        return self.moment

    def elapsed(self):
        return self.seconds

    def set(self, text):
        """Step the wall clock to an ISO time, in UTC unless it has an offset."""
        moment = datetime.fromisoformat(text)
        self.moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)

    def advance(self, **span):
        self.moment += timedelta(**span)
        self.seconds += timedelta(**span).total_seconds()


class StackedDeck:
    """Deals what the test stacked, then seeded shuffles."""

    def __init__(self):
        self.stacked, self._random = deque(), Random(1)

    def __call__(self):
        return self.stacked.popleft() if self.stacked else shuffled(self._random)


@cache
def _new_database():
    """Migrating afresh for each test would be half of the suite's time."""
    with TemporaryDirectory() as directory:
        path = Path(directory, "new.db")
        open_database(path, create=True).close()
        return path.read_bytes()


class Board:
    cluster = None  # with --postgres, the server that new boards are put on

    def __init__(self, data_dir, settings="", clock=None):
        """`settings` is TOML. Unless it names a time zone, that is UTC, or on the real clock one
        in which no day will end during the tests."""
        data_dir.mkdir(mode=0o700, exist_ok=True)
        self.places = Places(data_dir)
        usual = quiet_zone() if type(clock) is Clock else "UTC"
        zone = "" if "timezone" in settings else f'timezone = "{usual}"\n'
        # Noted beside the board, for another process of the same test.
        noted = data_dir.with_name(f".{data_dir.name}.url")
        if self.cluster and not (noted.exists() or self.places.database.exists()):
            noted.write_text(self.cluster.lend_board())
        self.url = noted.read_text() if noted.exists() else ""
        if self.url:
            settings += f'\n[database]\nurl = "{self.url}"\n'
        # It is replaced whole, since another process of the test may be reading it.
        draft = data_dir / f".settings-{os.getpid()}"
        draft.touch(0o600 if self.url else 0o666)
        draft.write_text(zone + settings)
        draft.replace(self.places.config)
        if not (self.url or self.places.database.exists()):
            self.places.database.touch(0o600)
            self.places.database.write_bytes(_new_database())
        self._processes = {}  # by call
        self.clock, self.deck = clock or SetClock(), StackedDeck()
        self.site = replace(
            Site.open(self.places, create=True), clock=self.clock, shuffle=self.deck
        )

    def read(self, function, *args, **options):
        with self.site.reading() as tx:
            return function(tx, *args, **options)

    def write(self, function, *args, **options):
        return self.site.write(function, *args, **options)

    def tidy(self):
        """Does all the housekeeping that there is to do."""
        while self.write(housekeeping.tidy):
            pass

    def player(self, handle):
        return self.read(accounts.find, handle) or self.write(accounts.create, handle)

    def call(self, handle, address="192.0.2.1"):
        """A live call in a process of its own, as far as the database can tell."""
        player = handle and self.player(handle)
        with self.site.writing() as tx:
            process, origin = processes.start(tx, "ssh"), nodes.Origin("ssh", address)
            ticket = nodes.begin_call(tx, process, origin, player and player.id)
        self._processes[ticket.call_id] = process
        return seating.Holder(*ticket, player)

    def hang_up(self, holder):
        with self.site.writing() as tx:
            nodes.end_call(tx, holder.call_id, "hung up")
            if process := self._processes.pop(holder.call_id, None):
                processes.end(tx, process)

    def kill_processes(self):
        """All that were started through this board die without a word."""
        self.site.database.locks.close()

    def take_over(self, holder, order):
        """Sit down, without waiting for whoever holds the game to let go."""
        table = self.write(seating.sit, holder, order)
        if isinstance(table, seating.HeldElsewhere):
            return self.write(seating.sit, holder, order, table.claim)
        return table

    def sit(self, holder, game=TRIPEAKS, cards=None, mode=Mode.SCORED, **order):
        return self.write(
            seating.sit, holder, seating.DealRequest(game, mode, cards or self.deck(), **order)
        )

    def save(self, holder, table, moves, release=False):
        """Store an unfinished game after all these moves. Returns whether the call held it."""
        play = table.play.game.play(table.play.deal, moves)
        save = stored_moves.Save(table.id, holder.call_id, play, release)
        with self.site.writing() as tx:
            return bool(stored_moves.write(tx, [save]))

    def finish(self, holder, table, moves=()):
        """End the game after all these moves, resigning if they do not end it."""
        play = table.play.game.play(table.play.deal, moves)
        return self.write(results.finish, holder, table, play, play.ending or Ending.RESIGNED)

    def play(self, handle, game=TRIPEAKS, cards=None, moves=(), **order):
        """One whole call with one whole game. Returns the game's id."""
        holder = self.call(handle)
        try:
            table = self.sit(holder, game, cards, **order)
            self.finish(holder, table, moves)
        finally:
            self.hang_up(holder)
        return table.id

    def highs(self):
        """The all-time high and last month's winner, as they stand beside the TriPeaks top ten."""
        return tuple(
            each.standing for each in self.read(sheets.gather, GAMES["tripeaks"]).highlights
        )

    def score(self, handle, points, **order):
        """One game of TriPeaks, ended on reaching these points: 0, 10, ... 250, or 2,000."""
        return self.play(handle, TRIPEAKS, deals.WINNABLE, moves_worth(points), **order)


def moves_worth(points):
    """The fewest moves that score exactly this much from `deals.WINNABLE`."""
    play = TRIPEAKS.play(deals.WINNABLE)
    while play.position.score != points:
        play = play.after(deals.WINNING_MOVES[len(play.moves)])
    return play.moves


def in_processes(script, *argument_lists):
    """What a script prints, run once for each list of arguments, in processes of their own.

    Each stops at its call of `go()` until all have reached theirs, so what follows is a race.
    """
    program = "import sys\ndef go(): print(flush=True); input()\n" + dedent(script)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        processes = []
        for arguments in argument_lists:
            command = [sys.executable, "-c", program, *map(str, arguments)]
            process = subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes)
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        for process in processes:
            assert process.stdout.readline() == "\n"
        for process in processes:
            print(file=process.stdin, flush=True)
        printed = [process.communicate(timeout=60)[0].strip() for process in processes]
    assert [process.returncode for process in processes] == [0] * len(processes)
    return printed
