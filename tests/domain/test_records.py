from datetime import date

import pytest

from carddoor.domain.play import records
from carddoor.errors import Refusal
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.rules import Ending
from carddoor.store.schema import Mode
from tests.support import deals


def test_a_record_replays_to_its_score(board):
    game_id = board.play("owl", BACKHOUSE, deals.BACKHOUSE_SPLIT, deals.BACKHOUSE_SPLIT_MOVES)
    record = board.read(records.for_replay, game_id)
    assert (record.user, record.mode, record.ending) == ("owl", Mode.SCORED, Ending.STUCK)
    assert record.score == record.replayed().position.score == deals.BACKHOUSE_SPLIT_SCORE


@pytest.mark.parametrize("game_id", [0, -1, 10**30, -(10**30)])
def test_an_unknown_game(board, game_id):
    with pytest.raises(Refusal, match=f"no game {game_id}"):
        board.read(records.get, game_id)


def test_an_open_game_is_not_for_replay(board):
    with pytest.raises(Refusal, match="not finished"):
        board.read(records.for_replay, board.sit(board.call("owl")).id)


def test_searching(board):
    def ids(**wanted):
        return board.read(lambda tx: [each.id for each in records.search(tx, **wanted)])

    one, two = board.play("owl"), board.play("lark", BACKHOUSE)
    board.clock.advance(days=1)
    three = board.play("owl", mode=Mode.DAILY)
    assert ids() == [one, two, three]
    assert ids(account_id=board.player("owl").id) == [one, three]
    assert (ids(game="backhouse"), ids(mode=Mode.DAILY)) == ([two], [three])
    assert ids(between=(date(2026, 3, 1), date(2026, 3, 10))) == [one, two]
    assert ids(newest_first=True, limit=2) == [three, two]


def test_a_players_finished_games_come_latest_first_under_the_day_they_count_for(make_board):
    def ids(*between):
        found = board.read(records.finished_by, board.player("owl").id, "tripeaks", between)
        return [each.id for each in found]

    board, third = make_board("[tripeaks]\ngames_per_day = 1"), date(2026, 3, 3)
    orders = [{"mode": Mode.PRACTICE}, {}, {"mode": Mode.DAILY}, {"makeup_day": third}]
    played = [board.play("owl", **order) for order in orders]
    board.play("lark")
    board.play("owl", BACKHOUSE)
    board.clock.advance(days=1)
    board.sit(board.call("owl"))
    assert ids() == played[::-1]
    assert ids(third, third) == played[-1:]
