import sqlite3
from contextlib import closing
from pathlib import Path

import pytest


@pytest.fixture
def first_release(tmp_path):
    """The path of a populated database in schema 0001, where `make_board` will look for one."""
    path = tmp_path / "board" / "carddoor.db"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("schema-0001.sql").read_text("utf-8"))
    return path
