"""Who wins, what the clocks do, and how ratings follow."""

import pytest

from carddoor.domain.admin import administration, archive, housekeeping
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, turns
from carddoor.features.matches.duels import lists, offers, ratings
from carddoor.features.matches.duels.duel import TIED
from carddoor.features.matches.match import State
from carddoor.games.backhouse.spec import BACKHOUSE
from tests.support import deals
from tests.support.board import moves_worth
from tests.support.duels import AT_ONCE, begin, played, score, seek, sit, state, terms


def ladder(board):
    return [ratings.public(rung) for rung in board.read(ratings.ladder, "tripeaks")]


def test_more_deals_take_the_duel_whatever_the_points(board):
    ann, bob, duel = begin(board)
    score(board, ann, duel, 20, 20, 0)
    score(board, bob, duel, 10, 10)
    assert state(board, duel).state is State.PLAYING  # all three are played
    score(board, bob, duel, 2000)
    assert state(board, duel).public_duel() == {
        "id": duel,
        "game": "tripeaks",
        "live": True,
        "rated": True,
        "voided": False,
        "state": "finished",
        "drawn": False,
        "winner": "ann",
        "sides": [
            {"user": "ann", "house": None, "games": [1, 2, 3], "deals_won": 2},
            {"user": "bob", "house": None, "games": [4, 5, 6], "deals_won": 1},
        ],
    }


def test_stock_left_parts_two_wins_and_nothing_else(board):
    ann, bob, duel = begin(board)
    table = sit(board, ann, duel)
    thrifty = table.play.game.solve(table.play.position).moves
    assert thrifty.count("d") != deals.WINNING_MOVES.count("d")
    board.finish(ann, table, thrifty)
    board.finish(ann, sit(board, ann, duel), [*moves_worth(30), "d", "d"])
    board.clock.advance(seconds=20)
    score(board, ann, duel, 2000)
    score(board, bob, duel, 2000, 30, 2000)
    fewer_draws = int(thrifty.count("d") > deals.WINNING_MOVES.count("d"))
    assert state(board, duel).takers == (fewer_draws, TIED, TIED)


def test_live_clocks_run_out_with_no_job_and_no_late_move_counts(board):
    ann, bob, duel = begin(board)
    table = sit(board, ann, duel)
    board.save(ann, table, moves_worth(30))
    score(board, bob, duel, 20, 10, 0)
    board.clock.advance(minutes=5, seconds=2)
    assert state(board, duel).takers[0] is None  # her node may be saving her last move
    board.clock.advance(seconds=1)
    assert state(board, duel).takers == (0, None, None)
    assert board.read(archive.game, table.id).ending == "expired"
    board.clock.advance(minutes=10, seconds=56)  # two more deals, each after its 30 seconds
    assert state(board, duel).state is State.PLAYING
    board.clock.advance(seconds=1)
    derived = state(board, duel)
    assert (derived.state, derived.takers, derived.drawn) == ("finished", (0, 1, TIED), True)
    assert [rung["played"] for rung in ladder(board)] == [1, 1]

    board.write(housekeeping.tidy)
    assert not board.save(ann, table, moves_worth(40))
    assert state(board, duel).public_duel() == derived.public_duel()
    assert state(board, duel).closed_at == derived.closed_at


def test_the_next_clock_starts_when_the_deal_is_asked_for(board):
    ann, _, duel = begin(board)
    score(board, ann, duel, 10)
    board.clock.advance(seconds=10)
    sit(board, ann, duel)
    assert (state(board, duel).seats[0].turns[1].closes_at - board.clock.now()).seconds == 300


def test_a_challenge_is_played_at_once_and_has_its_own_deadlines(board):
    ann, bob = board.call("ann"), board.call("bob")
    taken, ignored = seek(board, ann, live=False).id, seek(board, ann, "cat", live=False).id
    assert board.write(offers.withdraw, taken).state is State.WAITING
    score(board, ann, taken, 50)
    board.clock.advance(hours=24, seconds=3)
    assert not board.write(turns.deal, taken, ann)[0].awaits(0)
    board.clock.advance(days=5)
    assert seek(board, bob, live=False).id == taken
    score(board, bob, taken, 40, 10)
    board.clock.advance(days=1)
    assert (state(board, ignored).state, state(board, ignored).rated) == ("lapsed", False)
    with pytest.raises(Refusal, match="no longer on offer"):
        board.write(offers.accept, board.call("cat"), ignored, AT_ONCE)
    assert state(board, taken).state is State.PLAYING
    board.clock.advance(days=6)
    assert state(board, taken).takers == (0, 1, TIED)


def test_news_is_what_waits_and_what_has_ended_since(board):
    ann, bob = board.call("ann"), board.call("bob")
    duel, left_at = seek(board, ann, "bob", live=False).id, board.clock.now()

    def news(holder, since=left_at):
        return [each.id for each in board.read(lists.news, holder.player.id, since)]

    score(board, ann, duel, 10, 10, 10)
    assert (news(ann), news(bob)) == ([], [duel])
    board.clock.advance(hours=1)
    score(board, bob, seek(board, bob, live=False).id, 0, 0, 0)
    assert (news(ann), news(ann, board.clock.now())) == ([duel], [])


