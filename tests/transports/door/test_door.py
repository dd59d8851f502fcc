"""`carddoor door` and `carddoor play` as real processes."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import termios

import pytest

from carddoor.domain.accounts import accounts, identities
from carddoor.domain.clock import Clock
from carddoor.domain.presence import roster
from carddoor.features.matches.contests import fixtures, honours
from carddoor.store.schema import Account
from tests.support import contests
from tests.support.dropfiles import PASSWORD, write_dropfile
from tests.support.server import CARDDOOR, CARDSYSOP, Server
from tests.support.terminals import ENTER, Terminal, eventually


@pytest.fixture
async def server(start):
    return await start('[door]\nboard = "Zod"', Clock())


def door(server, dropfile, *arguments):
    return [CARDDOOR, "door", dropfile, "--data-dir", server.board.places.data_dir, *arguments]


def on_pty(server, dropfile, *arguments):
    return server.run(door(server, dropfile, *arguments), term="pc3", charset="cp437")


async def run(argv, typed=b""):
    return await asyncio.to_thread(
        subprocess.run, argv, input=typed, capture_output=True, timeout=60
    )


async def test_a_bbs_caller_shares_the_board_but_not_an_account_with_an_ssh_player(
    server, tmp_path
):
    over_ssh = await server.call("Bob", "tripeaks")
    await over_ssh.see("23 left")
    dropfile = write_dropfile(tmp_path, "DOOR.SYS", alias="BOB", minutes=45, node=7)
    written = dropfile.read_bytes()
    caller = on_pty(server, dropfile)
    await caller.see("Welcome to Card Door, BOB (Zod)")
    caller.send(" ")
    await caller.see("Q goodbye")
    await caller.press("t", "Dealing spends")
    await caller.press("n\r\n", "22 left")
    ends = await eventually(
        lambda: re.search(r"ends \d\d:(\d\d)", caller.text), lambda: caller.text
    )
    assert (int(ends[1]) - server.board.read(roster.who)[1].since.minute) % 60 in (44, 45, 46)
    await server.doing("Playing TriPeaks", 2)
    who = await (await server.connect("guest")).run("who")
    assert "Playing TriPeaks (Zod node 7)" in who.stdout

    await caller.press("v", "Bob 0", "BOB (Zod) 0")
    await caller.press("xx\rq", "Goodbye")
    await eventually(lambda: server.board.read(roster.who)[1:] == [])
    assert caller.process.poll() is None  # the BBS would clear the goodbye away
    await eventually(lambda: caller.process.poll() is not None or caller.send(" "))
    assert await caller.exit_status() == 0
    assert termios.tcgetattr(caller.pty) == caller.modes_at_start
    assert dropfile.read_bytes() == written
    kept = [path.read_bytes() for path in server.board.places.data_dir.glob("*.[dl]*")]
    assert not any(PASSWORD.encode() in data for data in (caller.output, *kept))


@pytest.mark.slow
@pytest.mark.parametrize("how", ["pty closed", signal.SIGHUP, signal.SIGTERM])
async def test_a_hang_up_saves_frees_the_node_and_exits(server, tmp_path, how):
    caller = on_pty(server, write_dropfile(tmp_path), "--game", "backhouse")
    await caller.see("Left 48")
    await caller.press(ENTER * 3, "Left 45")
    caller.hang_up() if how == "pty closed" else caller.process.send_signal(how)
    assert await caller.exit_status() == 0
    assert [(game.moves, game.finished) for game in server.games()] == [("d d d", False)]
    assert server.board.read(roster.who) == []


@pytest.mark.slow
async def test_on_pipes_keys_typed_ahead_are_played_and_only_the_game_is_written(server, tmp_path):
    write_dropfile(tmp_path, "CHAIN.TXT", alias="|07 \x1b[2J", ansi=False)
    done = await run(door(server, tmp_path, "--game", "tripeaks"), b"y\r\n\xff\xfb\x03\r\n\r\0")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"Can your terminal show ANSI")
    assert [(game.user.isprintable(), game.moves) for game in server.games()] == [(True, "d d")]


@pytest.mark.slow
async def test_an_inherited_socket_is_used_when_the_file_truly_gives_one(server, tmp_path):
    ours, theirs = socket.socketpair()
    with theirs:
        argv = door(server, write_dropfile(tmp_path, socket=theirs.fileno()), "--game", "tripeaks")
        process = subprocess.Popen(
            argv, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        )
    caller = Terminal(charset="cp437")
    with process, ours:
        asyncio.get_running_loop().add_reader(ours, lambda: caller.receive(ours.recv(65536)))
        await caller.see("23 left")
        ours.send(b"\r\0\xff\xfd")  # Telnet's DO SUPPRESS-GO-AHEAD ends in Ctrl-C's byte
        await caller.see("22 left")
        ours.send(b"\x03\xff\xfa\x18\0dumb\r\xff\xf0\r\0")
        await caller.see("21 left")
        asyncio.get_running_loop().remove_reader(ours)
        ours.close()
        await eventually(lambda: process.poll() is not None)
        assert (process.returncode, process.stdout.read()) == (0, b"")
    assert [game.moves for game in server.games()] == ["d d"]


@pytest.mark.slow
async def test_a_socket_that_was_not_passed_means_standard_input_and_no_time_means_no_game(
    server, tmp_path
):
    done = await run(
        door(server, write_dropfile(tmp_path, socket=99, minutes=0), "--game", "tripeaks")
    )
    assert b"no time left" in done.stdout
    assert server.games() == []


@pytest.mark.slow
async def test_with_no_server_a_door_closes_a_contest_and_plays_the_house(make_board, tmp_path):
    board = make_board()  # Its clock is in the past, so by the door's the contest has closed.
    contests.score(board, "ann", contest := contests.add(board, 1), 2000)
    server = Server(board, None)
    caller = on_pty(server, write_dropfile(tmp_path, "DOOR.SYS"))
    try:
        await eventually(lambda: board.read(honours.stored_winners, [contest]) == {contest: "ann"})
        await caller.see("Card Door")
    finally:
        await server.close()
    assert not board.read(fixtures.get, contest).house_owes


@pytest.mark.slow
async def test_a_bad_drop_file_is_one_clear_message(server, tmp_path):
    (tmp_path / "door32.sys").write_text("0\n0\n38400\n")
    done = await run(door(server, tmp_path))
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"door32.sys" in done.stderr
    assert b"Traceback" not in done.stderr
    assert "door32.sys" in server.board.places.door_log.read_text()


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [("[door]\ncharset = 437\n", [], "charset"), ("", ["--node", "%N"], "'%N'")],
)
async def test_what_stops_the_door_from_starting_is_in_its_log(
    tmp_path, settings, arguments, cause
):
    (tmp_path / "carddoor.toml").write_text(settings)
    done = await run([CARDDOOR, "door", tmp_path, *arguments, "--data-dir", tmp_path])
    assert done.returncode
    assert cause in done.stderr.decode()
    assert cause in (tmp_path / "door.log").read_text()


@pytest.mark.slow
async def test_a_linked_door_caller_is_watched_and_taken_over_from_another_process(
    server, tmp_path
):
    server.register("ann")
    dropfile = write_dropfile(tmp_path, alias="Annie")
    await run(door(server, dropfile))
    linked = await run(
        [
            CARDSYSOP,
            "--data-dir",
            server.board.places.data_dir,
            "user",
            "link",
            "Annie",
            "ann",
        ]
    )
    assert linked.returncode == 0, linked.stderr
    ann = server.board.read(accounts.find, "ann")
    server.board.write(accounts.set_preferences, ann.id, {"charset": "utf8", "colours": 256})
    caller = on_pty(server, dropfile, "--game", "tripeaks")
    await caller.see("ann · node 3")
    await server.doing("Playing TriPeaks")
    watcher = await server.at_menu("guest")
    await watcher.press("w1\r", "Watching ann", "23 left")
    await caller.press(ENTER, "1 watching")
    await watcher.see("22 left")
    await caller.press(ENTER, "21 left")
    await (await server.call("ann", "tripeaks")).see("21 left")
    await caller.see("This game has moved to your other call")
    assert "♠".encode() not in caller.output
    assert b"38;5" not in caller.output


@pytest.mark.slow
async def test_local_play_needs_no_server_and_no_set_up(server, tmp_path):
    fresh = {"CARDDOOR_DATA_DIR": str(tmp_path / "new" / "board")}
    player = server.run([CARDDOOR, "play", "tripeaks", "--as", "Ann Lee"], env=fresh)
    await player.see("Ann Lee", "23 left")
    await player.press(ENTER, "22 left")
    player.resize(46, 19)
    await player.see("Cards 28")
    await player.press("\x03", "Goodbye, Ann Lee")
    assert await player.exit_status() == 0
    assert termios.tcgetattr(player.pty) == player.modes_at_start
    listed = await run(
        [CARDSYSOP, "game", "list", "--json", "--data-dir", fresh["CARDDOOR_DATA_DIR"]]
    )
    assert [(game["user"], game["moves"]) for game in json.loads(listed.stdout)] == [
        ("Ann Lee", ["d"])
    ]


@pytest.mark.parametrize(("password", "kept"), [(None, "utf8"), ("hash", None)])
def test_the_first_releases_character_set_is_the_doors_only_if_ssh_cannot_have_saved_it(
    board, password, kept
):
    def enter():
        return board.write(identities.enter, "bbs", "user:1", "Bob")

    account_id, saved = enter().id, {"charset": "utf8"}
    board.write(
        lambda tx: tx.update(Account, account_id, preferences=saved, password_hash=password)
    )
    assert enter().preferences.at_door().charset == enter().preferences.door_charset == kept


@pytest.mark.slow
async def test_telnet_commands_that_the_bbs_passes_on_count_as_input(server, tmp_path):
    caller = on_pty(server, write_dropfile(tmp_path), "--game", "tripeaks")
    await caller.see("23 left")
    await eventually(lambda: caller.write(b"\xff\xf1" * 500) or "too much input" in caller.text)
