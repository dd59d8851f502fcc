import pytest

from tests.released.serving import Board


@pytest.fixture(scope="package")
def released_board(tmp_path_factory):
    with Board(tmp_path_factory.mktemp("released") / "board").serving() as board:
        yield board