def test_the_rules_are_fixed_when_the_duel_is_made(make_board):
    board = make_board("[tripeaks]\nface_down = true")
    _, bob, duel = begin(board)
    assert sit(make_board(), bob, duel).play.game.chosen == {"face_down": True}


def test_the_head_of_the_ladder_and_a_viewer_below_it_agree_with_the_whole(board):
    for winner, loser in (("ann", "bob"), ("cat", "dan"), ("eve", "bob")):
        played(board, winner, loser)
    whole = board.read(ratings.ladder, "tripeaks")
    assert [row.user for row in whole] == ["ann", "cat", "eve", "dan", "bob"]
    for place, row in enumerate(whole):
        own = row if place else None
        assert board.read(ratings.top, "tripeaks", 1, row.account_id) == (whole[:2], own)
    assert board.read(ratings.top, "tripeaks", 10, None) == (whole, None)


def test_ratings_follow_the_rated_duels_and_a_void_recomputes_them(board):
    played(board, "ann", "bob")
    after_one = ladder(board)
    assert [(row["user"], row["won"], row["provisional"]) for row in after_one] == [
        ("ann", 1, True),
        ("bob", 0, True),
    ]
    assert after_one[0]["rating"] - 1500 == 1500 - after_one[1]["rating"] > 0
    second = played(board, "bob", "ann")
    after_two = ladder(board)
    assert board.write(advancing.set_voided, second, True)
    assert ladder(board) == after_one != after_two
    assert board.write(advancing.set_voided, second, False)
    assert ladder(board) == after_two

    third, fourth = played(board, "ann", "bob", points=0), played(board, "ann", "bob")
    assert [state(board, duel).rated for duel in (third, fourth)] == [True, False]
    ids = board.player("ann").id, board.player("bob").id
    assert board.read(lists.head_to_head, *ids, "tripeaks") == (2, 1, 1)
    board.clock.advance(days=1)
    played(board, "ann", "bob")
    played(board, "ann", "cat")
    board.write(administration.edit, board.player("cat").id, ranked=False)
    assert [(row["user"], row["played"], row["provisional"]) for row in ladder(board)] == [
        ("ann", 5, False),
        ("bob", 4, True),
    ]


def test_provisional_players_come_last_and_ninety_idle_days_make_one_provisional_again(board):
    for winner in ("ann", "bob", "ann", "bob", "ann"):
        played(board, winner, {"ann": "bob", "bob": "ann"}[winner])
        board.clock.advance(days=1)
    played(board, "kid", "ann")

    def order():
        board.clock.advance(minutes=2)
        board.write(housekeeping.tidy)
        whole = board.read(ratings.ladder, "tripeaks")
        assert board.read(ratings.top, "tripeaks", 1, whole[2].account_id) == (whole[:1], whole[2])
        return [(row.rank, row.user, row.provisional) for row in whole]

    assert order() == [(1, "ann", False), (2, "bob", False), (3, "kid", True)]
    assert max(ladder(board), key=lambda row: row["rating"])["user"] == "kid"
    board.clock.advance(days=89)
    assert order() == [(1, "ann", False), (2, "kid", True), (3, "bob", True)]
    played(board, "bob", "kid", points=0)
    assert [provisional for *_, provisional in order()] == [False, False, True]


def test_luck_and_the_house_are_never_rated_and_house_duels_cannot_fill_the_disk(board):
    assert not state(board, begin(board, game=BACKHOUSE)[2]).rated
    cat = board.call("cat")
    win = board.write(offers.against_house, cat, terms(), "sharp").id
    for deal in range(3):
        board.write(turns.store_house, win, 1, deal, board.read(turns.opening, win, deal))
    score(board, cat, win, 10, 10, 10)
    for _ in range(offers.HOUSE_DUELS_KEPT + 2):
        duel = board.write(offers.against_house, cat, terms(), "novice")
        sit(board, cat, duel.id)
    assert not duel.rated
    assert board.read(archive.count) == offers.HOUSE_DUELS_KEPT + 6
    assert state(board, win).winner == 0
    board.clock.advance(minutes=21)
    assert state(board, duel.id).state is State.LAPSED  # the house never played, so nobody won


def test_a_guests_duel_goes_with_the_call_and_a_players_keeps_the_houses_games(board):
    for holder in (ann := board.call("ann"), guest := board.call(None)):
        duel = board.write(offers.against_house, holder, terms(), "sharp").id
        board.write(turns.store_house, duel, 1, 0, board.read(turns.opening, duel, 0))
        score(board, holder, duel, 10)
    with pytest.raises(Refusal, match="not your duel"):
        board.write(turns.deal, duel, board.call(None))
    board.hang_up(ann)
    board.hang_up(guest)
    board.write(housekeeping.tidy)
    assert [game.user for game in archive.games(board.site)] == ["the house", "ann"]
