"""The sysop's commands as real processes, against a real server with callers in mid-game."""

import asyncio
import json
import subprocess

import pytest

from carddoor.domain.clock import Clock
from tests.support.server import CARDSYSOP, as_process
from tests.support.terminals import ENTER


@pytest.mark.slow
async def test_running_the_board_loses_nobody_a_move(make_board, tmp_path):
    board = make_board("[backhouse]\ngames_per_day = 1", Clock())
    draws = 0

    async def sysop(*words, status=0):
        """While the command runs, the bystander plays on."""
        nonlocal draws
        argv = [CARDSYSOP, "--data-dir", board.places.data_dir, *words]
        command = asyncio.create_task(
            asyncio.to_thread(
                subprocess.run, argv, stdin=subprocess.DEVNULL, capture_output=True, text=True
            )
        )
        for _ in range(3):
            draws += 1
            await bystander.press(ENTER, f"Left {48 - draws} ")
        done = await command
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    async with as_process(board) as server:
        bystander = await server.call("cy", "backhouse")
        await bystander.see("Left 48")
        ann = await server.call("ann", "backhouse")
        await ann.press(ENTER, "Left 47")
        bob = await server.call("bob", "tripeaks")
        await bob.press(ENTER, "22 left")

        assert [each["user"] for each in json.loads(await sysop("who", "--json"))] == [
            "cy",
            "ann",
            "bob",
        ]
        await sysop("message", "--node", "2", "Tea is [b]ready[/b]")
        await ann.see("Sysop: Tea is [b]ready[/b]")
        assert "Tea" not in bob.text

        await sysop(
            "user",
            "edit",
            "ann",
            "--name",
            "Annie",
            "--game",
            "backhouse",
            "--points",
            "900",
            "--games-left",
            "4",
        )
        await ann.see("Annie", "Month 900", "Hands left 4")
        assert "Annie" in await sysop("bulletin", "--format", "ascii")
        await sysop("backup", tmp_path / "copy.db")
        await sysop("doctor")
        assert "server" in await sysop("restore", tmp_path / "copy.db", status=1)

        assert "Annie" in await sysop("reset", "--yes", "--force")
        await ann.see("Month 0", "A new season of Back-house starts now", "Begun earlier")
        await ann.press(ENTER, "Left 46")
        await sysop("reset", "--undo", "--yes")
        await ann.see("Month 900")

        await sysop("kick", "3", "--reason", "Bedtime.")
        await bob.see("The sysop has ended this call. Bedtime.")
        await sysop("user", "edit", "Annie", "--lock")
        await ann.see("This account is locked")
        assert (await bob.exit_status(), await ann.exit_status()) == (0, 0)

        await server.saved(["d"] * draws, 0)
        assert [game.moves for game in server.games()[1:]] == ["d d", "d"]
