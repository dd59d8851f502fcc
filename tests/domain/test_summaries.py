"""Summaries are only a short cut: whatever happens, a card shows what the games alone would."""

from contextlib import suppress

import pytest
from sqlalchemy import select

from carddoor.domain.admin import administration, corrections, resets
from carddoor.domain.admin.corrections import Figures
from carddoor.domain.scores import statistics, summaries, summing
from carddoor.features.badges import card
from carddoor.features.matches import advancing
from carddoor.features.matches.duels import lists, offers
from carddoor.store import totals
from carddoor.store.schema import StoredSummary
from tests.bench.past import play_cribbage
from tests.support import duels
from tests.support.board import moves_worth
from tests.support.deals import WINNABLE

GAME = "tripeaks"


class Undone(Exception):
    pass


def look(tx):
    """Gives all that is summed up about Ann, who is account 1. Bob is account 2."""
    meetings = lists.head_to_head(tx, 1, 2, GAME)
    return card.of_player(tx, 1), statistics.of_player(tx, 1, GAME), meetings


def checked_look(board):
    with suppress(Undone), board.site.writing() as tx:
        seen = look(tx)
        totals.forget_summaries(tx)
        assert look(tx) == seen
        raise Undone
    return seen


def summed_before(board):
    months = select(StoredSummary.before_month).where(StoredSummary.account_id == 1).distinct()
    return [str(month) for month in board.read(lambda tx: tx.values(months))]


def titles(seen):
    return {each.badge.key for each in seen[0].badges if "champion" in each.badge.key}


@pytest.fixture
def march(board):
    """It is April, and Ann is on. In March she came second to Bob, and beat him in a duel."""
    board.score("ann", 100)
    ids = {"bobs game": board.score("bob", 200), "duel": duels.played(board, "ann", "bob")}
    ids["table"] = board.write(play_cribbage, board.call("ann")).id
    board.clock.set("2026-04-02T12:00")
    board.tidy()
    assert summed_before(board) == ["2026-04-01"]
    return ids


CHANGES = {
    "a rival's game is voided": lambda b, ids: b.write(
        corrections.set_voided, ids["bobs game"], True
    ),
    "a rival is unranked": lambda b, _: b.write(administration.edit, 2, ranked=False),
    "a rival is deleted": lambda b, _: b.write(administration.erase, 2),
    "a duel is voided": lambda b, ids: b.write(advancing.set_voided, ids["duel"], True),
    "a table is voided": lambda b, ids: b.write(advancing.set_voided, ids["table"], True),
    "a correction": lambda b, _: b.write(corrections.correct, 1, GAME, Figures(70)),
    "a reset": lambda b, _: b.write(resets.reset, [GAME], all_time=True, force=True),
    "a new game": lambda b, _: b.score("ann", 250),
    "a new duel": lambda b, _: duels.played(b, "bob", "ann"),
    "the clock goes back": lambda b, _: (b.clock.set("2026-03-31T12:00"), b.score("ann", 250)),
    "the clock goes far back": lambda b, _: (b.clock.set("2026-01-31T12:00"), b.score("ann", 250)),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_and_after_the_next_summing(board, march, change):
    before = checked_look(board)
    CHANGES[change](board, march)
    after = checked_look(board)
    assert after[1:] != before[1:] or after[0][2:4] != before[0][2:4]
    assert bool(titles(after)) >= change.startswith("a rival")
    board.clock.set("2026-05-02T12:00")
    board.tidy()
    assert summed_before(board) == ["2026-05-01"]
    checked_look(board)


def test_what_is_still_in_play_is_left_out_until_it_ends(board):
    board.clock.set("2026-03-31T23:00")
    ann = board.call("ann")
    challenge = duels.seek(board, board.call("bob"), live=False).id
    table = board.sit(ann, cards=WINNABLE)
    board.clock.set("2026-04-01T12:00")
    board.tidy()
    assert summed_before(board) == []
    board.finish(ann, table, moves_worth(100))
    board.tidy()
    assert summed_before(board) == ["2026-04-01"]

    board.write(offers.accept, ann, challenge, duels.AT_ONCE)
    duels.score(board, ann, challenge, 10, 10, 10)
    board.clock.advance(days=1)  # Bob's time runs out.
    board.tidy()
    seen = checked_look(board)
    assert (seen[1].points, seen[2]) == (100, (1, 0, 0))
    assert titles(seen) == {"day-champion", "month-champion"}


def test_a_player_who_is_away_is_summed_when_asked_for(board):
    board.score("ann", 100)
    assert not board.read(summaries.are_missing, 1)
    board.clock.set("2026-04-02T12:00")
    board.tidy()
    assert board.read(summaries.are_missing, 1)
    for account_id in (1, 99):
        board.write(summing.go_on, account_id)
    assert (summed_before(board), board.read(summaries.are_missing, 1)) == (["2026-04-01"], False)
    assert checked_look(board)[1].points == 100
