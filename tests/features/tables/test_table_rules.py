"""Seats, clocks and records at a shared table, through the rules alone."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from carddoor.domain import maintenance, notices
from carddoor.domain.accounts import accounts
from carddoor.domain.admin import administration
from carddoor.errors import Refusal
from carddoor.features.badges import card, earned
from carddoor.features.matches import advancing, rooms
from carddoor.features.matches.match import State
from carddoor.features.tables import lists, rules
from carddoor.features.tables.rules import Answer
from carddoor.features.tables.seats import NoSeat
from carddoor.games.catalog import TABLE_GAMES
from carddoor.sdk import stacked
from tests.support.tables import Club


def is_over(table):
    return not table.is_open


def in_hand(number):
    return lambda table: len(table.hands) == number


def test_the_house_takes_the_empty_seats_and_a_game_leaves_a_record(board):
    club = Club(board, "ann", "bob", four_hands=True)
    assert club.table.names == ("ann", "bob", "House Elm", "House Oak")
    table = club.play_until(is_over)
    totals = [sum(hand.position.points[seat] for hand in table.hands) for seat in range(4)]
    assert (table.state, [len(hand.moves) for hand in table.hands]) == (
        "finished",
        [56, 56, 56, 52],
    )
    assert [seat.points for seat in table.seats] == totals
    assert table.final_places == [1 + sum(other < own for other in totals) for own in totals]
    shown = board.read(card.of_player, board.player("bob").id)
    [hearts] = [each for each in shown.games if each.has_played]
    figures = {each.name: each.value for each in hearts.figures}
    assert figures["Games"] == figures[f"{lists.ordinal(table.final_places[1])} place"] == "1"
    board.write(advancing.set_voided, club.id, True)
    assert not any(
        each.has_played for each in board.read(card.of_player, board.player("bob").id).games
    )


def test_a_repeated_or_stale_move_plays_nothing(board):
    club = Club(board, "ann", "bob")
    anns, bobs = club.answer(0), club.answer(1)
    club.play(0, anns)
    with pytest.raises(Refusal, match="moved on"):
        club.play(0, anns)
    club.play(1, bobs)  # Both chose at once, so ann's pass does not make bob's stale.
    club.play_until(lambda table: table.awaited == [0])
    old = club.answer(0)
    club.play()
    club.play_until(lambda table: table.awaited == [0])
    moves, fresh = club.moves, club.answer(0)
    for stale in (old._replace(move=fresh.move), fresh._replace(hand=1), fresh._replace(ply=99)):
        with pytest.raises(Refusal, match="moved on"):
            club.play(0, stale)
    with pytest.raises(Refusal, match="moved on"):
        club.play(1, fresh)
    assert club.moves == moves


def test_two_processes_that_send_one_move_store_it_once(board, make_board):
    club, boards = Club(board, "ann", house="sharp"), (board, make_board())
    club.play()
    with ThreadPoolExecutor(2) as threads:
        for ply in (1, 2, 3):
            move = Answer(0, ply, "")
            list(
                threads.map(
                    lambda it, move=move: it.write(rules.play_for_house, club.id, move), boards
                )
            )
            assert len(club.moves) == ply + 1


def test_a_house_that_nobody_thinks_for_plays_a_quick_move(board):
    club = Club(board, "ann", game="cribbage", house="sharp")
    club.play()
    assert len(club.wait(seconds=2).hands[0].moves) == 1
    assert len(club.wait(seconds=1).hands[0].moves) == 2


def test_one_person_has_no_clock_and_one_who_comes_back_starts_it_afresh(board):
    club = Club(board, "ann", "bob", game="cribbage")
    club.leave("bob")
    assert club.wait(hours=5).awaited == [0]
    club.enter("bob")
    assert club.wait(seconds=29).awaited == [0, 1]
    assert club.wait(seconds=1).active == []


def test_the_house_plays_for_one_whose_time_runs_out_until_they_are_back(board):
    club = Club(board, "ann", "bob", game="cribbage")
    club.play(0)
    assert club.wait(seconds=29).awaited == [1]
    assert [move[0] for move in club.wait(seconds=1).hands[0].moves] == ["0", "1", "1"]
    club.play()
    assert club.table.awaited == [0]
    assert board.write(rules.come_back, club.id, club.holders["bob"].call_id).active == [0, 1]


def test_a_dropped_line_is_played_for_and_an_empty_table_stands_still(board):
    club = Club(board, "ann", "bob", game="cribbage")
    club.play(0)
    board.hang_up(club.holders["bob"])
    moves = club.wait(seconds=0).hands[0].moves
    assert len(moves) == 3
    board.hang_up(club.holders["ann"])
    assert club.wait(days=29).hands[0].moves == moves
    assert club.wait(days=1).state is State.LAPSED


def test_a_newcomer_takes_a_house_seat_between_hands_and_sees_no_cards_before(board):
    club = Club(board, "ann")
    assert club.enter("bob").active == [0, 1]  # Nobody has moved yet.
    club.play()
    table = club.enter("cat")
    assert (table.active, table.names[2], table.own_seat(2, 0)) == ([0, 1], "House Elm", None)
    table = club.play_until(in_hand(2))
    assert (table.active, table.names[2], table.own_seat(2, 1)) == ([0, 1, 2], "cat", 2)


def test_one_account_cannot_hold_two_seats_even_by_giving_one_up(board):
    club = Club(board, "ann", "bob")
    first = club.holders["bob"]
    assert club.enter("bob").present == [0, 1]
    with pytest.raises(Refusal, match="moved on"):
        board.write(rules.play, club.id, first.call_id, club.answer(1))
    club.leave("bob", for_good=True)
    assert club.enter("bob").present == [0, 1]
    club.leave("bob", for_good=True)
    assert club.play_until(in_hand(2)).names[1] == "House Ash"


def test_a_full_table_says_so_and_one_who_was_removed_stays_out(board):
    club = Club(board, "ann", "bob", game="cribbage", starts=False)
    with pytest.raises(NoSeat, match="full"):
        club.enter("cat")
    board.write(rooms.remove, club.id, club.holders["ann"], 1)
    assert board.write(rules.start, club.id, club.holders["ann"]).names == ("ann", "House")
    with pytest.raises(Refusal, match="removed"):
        club.enter("bob")
    with pytest.raises(Refusal, match="closed to guests from your address"):
        board.write(rooms.enter, club.id, board.call(None))
    assert club.enter("cat").names == ("ann", "cat")


def test_an_open_table_is_not_listed_for_one_who_ignores_its_host(board):
    club, bob, cy = Club(board, "ann", starts=False), board.player("bob"), board.player("cy")
    board.write(rooms.set_listed, club.id, club.holders["ann"], True)
    board.write(accounts.set_preferences, bob.id, {"ignoring": (board.player("ann").id,)})
    assert [len(board.read(lists.open_to_all, each.id)) for each in (bob, cy)] == [0, 1]


def test_a_table_closes_when_its_last_player_gives_up(board):
    club = Club(board, "ann")
    assert club.leave("ann").is_open
    club.enter("ann")
    club.leave("ann", for_good=True)
    assert club.table.state is State.LAPSED


def test_a_slow_table_waits_a_day_and_tells_whose_turn_it_is(board):
    club = Club(board, "ann", "bob", game="cribbage", slow=True)
    bob = board.player("bob").id
    club.play(1)
    club.leave("bob")
    club.play(0)
    [told] = [each for each in board.read(notices.since, 0) if "turn" in each.text]
    assert (told.account_id, lists.is_turn_of(club.table, bob)) == (bob, True)
    board.write(maintenance.turn_on, None, None)
    board.clock.advance(hours=6)
    board.write(maintenance.turn_off)
    assert club.wait(hours=23).awaited == [1]
    board.clock.advance(hours=2)
    board.write(advancing.tidy)
    assert (len(club.moves), club.table.awaited) == (3, [0])


def test_a_player_may_be_at_ten_slow_tables_and_a_guest_at_none(board):
    for _ in range(10):
        club = Club(board, "ann", slow=True)
    with pytest.raises(Refusal, match="10 slow tables"):
        Club(board, "ann", slow=True)
    with pytest.raises(Refusal, match="10 slow tables"):
        Club(board, "bob", "ann", slow=True)
    with pytest.raises(Refusal, match="with an account"):
        club.enter(None)


def test_a_deleted_players_seat_goes_to_the_house(board):
    club = Club(board, "ann", "bob", game="cribbage")
    club.leave("bob")
    board.hang_up(club.holders["bob"])
    board.write(administration.remove, board.player("bob").id)
    assert club.play_until(in_hand(2)).names == ("ann", "House")


@pytest.mark.parametrize("is_gone", [True, False], ids=["uninstalled", "changed"])
def test_a_table_outlasts_its_rules_and_then_closes(board, monkeypatch, is_gone):
    club, game = Club(board, "ann", game="cribbage"), TABLE_GAMES["cribbage"]
    club.play()
    changed = replace(game, start=lambda deal, *rest: game.start(deal[::-1], *rest))
    monkeypatch.setitem(TABLE_GAMES, "cribbage", None if is_gone else changed)
    assert len(club.table.in_full()["hands"][0]["moves"]) == 3
    assert club.wait(days=30).state is State.LAPSED


def test_a_badge_is_earned_by_a_hand(board):
    board.deck.stacked.append(stacked("KC 5C QC 5D 9C 5H 8C JS 2D AC 2H AD 5S"))
    Club(board, "ann", game="cribbage").play_until(in_hand(2))
    held = board.read(earned.of_player, board.player("ann").id)
    assert "cribbage.two-dozen" in [each.badge.key for each in held]
