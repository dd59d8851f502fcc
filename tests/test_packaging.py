"""Card Door as pip installs it, run away from the checkout. Nothing is downloaded."""

import os
import re
import subprocess

import pytest

from tests.support.dropfiles import write_dropfile
from tests.support.installing import CHECKOUT, installed, wheel


def last_commit(directory):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, last_commit])
@pytest.mark.slow
def test_an_install_has_its_programs_migrations_art_and_style_sheet(source, tmp_path):
    site = tmp_path / "site"
    python = installed(source(tmp_path), site)
    environment = os.environ | {"CARDDOOR_DATA_DIR": "board"}

    def start(program, *arguments):
        command = [*python, site / "bin" / program, *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes)

    # The door makes the database, by the migrations. Its welcome comes only with the opening art.
    with start("carddoor", "door", write_dropfile(tmp_path)) as door:
        screen = b""
        while b"\x1b[2J" not in screen and (more := door.stdout.read1()):
            screen += more
        screen += door.communicate()[0]
    assert door.returncode == 0
    assert b"Welcome to Card Door, nightowl." in screen

    with start("cardsysop", "bulletin", "--format", "html") as sysop:
        page = sysop.communicate()[0].decode()
    assert sysop.returncode == 0
    assert re.search(r"<style>.*body\s*\{.*</style>", page, re.DOTALL)
