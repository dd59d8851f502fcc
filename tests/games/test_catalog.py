import ast
from dataclasses import replace
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import carddoor.games
from carddoor.games import catalog
from carddoor.games.catalog import GAMES, TRIPEAKS

WHO = replace(TRIPEAKS, key="who")


def imports(folder):
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                yield node.module
            elif isinstance(node, ast.Import):
                yield from (each.name for each in node.names)


@pytest.mark.parametrize("game", ["tripeaks", "backhouse", "freecell", "klondike"])
def test_a_built_in_game_imports_only_the_sdk_and_itself(game):
    assert game in GAMES
    own = f"carddoor.games.{game}"
    ours = set(imports(Path(carddoor.games.__file__).with_name(game)))
    assert {name for name in ours if name.startswith("carddoor") and not name.startswith(own)} == {
        "carddoor.sdk"
    }


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("who", f"{__name__}:WHO", "the name of a command"),
        ("peaks", "carddoor.games.catalog:TRIPEAKS", "not the name of its entry point"),
        ("pack", "carddoor.sdk:PACK", "not a GameSpec"),
        ("gone", "no_such_module:GAME", "ModuleNotFoundError"),
    ],
)
def test_a_plug_in_that_will_not_do_is_left_out_with_its_reason(name, value, why):
    good = EntryPoint("tripeaks", "carddoor.games.catalog:TRIPEAKS", "carddoor.games")
    games, problems = catalog.load([EntryPoint(name, value, "carddoor.games"), good])
    assert list(games) == ["tripeaks"]
    assert why in problems[name]
