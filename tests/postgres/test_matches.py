"""Matches, tables and contests leave the board free, and two hosts decide each question once."""

import pytest

from carddoor.domain.play import seating
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, rooms, turns
from carddoor.features.matches.contests import contest, entering, fixtures, house, making
from carddoor.features.matches.duels import conceding, lists, offers
from carddoor.features.matches.match import Exit, State
from carddoor.features.matches.races import rules as races
from carddoor.features.tables import rules as tables
from carddoor.features.tables import seats
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode, StoredMatch
from tests.support import contests, duels
from tests.support.deals import WINNABLE
from tests.support.duels import AT_ONCE, terms


@pytest.fixture
def ann(board):
    return board.call("ann")


@pytest.fixture
def bob(board):
    return board.call("bob")


@pytest.fixture
def freely(board, race):
    """Runs a rule while another host is in the middle of a deal, and gives its result."""
    dealing = (seating.sit, board.call("owl"), seating.DealRequest(TRIPEAKS, Mode.SCORED, WINNABLE))

    def freely(*rule):
        _, result, waited = race(dealing, rule)
        assert not waited, rule[0]
        if isinstance(result, Exception):
            raise result
        return result

    return freely


def refusal(outcome):
    _, second, waited = outcome
    assert (isinstance(second, Refusal), waited) == (True, True), second
    return str(second)


def count(board, *where):
    return board.read(lambda tx: tx.count(*where))


def test_duels_do_not_wait_for_the_board(board, freely, ann, bob):
    def invitation():
        return freely(offers.seek, ann, terms(), bob.account_id).id

    freely(offers.against_house, ann, terms(), "steady")
    freely(offers.withdraw, invitation())
    freely(offers.decline, bob.account_id, invitation())
    invitation()
    freely(offers.refuse_all, bob.account_id)
    duel = freely(offers.accept, bob, invitation(), AT_ONCE)
    freely(turns.get_up, duel.id, bob.call_id)
    freely(advancing.excuse_outage, duel.id, board.clock.now())
    board.clock.advance(minutes=2)
    assert freely(conceding.claim, duel.id, ann).seats[1].exit is Exit.CLAIMED
    assert freely(conceding.resign, duel.id, ann).state is State.FINISHED


def test_races_do_not_wait_for_the_board(freely, ann, bob):
    room = freely(races.open_race, ann, "tripeaks").id
    freely(races.change_game, room, ann, "backhouse")
    freely(rooms.set_listed, room, ann, True)
    freely(rooms.add_house, room, ann, "steady")
    freely(rooms.enter, room, bob)
    assert freely(races.start_round, room, ann, TRIPEAKS, WINNABLE, AT_ONCE).round_in_play
    freely(rooms.remove, room, ann, 2)
    assert not freely(rooms.leave, room, ann.call_id, Exit.LEFT).is_open


def test_tables_do_not_wait_for_the_board(freely, ann, bob):
    table = freely(tables.open_table, ann, "hearts").id
    freely(rooms.enter, table, bob)
    freely(tables.choose, table, ann, "slow", True)
    assert freely(tables.start, table, ann).state is State.PLAYING
    alone = freely(tables.with_the_house, bob, "cribbage").id
    assert freely(tables.another, bob, alone).id > alone


def test_contests_do_not_wait_for_the_board(board, freely, ann, bob):
    freely(making.cup)
    own = freely(making.add_own, ann, "Ours", "tripeaks", 1, 1, True)
    freely(entering.keep_cards, own.id, [WINNABLE])
    freely(entering.by_code, own.id, bob.account_id)
    freely(entering.leave, own.id, bob.account_id)
    freely(entering.enter, own.id, bob)
    freely(house.store, board.read(house.next_game, own.id))
    freely(making.stop, own.id, ann.account_id)
    board.clock.advance(days=8)
    assert freely(contest.settle, own).ended_at
    assert freely(entering.present_week, own.id).id == own.id


def test_two_who_seek_at_once_get_one_duel(race, ann, bob):
    one, two, _ = race((offers.seek, ann, terms()), (offers.seek, bob, terms()))
    assert (two.id, two.state) == (one.id, State.PLAYING)


def test_a_player_on_two_hosts_has_one_live_duel(board, race, ann, bob):
    offered = [duels.seek(board, each, "cat").id for each in (ann, bob)]
    taking = [(offers.accept, board.call("cat"), each, AT_ONCE) for each in offered]
    assert refusal(race(*taking)) == "Finish your live duel with ann first."


def test_an_offer_that_is_being_taken_up_does_not_give_way(board, race, ann, bob):
    taking = (offers.accept, bob, duels.seek(board, ann).id, AT_ONCE)
    outcome = race(taking, (offers.against_house, board.call("ann"), terms(), "steady"))
    assert refusal(outcome) == "Finish your live duel with bob first."


