"""Players who keep playing, and remember what they were shown."""

import asyncio
import time
from contextlib import contextmanager
from importlib import import_module
from random import Random

import psutil

from carddoor.domain.admin import score_check
from carddoor.domain.clock import Clock
from carddoor.domain.presence import roster
from carddoor.store.sqlite.connecting import connect
from tests.support.keyboard import keys_for_move
from tests.support.server import as_process
from tests.support.terminals import CTRL_C, ENTER, Client, eventually

MANY_GAMES = "[tripeaks]\ngames_per_day = 99\n"


async def seated(server, handle="ann", source="127.0.0.1", **options):
    """At a fresh TriPeaks table, where each Enter leaves one card fewer to draw."""
    key = None if handle == "guest" else server.register(handle)
    connection = await server.connect(handle, key, source=source)
    client = await Client.open(connection, "tripeaks", **options)
    await client.see("23 left")
    client.left = 23
    return client


async def draw(client):
    client.left -= 1
    await client.press(ENTER, f"{client.left} left")


def who(server):
    return [(each.node, each.user) for each in server.board.read(roster.who)]


@contextmanager
def write_lock(board):
    """Held as another program would hold it."""
    if board.url:
        with import_module("psycopg").connect(board.url) as connection:
            connection.execute("SELECT pg_advisory_xact_lock(1, 0)")
            yield
        return
    connection = connect(board.places.database)
    try:
        connection.execute("BEGIN IMMEDIATE")
        yield
    finally:
        connection.close()


def assert_sound(board):
    """Returns how many games there are."""
    assert board.read(lambda tx: tx.database.examine(tx.connection).faults) == []
    count, mismatches, _ = score_check.replay_games(board.site, lambda *_: None)
    assert mismatches == []
    assert score_check.wrong_totals(board.site, lambda *_: None) == []
    return count


class Player:
    def __init__(self, handle):
        self.handle, self._random = handle, Random(handle)
        self.shown = {}  # by game id: each move of this call, with its place and when it was drawn
        self.results = {}  # by game id: the score on the closing notice

    async def play(self, server):
        self.shown = {}
        client = await server.call(self.handle, "tripeaks")
        account_id = server.board.player(self.handle).id
        while True:
            await eventually(lambda: "Cards left" in client.text and not _is_over(client))
            (record,) = server.games(account_id=account_id, newest_first=True, limit=1)
            assert not record.finished, "a deal was shown before it was stored"
            play, shown = record.replayed(), self.shown.setdefault(record.id, [])
            while not play.ending:
                move, before = self._random.choice(play.position.legal_moves()), len(client.output)
                client.send(keys_for_move(play, move))
                play = play.after(move)
                await eventually(lambda before=before: len(client.output) > before)
                shown.append((len(play.moves) - 1, move, time.monotonic()))
            await eventually(lambda: _is_over(client), lambda: client.text)
            self.results[record.id] = play.position.score
            client.send("n")

    def oldest_lost(self, games):
        """When the first move that is not stored was drawn, if there is one."""
        assert {id: games[id].score for id in self.results if games[id].finished} == self.results
        lost = []
        for game_id, shown in self.shown.items():
            stored = games[game_id].moves.split()
            assert all(stored[place] == move for place, move, _ in shown if place < len(stored))
            lost += [when for place, _, when in shown if place >= len(stored)]
        return min(lost, default=None)


def _is_over(client):
    return "GAME OVER" in client.text or "YOU WIN" in client.text


async def kill_under_load(make_board, players, times):
    """Checks all but the age of lost moves. Returns the worst of those, and the players."""
    board, random, worst = make_board(MANY_GAMES, Clock()), Random(9), 0.0
    players = [Player(f"player{number}") for number in range(players)]
    keys = {}
    for _ in range(times):
        async with as_process(board) as server, asyncio.TaskGroup() as group:
            server.keys = keys
            playing = [group.create_task(player.play(server)) for player in players]
            await asyncio.sleep(0)
            await eventually(lambda: all(any(each.shown.values()) for each in players))
            await asyncio.sleep(random.uniform(0.3, 1.0))  # to land anywhere in a batch or a game
            board.site.database.close()  # so that the next to open it must recover the log
            server.process.kill()
            killed_at = time.monotonic()
            for task in playing:
                task.cancel()
        assert "Traceback" not in server.log()
        assert_sound(board)
        games = {game.id: game for game in server.games()}
        lost = [killed_at - when for each in players if (when := each.oldest_lost(games))]
        worst = max([worst, *lost])
    return worst, players


async def play_through_a_held_lock(server, seconds):
    """Moves are drawn and scores are read while it is held, and all is saved afterwards."""
    player = await seated(server)
    with write_lock(server.board):
        arriving = await server.call("guest", "tripeaks")
        for _ in range(10):
            await draw(player)
            await asyncio.sleep(seconds / 10)
        assert "ann" in (await arriving.connection.run("scores")).stdout
        assert [game.moves for game in server.games()] == [""]
    await server.saved(["d"] * 10, 0)
    await arriving.see("23 left")


async def gone(processes):
    def running():
        return [each for each in processes if _is_running(each)]

    await eventually(lambda: not running(), running)


def _is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def ask_for_a_hint(server):
    """Which starts the solver's processes."""
    guest = await seated(server, "guest")
    await guest.press("i", "Hint:")
    return guest


async def come_and_go(server, number):
    """One short call. Between them, consecutive numbers arrive and leave in every way."""
    handle = "guest" if number % 8 < 4 else f"caller{number % 64}"
    key = None if handle == "guest" else server.keys.get(handle) or server.register(handle)
    connection = await server.connect(handle, key)
    server._connections.remove(connection)
    try:
        command = ("", "tripeaks", "text", "backhouse", "tripeaks")[number % 5]
        client = await Client.open(connection, command)
        if number % 4:  # the rest vanish before they have a node
            await eventually(lambda: len(client.output) > 100)
        if number % 4 == 1:
            client.process.close()
            await client.process.wait_closed()
        elif number % 4 == 2:
            client.send(CTRL_C)
            assert await client.exit_status() == 0
    finally:
        connection.abort()
        await connection.wait_closed()
