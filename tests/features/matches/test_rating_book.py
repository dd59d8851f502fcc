"""Stored ratings are only a short cut: whatever happens, they give what the duels would."""

from random import Random

import pytest
from sqlalchemy import delete, select

from carddoor.domain.accounts import boards, identities
from carddoor.domain.admin import administration
from carddoor.features.matches import advancing
from carddoor.features.matches.duels import rating_book, ratings, upkeep
from carddoor.features.privacy.rules import delete_own
from carddoor.store.schema import RatingMark, StoredRating
from tests.support.duels import begin, played, score
from tests.sysop.conftest import Sysop

GAME, NAMES = "tripeaks", ("ann", "bob", "cat", "dan", "eve", "fay")


class Undone(Exception):
    pass


def every_look(tx):
    whole = ratings.ladder(tx, GAME)
    viewers = range(1, len(NAMES) + 2)
    heads = [ratings.top(tx, GAME, rows, who) for rows in (1, 3) for who in viewers]
    for (head, own), who in zip(heads, [*viewers] * 2, strict=True):
        assert head == whole[: len(head)]
        assert own is None or own == next(row for row in whole if row.account_id == who)
    return whole, heads, [ratings.of_player(tx, who, GAME) for who in viewers]


def from_the_duels_alone(board):
    def look(tx):
        tx.run(delete(StoredRating))
        tx.run(delete(RatingMark))
        raise Undone(every_look(tx))

    with pytest.raises(Undone) as seen:
        board.write(look)
    return seen.value.args[0]


def mark(board):
    return board.read(lambda tx: tx.value(select(RatingMark.duel_id)))


def tidy(board):
    board.clock.advance(minutes=2)
    board.tidy()


@pytest.fixture
def duels(board, monkeypatch):
    """Nine that are stored, in three batches, and three since."""
    monkeypatch.setattr(rating_book, "BATCH", 4)
    chance = Random(4)
    older = [played(board, *chance.sample(NAMES, 2), chance.choice([0, 10, 10])) for _ in range(9)]
    tidy(board)
    assert mark(board) == older[-1]
    return older + [played(board, *pair) for pair in (NAMES[:2], NAMES[2:0:-1], ("gus", "ann"))]


CHANGES = {
    "nothing": lambda board, duels: None,
    "an old void": lambda board, duels: board.write(advancing.set_voided, duels[2], True),
    "a void at the mark": lambda board, duels: board.write(advancing.set_voided, duels[8], True),
    "a new void": lambda board, duels: board.write(advancing.set_voided, duels[-1], True),
    "a deletion": lambda board, _: board.write(upkeep.before_removal, board.player("dan").id),
    "a departure": lambda board, _: board.write(delete_own, board.player("dan").id),
    "a link": lambda board, _: board.write(
        upkeep.merge, board.player("dan").id, board.player("eve").id
    ),
    "unranking": lambda board, _: board.write(
        administration.edit, board.player("bob").id, ranked=False
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_every_look_is_that_of_the_duels_alone(board, duels, change):
    before = board.read(every_look)
    CHANGES[change](board, duels)
    rating_book.finish_drafts(board.site)
    after = from_the_duels_alone(board)
    assert (after == before) == (change == "nothing")
    assert board.read(every_look) == after
    tidy(board)
    assert board.read(every_look) == after
    assert mark(board) in duels[-3:]


@pytest.mark.slow
def test_a_void_that_is_undone_counts_again(board, duels):
    before = board.read(every_look)
    board.write(advancing.set_voided, duels[2], True)
    tidy(board)
    board.write(advancing.set_voided, duels[2], False)
    tidy(board)
    assert board.read(every_look) == before


@pytest.mark.slow
def test_a_long_history_shows_the_old_ratings_until_the_new_are_whole(board, duels, monkeypatch):
    before = board.read(every_look)
    board.write(advancing.set_voided, duels[2], True)
    assert board.write(rating_book.catch_up, GAME)
    assert board.read(every_look) == before
    with monkeypatch.context() as short_history:
        short_history.setattr(rating_book, "BATCH", 300)
        assert board.read(every_look) == from_the_duels_alone(board) != before
    board.write(advancing.set_voided, duels[0], True)  # The draft has taken this one in.
    tidy(board)
    assert board.read(every_look) == from_the_duels_alone(board)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["duel void 1", "user delete dan --yes", "user link [TB]zed dan --yes"]
)
def test_the_ratings_are_right_when_the_sysops_command_ends(board, duels, command):
    sysop = Sysop(board)
    sysop("board", "add", "Bunker", "--tag", "TB")
    board.write(identities.enter_from, board.read(boards.by_tag, "TB"), "zed")
    played(board, "[TB]zed", "ann")
    tidy(board)
    before = board.read(every_look)
    sysop(*command.split())
    assert board.read(every_look) == from_the_duels_alone(board) != before


def test_an_end_that_is_stored_late_takes_its_place_in_the_order(board):
    ann, _, late = begin(board)
    score(board, ann, late, 10, 10, 10)
    board.clock.advance(hours=1)  # bob's clocks run out, and nobody looks
    sooner = played(board, "cat", "ann")
    board.clock.advance(minutes=2)
    board.write(rating_book.catch_up, GAME)
    assert mark(board) == sooner
    expected = from_the_duels_alone(board)
    assert [(row.user, row.played) for row in expected[0]] == [("cat", 1), ("ann", 2), ("bob", 1)]
    assert board.read(every_look) == expected
    board.write(advancing.advance, late)
    assert board.read(every_look) == expected
