"""The benchmark still runs, and still tells an answer from an unprompted write."""

import subprocess
import sys
from pathlib import Path

import pytest

from carddoor.terminal.profile import FULL
from tests.bench.bots import table_changed
from tests.support.terminals import ENTER


@pytest.mark.slow
def test_a_handful_of_bots_play_and_every_move_is_found_saved():
    command = [sys.executable, "-m", "tests.bench", "--only=keys", "--players=4"]
    command += ["--seconds=1", "--runs=1"]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "| Key to screen at 4 players |" in result.stdout
    assert "all found saved" in result.stdout


async def test_news_is_not_taken_for_the_answer_to_a_key(server):
    player = await server.call("nightowl", "tripeaks")
    await player.see("23 left")
    before_news = len(player.output)
    server.board.score("ann", 2000)
    await player.see("ann took the lead")
    before_key = len(player.output)
    await player.press(ENTER, "22 left")
    assert not table_changed(FULL).search(player.output[before_news:before_key])
    assert table_changed(FULL).search(player.output[before_key:])
