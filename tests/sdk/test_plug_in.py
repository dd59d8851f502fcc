"""Golf, installed with pip beside an unchanged Card Door. Nothing is downloaded."""

import ast
import json
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from carddoor import sdk
from carddoor.domain.clock import Clock
from carddoor.domain.play import records
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor_golf import GOLF
from tests.support.modes import Caller
from tests.support.server import as_process
from tests.support.terminals import ENTER, eventually

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "golf"
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")
SETTINGS = "[golf]\ngames_per_day = 1\nwrap = true\n"
KEY = str(len(GAMES) + 1)  # G is "My games"

# Games are found as a program starts, so each state of the plug-in needs a new process.
SYSOP = """
import json, sys
from click.testing import CliRunner
from cardsysop.cli import main
results = [CliRunner().invoke(main, each.split(), catch_exceptions=False) for each in sys.argv[1:]]
print(json.dumps([result.stdout or result.stderr for result in results]))
"""


def sysop(*commands):
    done = subprocess.run([sys.executable, "-c", SYSOP, *commands], stdout=subprocess.PIPE)
    answers = zip(commands, json.loads(done.stdout), strict=True)
    return [json.loads(answer) if "--json" in asked else answer for asked, answer in answers]


def test_golf_is_short_and_imports_only_the_sdk():
    sources = [path.read_text() for path in (EXAMPLE / "carddoor_golf").glob("*.py")]
    assert sum(text.count("\n") for text in sources) <= 250
    imported = set()
    for node in (node for text in sources for node in ast.walk(ast.parse(text))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            names = [each.name if not module else f"{module}.{each.name}" for each in node.names]
            imported.update(name for name in names if name.partition(".")[0] == "carddoor")
    assert imported <= {"carddoor.sdk", *(f"carddoor.sdk.{name}" for name in sdk.__all__)}


def test_the_manual_names_all_that_a_spec_can_hold():
    manual = (EXAMPLE.parents[1] / "writing-a-game.md").read_text()
    names = {field.name for field in fields(sdk.GameSpec)} - {"chosen", "_variants"}
    assert names - set(re.findall(r"`(\w+)", manual)) == set()


@pytest.fixture
def installed(tmp_path, monkeypatch):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", EXAMPLE, "--target", site, "--no-compile"]
    subprocess.run([*pip, *OFFLINE], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("CARDDOOR_DATA_DIR", str(tmp_path / "board"))
    return site


@pytest.mark.slow
async def test_golf_gets_everything_and_the_board_outlives_it(installed, make_board):
    board = make_board(SETTINGS, Clock())
    async with as_process(board) as server:
        score = await play_while_watched(server)
        await use_the_rest_in_text_mode(server)
        assert "Traceback" not in server.log()

    away = shutil.move(installed, installed.with_name("removed"))
    check_that_it_is_missed('the game "golf" is not installed', "is not one of")
    assert board.read(records.kinds_played, board.player("owl").id) == ["golf"]  # for My games

    shutil.move(away, installed)
    rules = installed / "carddoor_golf" / "rules.py"
    whole = rules.read_text()
    rules.write_text("import a_library_that_is_absent\n")
    check_that_it_is_missed("a_library_that_is_absent", "a_library_that_is_absent")
    keys = server.keys
    async with as_process(board) as server:
        server.keys = keys
        assert "a_library_that_is_absent" in server.log()
        refused = await (await server.connect("guest")).run("golf")
        assert "not available" in refused.stdout + refused.stderr
        owl = await Caller.open(server, "owl", "", is_text=True)
        assert "Golf" not in owl.shown
        await step(owl, "g", "golf")
        await step(owl, "2", "not installed")

    rules.write_text(whole)
    standing = {"rank": 1, "user": "owl", "points": score, "played": 1}
    settings, bulletin, usual, [row], doctor = sysop(
        "config --json",
        "bulletin --game all --json",
        "bulletin --json",
        "scores --game golf --json",
        "doctor --json",
    )
    assert settings["golf"].items() >= {"games_per_day": 1, "wrap": True}.items()
    assert bulletin["tables"][-1]["scores"] == [row]
    assert row.items() >= standing.items()
    assert [table["game"] for table in usual["tables"]] == ["tripeaks", "backhouse"]
    assert {finding["status"] for finding in doctor} == {"ok"}


def check_that_it_is_missed(by_the_doctor, by_scores):
    doctor, games, shown, refusal = sysop(
        "doctor --json", "game list --game golf --json", "game show 1", "scores --game golf"
    )
    assert "problem" not in {finding["status"] for finding in doctor}
    [finding] = [each for each in doctor if each["check"] == "plug-ins"]
    assert by_the_doctor in " ".join(finding["details"])
    assert [game["mode"] for game in games[:2]] == ["scored", "daily"]
    assert shown.startswith("Game 1: golf")
    assert by_scores in refusal


async def step(caller, key, *then_see):
    await caller.press(key)
    await caller.see(*then_see)


async def play_while_watched(server):
    """One whole round for points, on the full screen. Returns its score."""
    owl = await server.call("owl", "golf")
    await owl.see("GOLF", "1-7 play")
    watcher = await server.at_menu("wren")
    await watcher.see("Golf")
    await watcher.press("w", "owl")
    await watcher.press(ENTER, "GOLF")
    [record] = server.games()
    play = GOLF.under(1, record.options).play(parse_deal(record.cards))
    assert play.position.wrap
    while not play.ending:
        play = play.after(GOLF.hint(play.position))
    first_card = next(at for at, move in enumerate(play.moves) if move != "d")
    await owl.press(ENTER * first_card + play.moves[first_card] + "u", "Taken back")
    owl.send("".join(play.moves[first_card:]).replace("d", ENTER))
    await owl.see(f"{play.position.score} points")
    await eventually(lambda: f"Score {play.position.score}" in watcher.text, lambda: watcher.text)
    await server.saved(play.moves)
    return play.position.score


async def use_the_rest_in_text_mode(server):
    connection = await server.connect("guest")
    assert "golf" in (await connection.run("help")).stdout
    assert "owl" in (await connection.run("scores golf")).stdout
    owl = await Caller.open(server, "owl", "", is_text=True)
    await owl.see("Golf")
    for key, *then_see in [
        (KEY, "Instead:"),  # the allowance is spent
        ("x", "Menu:"),
        ("h", "Help:"),
        (KEY, "Clear the seven columns."),
        ("x", "Menu:"),
        ("g", "Golf", "Game:"),
        ("1", "Played by owl", "Replay:"),
        (ENTER, "The pile shows"),
        ("x", "Menu:"),
        ("d", "Which game:"),
        (KEY, "Golf, the daily deal.", "35 cards to clear, 16 to draw."),
        (ENTER, "Drew the"),
        ("u", "showed a hidden card"),
        ("x", "Leave:"),
        ("e", "Menu:"),
        ("p", "Practice:"),
        (KEY, "Golf, practice."),
        ("i", "Hint: "),
        (ENTER, "Drew the"),
        ("u", "Undone.", "16 to draw"),
        ("y", "Drew the"),
    ]:
        await step(owl, key, *then_see)
