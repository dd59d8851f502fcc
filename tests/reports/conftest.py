from datetime import date

import pytest

from carddoor.domain.accounts import accounts
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.store.schema import Mode
from tests.support import duels
from tests.support.board import Board
from tests.support.deals import BACKHOUSE_SPLIT, BACKHOUSE_SPLIT_MOVES, WINNABLE, WINNING_MOVES
from tests.support.league import give_a_board


@pytest.fixture(scope="session")
def score():
    """Play one TriPeaks game for up to 30 points, or 2,000, under any name that a door allows."""

    def play(board, handle, points, **order):
        if not board.read(accounts.find, handle):
            board.write(accounts.insert, handle)
        moves = WINNING_MOVES if points == 2000 else WINNING_MOVES[: points // 10]
        board.play(handle, cards=WINNABLE, moves=moves, **order)

    return play


@pytest.fixture(scope="session")
def busy(tmp_path_factory, score):
    """10 March 2026, with February and a few days of March played. Shared: only read it."""
    settings = 'board_name = "The Lantern"\n[tripeaks]\ngames_per_day = 1\n'
    board = Board(tmp_path_factory.mktemp("busy"), settings)
    board.clock.set("2026-02-20T12:00")
    for handle, points in [("mossback", 2000), ("mossback", 2000), ("quill", 10)]:
        score(board, handle, points)
    board.clock.set("2026-03-09T12:00")
    score(board, "quill", 30)
    score(board, "kestrel", 20)
    score(board, "quill", 10, mode=Mode.DAILY)
    duels.played(board, "quill", "kestrel")
    board.clock.set("2026-03-10T12:00")
    score(board, "nightowl", 10)
    score(board, "nightowl", 2000, makeup_day=date(2026, 3, 9))
    score(board, "kestrel", 10)
    score(board, "quill", 2000, mode=Mode.DAILY)
    score(board, "kestrel", 20, mode=Mode.DAILY)
    board.play("juniper", BACKHOUSE, BACKHOUSE_SPLIT, BACKHOUSE_SPLIT_MOVES)
    give_a_board(board, "quill", "The Bunker", "TB")
    yield board
    board.site.close()


@pytest.fixture(scope="session")
def in_form(tmp_path_factory, score):
    """The same day, with two players who qualify for the form table."""
    board = Board(tmp_path_factory.mktemp("in_form"), 'board_name = "The Lantern"\n')
    for day in range(6, 11):
        board.clock.set(f"2026-03-{day:02}T12:00")
        score(board, "quill", 2000)
        score(board, "kestrel", 30)
    give_a_board(board, "quill", "The Bunker", "TB")
    yield board
    board.site.close()
