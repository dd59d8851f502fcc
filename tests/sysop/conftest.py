import json
import subprocess
import sys
from pathlib import Path

import asyncssh
import pytest
from click.testing import CliRunner

from cardsysop.cli import main


class Sysop:
    """Runs cardsysop in this process, on the board's directory and by the board's clock."""

    def __init__(self, board):
        self.board = board

    def run(self, *args, input=None):
        words = ["--data-dir", *map(str, (self.board.places.data_dir, *args))]
        options = {"input": input, "obj": self.board.clock, "catch_exceptions": False}
        return CliRunner().invoke(main, words, **options)

    def __call__(self, *args, input=None):
        """What a command that succeeds prints."""
        result = self.run(*args, input=input)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refused(self, *args, input=None, status=1):
        """What a command that fails says on standard error."""
        result = self.run(*args, input=input)
        assert result.exit_code == status, result.output
        return result.stderr

    def json(self, *args):
        return json.loads(self(*args, "--json"))

    def points(self, *period, game="tripeaks"):
        return {row["user"]: row["points"] for row in self.json("scores", "--game", game, *period)}

    def actions(self):
        return [line["text"] for line in self.json("log", "--kind", "sysop")]


@pytest.fixture
def sysop(board):
    return Sysop(board)


@pytest.fixture
def run():
    """cardsysop in this process, for a test that has no board or chooses its own places."""
    return lambda *args, **options: CliRunner().invoke(
        main, list(map(str, args)), catch_exceptions=False, **options
    )


@pytest.fixture
def program():
    return Path(sys.executable).with_name("cardsysop")


@pytest.fixture
def process(program):
    """cardsysop as a real process, with no terminal."""

    def start(*args, **options):
        streams = {} if {"input", "stdin"} & set(options) else {"stdin": subprocess.DEVNULL}
        command = [program, *map(str, args)]
        return subprocess.run(command, capture_output=True, timeout=60, **streams, **options)

    return start


@pytest.fixture
def new_key(tmp_path):
    """Makes a key pair, and returns the path of its public half."""

    def make(name):
        key = asyncssh.generate_private_key("ssh-ed25519", comment=f"owl@{name}")
        key.write_private_key(tmp_path / name)
        key.write_public_key(tmp_path / f"{name}.pub")
        return tmp_path / f"{name}.pub"

    return make
