"""The rules of the source's layout that import-linter cannot be told without repeating a list."""

import ast
from collections import Counter
from pathlib import Path

import grimp

import carddoor
import cardsysop
from carddoor.hooks import FEATURES


def test_each_feature_is_listed_and_imports_only_those_before_it():
    graph = grimp.build_graph("carddoor", cache_dir=None)
    folders = graph.find_children("carddoor.features")
    assert folders == {f"carddoor.features.{name}" for name in FEATURES}
    assert not graph.find_illegal_dependencies_for_layers(FEATURES[::-1], {"carddoor.features"})


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for package in (carddoor, cardsysop)
        for path in Path(package.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
