import pytest

from carddoor.domain import notices
from carddoor.domain.admin import administration, corrections, housekeeping
from carddoor.domain.play import records, seating
from carddoor.domain.play.seating import DealRequest, HeldElsewhere, NotHeld
from carddoor.domain.scores import standings
from carddoor.domain.site import shuffle_fairly
from carddoor.errors import Refusal
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.cards import PACK
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Account, Call, Mode
from tests.support.board import moves_worth
from tests.support.deals import WINNABLE, WINNING_MOVES


def totals(board):
    return [(row.points, row.played, row.won) for row in board.read(standings.of_month, "tripeaks")]


def stored_ids(board):
    return board.read(lambda tx: [game.id for game in records.search(tx)])


def posted(board, kind):
    return [word for word in board.read(notices.since, 0) if word.kind == kind]


def test_each_number_that_the_system_can_draw_is_another_order(monkeypatch):
    numbers = iter(range(24))
    monkeypatch.setattr("carddoor.domain.site.PACK", "ABCD")
    monkeypatch.setattr("carddoor.domain.site.randbelow", lambda limit: next(numbers) % limit)
    assert len({shuffle_fairly() for _ in range(24)}) == 24


def test_a_fair_shuffle_is_a_new_order_of_the_whole_pack():
    deals = {shuffle_fairly() for _ in range(20)}
    assert len(deals) == 20
    assert all(sorted(deal) == sorted(PACK) for deal in deals)


def test_a_dropped_line_keeps_the_game(board):
    first = board.call("owl")
    table = board.sit(first, cards=WINNABLE)
    board.save(first, table, moves_worth(40))
    board.hang_up(first)
    again = board.sit(board.call("owl"))
    assert (again.id, again.resumed) == (table.id, True)
    assert again.play == TRIPEAKS.play(WINNABLE, moves_worth(40))


def test_a_second_node_asks_the_first_to_let_go(board):
    first, second = board.call("owl"), board.call("owl")
    table = board.sit(first, cards=WINNABLE)
    asked = board.sit(second)
    [word] = posted(board, notices.Kind.TAKEOVER)
    assert asked == HeldElsewhere(first.node, table.id, word.id)
    assert (word.call_id, word.game_id, word.text) == (first.call_id, table.id, "your other call")
    assert board.save(first, table, moves_worth(20), release=True)
    assert board.sit(second).play.moves == moves_worth(20)


def test_a_claim_counts_only_against_the_sitting_that_it_was_made_on(board):
    first, second, third = (board.call("owl") for _ in range(3))
    order, table = DealRequest(TRIPEAKS, Mode.SCORED, PACK), board.sit(first)
    claim = board.sit(second).claim
    board.save(first, table, (), release=True)
    assert board.sit(first).resumed
    renewed = board.write(seating.sit, second, order, claim).claim
    assert board.sit(third).claim == renewed != claim
    assert board.write(seating.sit, third, order, renewed).resumed
    assert board.write(seating.sit, second, order, renewed).node == third.node


def test_once_it_is_taken_the_first_node_can_write_nothing(board):
    first, second = board.call("owl"), board.call("owl")
    table = board.sit(first, cards=WINNABLE)
    taken = board.take_over(second, DealRequest(TRIPEAKS, Mode.SCORED, PACK))
    assert not board.save(first, table, moves_worth(20))
    with pytest.raises(NotHeld):
        board.finish(first, table, WINNING_MOVES)
    assert totals(board) == [(0, 1, 0)]
    board.finish(second, taken, moves_worth(10))
    assert totals(board) == [(10, 1, 0)]


def test_a_dead_process_does_not_hold_a_game(board):
    table = board.sit(board.call("owl"))
    board.kill_processes()
    assert board.sit(board.call("owl")).id == table.id


def test_a_game_voided_in_mid_play_adds_nothing_until_it_is_put_back(board):
    board.score("owl", 10)
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.write(corrections.set_voided, table.id, True)
    board.finish(holder, table, WINNING_MOVES)
    assert totals(board) == [(10, 1, 0)]
    board.write(corrections.set_voided, table.id, False)
    assert totals(board) == [(2010, 2, 1)]


def test_a_game_ends_once(board):
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.finish(holder, table, WINNING_MOVES)
    with pytest.raises(NotHeld):
        board.finish(holder, table, WINNING_MOVES)
    assert totals(board) == [(2000, 1, 1)]


