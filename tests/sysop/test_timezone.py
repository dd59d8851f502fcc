"""Everything that shares a board goes by the running server's midnight."""

import asyncio
import subprocess

import pytest

from tests.support.dropfiles import write_dropfile
from tests.support.server import CARDDOOR


def settings_in(board, zone, path):
    path.write_text(f'timezone = "{zone}"\ndatabase.url = "{board.url}"\n')
    return path


@pytest.mark.slow
@pytest.mark.parametrize("command", ["door", "play", "serve"])
def test_a_program_in_another_zone_is_refused(board, tmp_path, command):
    board.call("ann")
    words = {"door": [write_dropfile(tmp_path)], "play": [], "serve": ["--port", "0"]}[command]
    tokyo = settings_in(board, "Asia/Tokyo", tmp_path / "own.toml")
    argv = [CARDDOOR, "--data-dir", board.places.data_dir, "--config", tokyo, command, *words]
    done = subprocess.run(argv, input=b"", capture_output=True, timeout=60)
    assert done.returncode == 1
    assert b"timezone here is Asia/Tokyo, but a server" in done.stderr


def test_only_a_running_servers_clocks_count_and_not_what_its_zone_is_called(
    sysop, board, tmp_path
):
    def zone(name):
        return "--config", settings_in(board, name, tmp_path / "own.toml")

    board.call("ann")
    sysop(*zone("Etc/UTC"), "user", "list")
    assert "goes by UTC" in sysop.refused(*zone("Europe/London"), "user", "list")
    assert "timezone" in sysop.refused(*zone("Europe/London"), "doctor")
    sysop(*zone("Europe/London"), "who")
    sysop(*zone("Europe/London"), "backup", tmp_path / "cards.db")
    board.kill_processes()
    sysop(*zone("Europe/London"), "user", "list")


async def test_a_reload_moves_the_whole_board_to_another_zone(sysop, server, tmp_path):
    own = settings_in(sysop.board, "Asia/Tokyo", tmp_path / "own.toml")
    assert "goes by UTC" in await asyncio.to_thread(sysop.refused, "reload", "--config", own)
    settings_in(sysop.board, "Asia/Tokyo", sysop.board.places.config)
    assert "Changed: timezone" in await asyncio.to_thread(sysop, "reload")
    await asyncio.to_thread(sysop, "user", "list")


def test_settings_that_name_no_zone_go_by_the_running_servers(sysop, board, make_board, tmp_path):
    make_board('timezone = "Pacific/Kiritimati"', board.clock).call("ann")
    (unnamed := tmp_path / "own.toml").write_text(f'database.url = "{board.url}"')
    assert sysop.json("--config", unnamed, "stats")[-1]["day"] == "2026-03-11"