def test_an_offer_is_either_withdrawn_or_taken_up(board, race, ann, bob):
    offer = duels.seek(board, ann).id
    outcome = race((offers.withdraw, offer), (offers.accept, bob, offer, AT_ONCE))
    assert refusal(outcome) == "That duel is no longer on offer."
    offer = duels.seek(board, ann).id
    _, kept, _ = race((offers.accept, bob, offer, AT_ONCE), (offers.withdraw, offer))
    assert kept.state is State.PLAYING


def test_a_house_duel_that_is_ending_does_not_give_way(board, race, ann):
    duel = board.write(offers.against_house, ann, terms(), "steady").id
    race((conceding.resign, duel, ann), (offers.seek, board.call("ann"), terms()))
    assert duels.state(board, duel).state is State.FINISHED


def test_the_challenges_that_wait_for_a_player_keep_their_limit(board, race, ann, bob, monkeypatch):
    monkeypatch.setattr(offers, "MOST_WAITING", 1)
    cat = board.player("cat").id
    outcome = race(*[(offers.seek, each, terms(live=False), cat) for each in (ann, bob)])
    assert refusal(outcome).startswith("cat has 1 challenges waiting")
    assert len(board.read(lists.on_offer, cat)) == 1


def test_of_two_who_resign_at_once_the_second_has_won(board, race):
    ann, bob, duel = duels.begin(board)
    outcome = race((conceding.resign, duel, ann), (conceding.resign, duel, bob))
    assert refusal(outcome) == "You have no such duel in play."
    assert duels.state(board, duel).winner == 1


def test_a_last_seat_goes_to_one(board, race, ann, bob):
    table = board.write(tables.open_table, ann, "cribbage").id
    outcome = race((rooms.enter, table, bob), (rooms.enter, table, board.call("cat")))
    assert refusal(outcome) == "That table is full: it has 2 seats."


def test_a_player_on_two_hosts_keeps_to_the_most_tables(board, race, ann, bob, monkeypatch):
    monkeypatch.setattr(seats, "MOST_TABLES", 1)
    table = board.write(tables.open_table, bob, "hearts").id
    outcome = race((tables.open_table, ann, "hearts"), (rooms.enter, table, board.call("ann")))
    assert refusal(outcome).startswith("A player may be at 1 tables.")


def test_two_who_ask_for_another_game_get_one_table(board, race, ann, bob):
    last = board.write(tables.open_table, ann, "cribbage").id
    board.write(rooms.enter, last, bob)
    one, two, _ = race((tables.another, ann, last), (tables.another, bob, last))
    assert one.id == two.id != last


def test_a_round_is_started_once_and_with_one_who_is_joining(board, race, ann, bob):
    room = board.write(races.open_race, ann, "tripeaks").id
    start = (races.start_round, room, ann, TRIPEAKS, WINNABLE, AT_ONCE)
    _, started, _ = race((rooms.enter, room, bob), start)
    assert [seat.user for seat in started.seats] == ["ann", "bob"]
    board.clock.advance(minutes=4)
    assert refusal(race(start, start)) == "This round is not over yet."


def test_entrants_get_a_seat_each_and_one_entry(board, race, ann, bob):
    made = contests.add(board)
    one, again, _ = race((entering.enter, made, ann), (entering.enter, made, board.call("ann")))
    assert one.id == again.id
    cat = board.player("cat").id
    _, entry, _ = race((entering.by_code, made, cat), (entering.enter, made, bob))
    assert entry.contest_seat == one.contest_seat + 2


def test_one_who_is_entering_can_neither_leave_nor_have_the_contest_dropped(board, race, ann, bob):
    made, other = (board.write(making.add_own, ann, "", "tripeaks", 1, 1, False).id for _ in "ab")
    outcome = race((entering.enter, made, ann), (entering.leave, made, ann.account_id))
    assert refusal(outcome) == "You can leave a contest only before your first deal."
    outcome = race((entering.enter, other, bob), (making.stop, other, ann.account_id))
    assert refusal(outcome) == "Somebody has begun it, so it runs until it closes."


def test_a_player_on_two_hosts_has_one_contest_that_repeats(race, ann):
    adding = (making.add_own, ann, "", "tripeaks", 1, 7, True)
    assert refusal(race(adding, adding)).startswith("You have a contest that repeats already")


def test_there_is_one_cup_and_the_house_plays_each_game_once(board, race):
    one, two, _ = race((making.cup,), (making.cup,))
    assert one.id == two.id
    job = (house.store, board.read(house.next_game, one.id))
    assert race(job, job)[1] is None
    assert board.read(fixtures.get, one.id).house_owes == one.house_owes - 1


def test_a_week_is_closed_once_and_followed_by_one(board, race, ann):
    week = board.write(making.add_own, ann, "", "tripeaks", 1, 7, True)
    board.clock.advance(days=8)
    one, two, _ = race((entering.present_week, week.id), (entering.present_week, week.id))
    assert one.id == two.id != week.id
    assert count(board, StoredMatch.kind == "contest") == 2