@pytest.mark.parametrize("then", ["resumed", "another dealt next day", "tidied next day"])
def test_a_win_whose_line_dropped_on_the_last_move_is_one_win(board, then):
    holder = board.call("owl")
    table = board.sit(holder, cards=WINNABLE)
    board.save(holder, table, WINNING_MOVES, release=True)
    if then == "resumed":
        board.write(seating.finish, holder, table, board.sit(holder).play, Ending.RESIGNED)
    else:
        board.clock.advance(days=1)
        board.write(housekeeping.tidy) if "tidied" in then else board.sit(holder)
    record = board.read(records.get, table.id)
    assert (record.ending, record.ended_at) == (Ending.WON, board.clock.now())
    assert totals(board)[0][::2] == (2000, 1)


def test_one_of_each_game_and_mode_may_be_open(board):
    holder = board.call("owl")
    kinds = [
        (game, mode)
        for game in (TRIPEAKS, BACKHOUSE)
        for mode in (Mode.SCORED, Mode.DAILY, Mode.PRACTICE)
    ]
    ids = [board.sit(holder, game, mode=mode).id for game, mode in kinds]
    assert [board.sit(holder, game, mode=mode).id for game, mode in kinds] == ids
    kept = [
        board.read(seating.kept_games, holder.player.id, key) for key in ("tripeaks", "backhouse")
    ]
    assert {game.game_id for games in kept for game in games} == set(ids)
    assert len(set(ids)) == 6


@pytest.mark.parametrize("mode", [Mode.SCORED, Mode.DAILY])
def test_only_practice_can_be_swapped_for_another_deal(board, mode):
    holder = board.call("owl")
    assert board.sit(holder, mode=mode).id == board.sit(holder, mode=mode, replace=True).id


def test_practice_scores_nothing_and_only_the_latest_is_kept(board):
    board.score("owl", 2000, mode=Mode.PRACTICE)
    others = board.score("lark", 10, mode=Mode.PRACTICE)
    holder = board.call("owl")
    board.sit(holder, mode=Mode.PRACTICE)
    latest = board.sit(holder, cards=PACK, mode=Mode.PRACTICE, replace=True)
    assert (latest.play.deal, stored_ids(board), totals(board)) == (PACK, [others, latest.id], [])


def test_guests_only_practise_and_their_games_go_with_them(board):
    one, other = board.call(None), board.call(None)
    for mode in (Mode.SCORED, Mode.DAILY):
        with pytest.raises(Refusal, match="Guests play practice"):
            board.sit(one, mode=mode)
    _, others, ones = (board.sit(guest, mode=Mode.PRACTICE).id for guest in (one, other, one))
    assert stored_ids(board) == [others, ones]
    board.hang_up(one)
    board.write(housekeeping.tidy)
    assert stored_ids(board) == [others]


def test_tidying_forgets_old_notices_and_guests_calls_but_not_players(board):
    guest, player = board.call(None), board.call("owl")
    board.hang_up(guest)
    board.hang_up(player)
    board.write(notices.post, notices.Kind.MESSAGE, "old")
    board.clock.advance(days=31)
    board.write(notices.post, notices.Kind.MESSAGE, "new")
    board.write(housekeeping.tidy)
    assert [word.text for word in board.read(notices.since, 0)] == ["new"]
    with board.site.reading() as tx:
        assert tx.get(Call, guest.call_id) is None
        assert tx.get(Call, player.call_id).ending == "hung up"


def test_a_game_stays_face_down_as_it_was_dealt(make_board):
    hard = make_board("[tripeaks]\nface_down = true")
    holder = hard.call("owl")
    assert hard.sit(holder).play.game.chosen == {"face_down": True}
    assert hard.sit(holder, BACKHOUSE).play.game.chosen == {}
    assert make_board().sit(holder).play.game.chosen == {"face_down": True}


def test_an_account_locked_or_deleted_in_mid_call_is_dealt_nothing(board):
    holder = board.call("owl")
    table = board.sit(holder)
    board.write(lambda tx: tx.update(Account, holder.player.id, locked=True))
    with pytest.raises(Refusal, match="locked"):
        board.sit(holder, BACKHOUSE)
    board.write(administration.remove, holder.player.id)
    with pytest.raises(Refusal, match="no longer exists"):
        board.sit(holder)
    with pytest.raises(NotHeld):
        board.finish(holder, table)


def test_news_is_of_wins_and_of_taking_the_lead(board):
    for handle, points in [("owl", 30), ("lark", 30), ("lark", 10), ("lark", 10), ("owl", 2000)]:
        board.score(handle, points)
    board.score("owl", 2000)
    board.score("lark", 2000, mode=Mode.DAILY)
    board.score("lark", 2000, mode=Mode.PRACTICE)
    assert [word.text for word in posted(board, notices.Kind.NEWS)] == [
        "lark took the lead in TriPeaks with 40",
        "owl took the lead in TriPeaks with 2,030",
        "owl won a game of TriPeaks",
        "lark won today's TriPeaks deal",
    ]
