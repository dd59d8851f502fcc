"""A live board is never taken for dead, and a lost one is noticed."""

import shutil
import subprocess
import sys

import pytest

from carddoor.config.places import Places
from carddoor.domain.admin.restoring import restore
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.store.sqlite.backups import back_up
from tests.support.dropfiles import write_dropfile
from tests.support.health import health_check
from tests.support.players import draw, seated, who
from tests.support.server import CARDDOOR
from tests.support.terminals import CTRL_C, ENTER, Program, eventually


def restore_under(board, backup):
    return restore(board.places, board.clock, backup, lambda tx: None)


async def test_a_server_that_has_not_written_for_days_keeps_its_nodes_and_its_database(
    start, make_board, tmp_path
):
    paused, later = await start(poll=3600), make_board()
    back_up(later.site.database, later.places.database, tmp_path / "backup.db")
    ann = await seated(paused)
    later.clock.advance(days=3)
    assert later.call("bob").node == 2
    later.kill_processes()
    with pytest.raises(Refusal, match=r"in use by a server \(pid \d+\).*\.\nStop the server"):
        restore_under(later, tmp_path / "backup.db")
    await draw(ann)
    assert who(paused) == [(1, "ann")]


@pytest.mark.sqlite
@pytest.mark.parametrize("mishap", ["moved", "replaced", "log moved"])
async def test_a_server_that_loses_its_database_stops_says_why_and_can_have_it_back(
    start, tmp_path, caplog, mishap
):
    server = await start(poll=0.05)
    places, backup, away = server.board.places, tmp_path / "backup.db", tmp_path / "away"
    back_up(server.board.site.database, places.database, backup)
    ann, bob = await seated(server, "ann"), await server.at_menu("bob")
    await draw(ann)
    await server.saved(["d"])

    file = places.data_dir / ("carddoor.db-wal" if mishap == "log moved" else "carddoor.db")
    file.rename(away)
    if mishap == "replaced":
        shutil.copy(backup, file)
    await ann.see("The board has lost its database")
    assert f"Put {places.database} back" in caplog.text
    await bob.press("tn", "moved or deleted")
    server.board.clock.advance(seconds=2)
    await ann.press(ENTER, "moved or deleted", "22 left")
    await (await server.call("guest")).see("moved or deleted")
    health = await health_check(server.port)
    assert (health.returncode, "out of service" in health.stderr) == (1, True)
    with pytest.raises(Refusal, match="was moved, deleted or replaced while in use by a server"):
        Site.open(places, create=True)
    with pytest.raises(Refusal, match="in use by a server"):
        restore_under(server.board, backup)
    assert file.exists() == (mishap == "replaced")

    away.replace(file)
    await ann.see("has its database back")
    await draw(ann)
    await server.saved(["d", "d"])
    assert (await health_check(server.port)).returncode == 0


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("command", ["serve", "door", "play"])
async def test_making_a_new_board_is_said_plainly_with_its_place(tmp_path, command):
    places = Places(tmp_path / "mistyped")
    arguments = {"serve": ["--port", "0"], "door": [write_dropfile(tmp_path)], "play": []}[command]
    program = Program([CARDDOOR, command, *arguments, "--data-dir", places.data_dir])
    said = f"Made a new, empty board in {places.data_dir}."
    try:
        if command == "door":
            await eventually(lambda: program.output)
            program.send(CTRL_C)
        await eventually(lambda: said.encode() in program.output, lambda: program.output)
    finally:
        program.close()
    assert command == "serve" or said in places.door_log.read_text()
    site = Site.open(places, create=True)
    site.close()
    assert not site.database.is_new


@pytest.mark.slow
def test_a_fault_in_local_play_says_where_its_details_are(board):
    broken = "from carddoor.app.flows import dealing; dealing.Seat = None"
    command = [sys.executable, "-c", f"{broken}; import carddoor.cli; carddoor.cli.main()"]
    command += ["play", "tripeaks"]
    done = subprocess.run(
        [*command, "--data-dir", board.places.data_dir], input="", capture_output=True, text=True
    )
    assert "something went wrong" in done.stdout
    assert (done.returncode, str(board.places.door_log) in done.stderr) == (1, True)
    assert "AttributeError" in board.places.door_log.read_text()
