"""A format is one class: a match of three seats is played, placed and voided with no more."""

from datetime import timedelta

import pytest

from carddoor.domain.admin import housekeeping
from carddoor.domain.play import records
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, turns
from carddoor.features.matches.match import Match
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals
from tests.support.board import moves_worth
from tests.support.duels import score


class Trio(Match):
    """A player, a guest and the house play two deals, for 2 points a seat beaten and 1 a tie."""

    kind = "trio"

    def marks(self, merits):
        return [sum((own > other) + (own >= other) for other in merits) - 1 for own in merits]

    @classmethod
    def begin(cls, tx, player, guest):
        seats = [
            {"account_id": player.player.id},
            {"guest_call": guest.call_id},
            {"house": "novice"},
        ]
        terms = {"minutes": 3, "started_at": tx.now, "call_id": player.call_id}
        return advancing.create(tx, cls, TRIPEAKS, [deals.WINNABLE] * 2, seats, **terms).id


def test_three_seats_play_from_start_to_end(board):
    ann, guest = board.call("ann"), board.call(None)
    trio, began = board.write(Trio.begin, ann, guest), board.clock.now()
    score(board, ann, trio, 30, 10)
    score(board, guest, trio, 20)
    with pytest.raises(Refusal, match="sealed until all"):
        board.read(records.for_replay, 1)
    for deal, points in enumerate((20, 40)):
        play = TRIPEAKS.play(deals.WINNABLE, moves_worth(points))
        board.write(turns.store_house, trio, 2, deal, play)
    assert [board.read(records.for_replay, n).user for n in (1, 3, 4)] == [
        "ann",
        "guest",
        "the house",
    ]
    assert board.read(Match.get, trio).state == "playing"

    board.clock.advance(minutes=4)  # the guest's second deal runs out of time
    derived = board.read(Match.get, trio)
    board.write(housekeeping.tidy)
    stored = board.read(Match.get, trio)
    assert (derived.is_behind, stored.is_behind) == (True, False)
    assert stored.closed_at == began + timedelta(minutes=3, seconds=30)
    assert derived.public() == stored.public()
    assert stored.public() == {
        "id": trio,
        "kind": "trio",
        "game": "tripeaks",
        "title": None,
        "code": None,
        "state": "finished",
        "voided": False,
        "seats": [
            {"user": "ann", "house": None, "games": [1, 2], "points": 6, "place": 1},
            {"user": None, "house": None, "games": [3], "points": 1, "place": 3},
            {"user": None, "house": "novice", "games": [4, 5], "points": 5, "place": 2},
        ],
    }
    board.write(advancing.set_voided, trio, True)
    assert all(game.voided for game in board.read(lambda tx: list(records.search(tx))))
