"""The files in deploy/, as far as they can be tried without systemd running or a Docker engine."""

import asyncio
import os
import re
import shlex
import shutil
import socket
import stat
import subprocess
from contextlib import closing

import pytest

from carddoor.config.places import Places
from carddoor.domain.accounts import accounts
from carddoor.domain.site import Site
from tests.support.dropfiles import write_dropfile
from tests.support.health import DEPLOY, health_check
from tests.support.server import CARDDOOR

SERVICES = sorted(path.name for path in DEPLOY.glob("systemd/*.service"))

needs_systemd = pytest.mark.skipif(
    not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed"
)


@pytest.fixture
def units(tmp_path):
    """The units, with this installation's programs and a scratch directory for backups."""
    (tmp_path / "backups").mkdir()
    copy = shutil.copytree(DEPLOY / "systemd", tmp_path / "units")
    for unit in copy.glob("*.service"):
        text = unit.read_text().replace("/opt/carddoor/bin", str(CARDDOOR.parent))
        unit.write_text(text.replace("/var/backups/carddoor", str(tmp_path / "backups")))
    return copy


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def run_job(unit, board):
    for line in re.findall(r"^ExecStart=(.*)", unit.read_text(), re.MULTILINE):
        command = shlex.split(line.replace("$$", "$").replace("%%", "%"))
        place = {"CARDDOOR_DATA_DIR": str(board.places.data_dir), "LC_ALL": "C.UTF-8"}
        subprocess.run(command, env=os.environ | place, check=True)


@needs_systemd
def test_systemd_has_nothing_to_say_against_the_units(units):
    result = analyze("verify", *units.glob("*.service"), *units.glob("*.timer"))
    # A misspelt setting is only a warning, and the machine's own units may earn some too.
    ours = [line for line in result.stderr.splitlines() if "carddoor" in line]
    assert (result.returncode, ours) == (0, [])


@needs_systemd
@pytest.mark.parametrize("name", SERVICES)
def test_each_service_has_an_exposure_of_two_or_less(units, name):
    result = analyze("security", "--offline=true", "--threshold=20", units / name)
    assert result.returncode == 0, result.stdout + result.stderr


@needs_systemd
@pytest.mark.parametrize("name", SERVICES)
def test_each_service_can_reach_a_database_on_another_host(units, name):
    verdicts = analyze("security", "--offline=true", units / name).stdout
    assert "has access to the host's network" in verdicts
    assert "may allocate Internet sockets" in verdicts
    assert "does not define an IP address allow list" in verdicts


@pytest.mark.slow
def test_the_backup_job_keeps_a_copy_for_the_weekday_and_one_for_the_month(units, board, tmp_path):
    board.player("nightowl")
    run_job(units / "carddoor-backup.service", board)
    backups = sorted((tmp_path / "backups").iterdir())
    days = [path for path in backups if re.search("-(Mon|Tue|Wed|Thu|Fri|Sat|Sun).db", path.name)]
    assert (len(backups), len(days)) == (2, 1)
    for backup in backups:
        places = Places(tmp_path / backup.stem)
        places.data_dir.mkdir()
        shutil.copy(backup, places.database)
        with closing(Site.open(places, create=False)) as site, site.reading() as tx:
            assert accounts.find(tx, "nightowl")


@pytest.mark.slow
def test_the_bulletin_job_writes_what_the_settings_list(units, make_board):
    board = make_board('[[bulletin]]\noutput = "top.txt"\ntitle = "Owls"\n')
    run_job(units / "carddoor-bulletins.service", board)
    assert "owls" in (board.places.data_dir / "top.txt").read_text().lower()


async def test_the_health_check_passes_a_server_and_leaves_nothing_in_its_log(server, caplog):
    caplog.set_level("INFO", "carddoor")
    result = await health_check(server.port)
    assert (result.returncode, result.stderr, caplog.messages) == (0, "", [])


async def test_the_health_check_fails_when_nothing_listens():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = await health_check(unused.getsockname()[1])
    assert result.returncode == 1
    assert result.stderr.startswith("No answer on port")


async def test_the_health_check_fails_when_another_server_has_the_port():
    def greet(reader, writer):
        writer.write(b"SSH-2.0-Other\r\n")
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as other:
        result = await health_check(other.sockets[0].getsockname()[1])
    assert result.returncode == 1
    assert "is not Card Door" in result.stderr


@pytest.mark.slow
def test_files_that_a_door_makes_are_open_to_the_group_whatever_its_umask(board, tmp_path):
    board.site.close()
    data_dir = board.places.data_dir
    board.places.database.chmod(0o660)
    assert not list(data_dir.glob("carddoor.db-*"))
    command = [CARDDOOR, "door", write_dropfile(tmp_path), "--data-dir", data_dir]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, umask=0o077, **pipes) as door:
        assert door.stdout.read(1)
        made = [data_dir / name for name in ("carddoor.db-wal", "carddoor.db-shm", "door.log")]
        modes = [stat.S_IMODE(path.stat().st_mode) for path in made]
        door.communicate()
    assert modes == [0o660] * 3
