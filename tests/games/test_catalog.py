import ast
from dataclasses import replace
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import carddoor.games
from carddoor.games import catalog
from carddoor.games.catalog import GAMES
from carddoor.games.tripeaks.spec import TRIPEAKS

WHO = replace(TRIPEAKS, key="who")
TERSE = replace(TRIPEAKS, key="terse", help="All in one.")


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
        ("terse", f"{__name__}:TERSE", "a sequence of paragraphs"),
        ("peaks", "carddoor.games.tripeaks.spec:TRIPEAKS", "not the name of its entry point"),
        ("pack", "carddoor.sdk:PACK", "not a GameSpec"),
        ("gone", "no_such_module:GAME", "ModuleNotFoundError"),
    ],
)
def test_a_plug_in_that_will_not_do_is_left_out_with_its_reason(name, value, why):
    good = EntryPoint("tripeaks", "carddoor.games.tripeaks.spec:TRIPEAKS", "carddoor.games")
    games, problems = catalog.load([EntryPoint(name, value, "carddoor.games"), good])
    assert list(games) == ["tripeaks"]
    assert why in problems[name]


def test_a_plug_in_that_fails_to_load_is_told_where(tmp_path, monkeypatch):
    (tmp_path / "hilo.py").write_text("import json\n\njson.loads('oops')\n")
    monkeypatch.syspath_prepend(tmp_path)
    _, problems = catalog.load([EntryPoint("hilo", "hilo:GAME", "carddoor.games")])
    assert problems["hilo"].endswith("(in hilo, line 3)")


def test_a_game_made_by_replacing_parts_of_another_is_played_as_itself():
    plain = replace(TRIPEAKS, key="plain", options=()).under(1, {})
    assert (plain.key, plain.chosen) == ("plain", {})
    assert TRIPEAKS.under(1, {}).key == "tripeaks"
