import gc
import os
import shutil
from contextlib import AsyncExitStack
from importlib import import_module

import pytest

from tests.support.board import Board
from tests.support.modes import Caller
from tests.support.server import in_process


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="put boards on a throwaway PostgreSQL")


def pytest_terminal_summary(terminalreporter):
    if not shutil.which("chromium"):
        terminalreporter.write_line(
            "Chromium is not installed, so the browser's tests are skipped."
        )


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "postgres" and not config.option.postgres) or None


@pytest.fixture(scope="session")
def cluster(request):
    if not request.config.option.postgres:
        yield None
        return
    with import_module("tests.support.postgres").running() as running:
        yield running


@pytest.fixture(autouse=True)
def chosen_database(cluster, request):
    if cluster and request.node.get_closest_marker("sqlite"):
        pytest.skip("about SQLite's file")
    if not cluster and request.path.parent.name == "postgres":
        pytest.skip("needs --postgres")  # an empty URL would be the machine's own database
    Board.cluster = cluster
    if cluster:
        cluster.take_back_boards()


def pytest_collection_finish():
    """Searching all that was imported for garbage, again and again, is much of a run's time."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path_factory):
    # Should a command ever lose its --data-dir, it must not find the developer's own board.
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "default-data"))
    for name in [name for name in os.environ if name.startswith("CARDDOOR_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def make_board(tmp_path):
    """Call it again with other settings for a second process's view of the same database."""
    boards = []

    def make(settings="", clock=None):
        boards.append(Board(tmp_path / "board", settings, clock))
        return boards[-1]

    yield make
    for board in boards:
        board.site.close()


@pytest.fixture
def board(make_board):
    return make_board()


@pytest.fixture
async def start(make_board):
    """Start a server in this process, on a board with these settings and `Limits`."""
    async with AsyncExitStack() as stack:

        async def start(settings="", clock=None, **limits):
            board = make_board(settings, clock)
            return await stack.enter_async_context(in_process(board, **limits))

        yield start


@pytest.fixture
async def server(start):
    return await start()


@pytest.fixture(params=["screen", "text"])
def call(request):
    """One caller in either mode, over SSH, so that a test of a flow is written once."""

    async def call(server, handle="ann", command=""):
        return await Caller.open(server, handle, command, is_text=request.param == "text")

    return call
