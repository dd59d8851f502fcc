"""Two hosts, at the worst moment: one has yet to commit when the other starts."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from carddoor.domain import notices
from carddoor.domain.accounts import accounts
from carddoor.domain.admin import resets
from carddoor.domain.play import seating
from carddoor.domain.play.seating import DealRequest, HeldElsewhere, NoGamesLeft
from carddoor.domain.presence import nodes, processes
from carddoor.domain.scores import standings
from carddoor.domain.site import Site
from carddoor.domain.transaction import concurrent
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, turns
from carddoor.features.matches.duels import offers
from carddoor.features.matches.match import State
from carddoor.features.talk import lines, wall
from carddoor.games.cards import PACK
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store import moves
from carddoor.store.database import Unavailable
from carddoor.store.postgres.opening import open_database
from carddoor.store.schema import Mode, Season
from carddoor.store.unread import Unread
from tests.support import duels
from tests.support.deals import WINNABLE, WINNING_MOVES

SCORED = DealRequest(TRIPEAKS, Mode.SCORED, WINNABLE)


def test_one_game_is_dealt_to_a_player_on_two_hosts(board, race):
    board.play("owl")
    one, two = board.call("owl"), board.call("owl")
    table, other, _ = race((seating.sit, one, SCORED), (seating.sit, two, SCORED))
    assert (type(other), other.game_id) == (HeldElsewhere, table.id)


def test_a_last_game_that_is_ending_is_neither_resumed_nor_dealt_again(board, race):
    for _ in range(9):
        board.play("owl")
    one, two = board.call("owl"), board.call("owl")
    table = board.sit(one)
    _, other, _ = race(
        (seating.finish, one, table, table.play, "resigned"), (seating.sit, two, SCORED)
    )
    assert isinstance(other, NoGamesLeft)


def test_a_game_is_resumed_with_the_moves_that_are_being_saved(board, race):
    one, two = board.call("owl"), board.call("owl")
    table = board.sit(one, cards=WINNABLE)
    save = moves.Save(table.id, one.call_id, TRIPEAKS.play(WINNABLE, WINNING_MOVES[:3]), True)
    _, taken, _ = race(
        (concurrent(lambda tx: moves.write(tx, [save])),), (seating.sit, two, SCORED)
    )
    assert taken.play.moves == WINNING_MOVES[:3]


def test_one_season_is_started_and_then_players_do_not_wait_for_each_other(board, race):
    def deals(*handles):
        return [(seating.sit, board.call(handle), SCORED) for handle in handles]

    assert [race(*deals(*pair))[2] for pair in (("ann", "bob"), ("cat", "dan"))] == [True, False]
    assert len(board.read(lambda tx: tx.rows(select(Season)))) == 1
    assert len(board.read(standings.of_month, "tripeaks")) == 4


def test_a_reset_waits_for_a_deal_and_counts_it(board, race):
    def reset(tx):
        return resets.reset(tx, ["tripeaks"], all_time=False, force=False)

    _, [effect], _ = race((seating.sit, board.call("owl"), SCORED), (reset,))
    assert effect.closing.games == 1


def test_there_is_one_daily_deal(board, race):
    one, two, _ = race(
        *[
            (seating.sit, board.call(handle), DealRequest(TRIPEAKS, Mode.DAILY, cards))
            for handle, cards in (("ann", WINNABLE), ("bob", PACK))
        ]
    )
    assert one.play.deal == two.play.deal == WINNABLE


def test_a_handle_goes_to_one(race):
    _, other, _ = race((accounts.sign_up, "Owl", None, None), (accounts.sign_up, "owl", None, None))
    assert str(other) == '"Owl" is taken.'


def test_a_node_number_goes_to_one(board, race):
    calls = [
        (nodes.begin_call, board.write(processes.start, "ssh"), nodes.Origin("ssh"), None)
        for _ in "ab"
    ]
    one, two, _ = race(*calls)
    assert (one.node, two.node) == (1, 2)


def test_an_open_challenge_goes_to_one(board, race):
    challenge = duels.seek(board, board.call("ann"), live=False).id
    _, other, _ = race(
        *[(offers.accept, board.call(each), challenge, duels.AT_ONCE) for each in ("bob", "cat")]
    )
    assert str(other) == "That duel is no longer on offer."


def test_two_duels_and_the_wall_do_not_wait_for_each_other(board, race):
    ann, _, one = duels.begin(board)
    cat, _, other = duels.begin(board, "cat", "dan")
    (_, dealt), (_, also_dealt), waited = race((turns.deal, one, ann), (turns.deal, other, cat))
    assert (dealt.id != also_dealt.id, waited) == (True, False)
    ending = (turns.finish, one, ann, dealt, dealt.play, "resigned")
    assert race(ending, (wall.say, cat.player.id, "Hello"))[1:] == (None, False)


def test_a_turn_is_dealt_once(board, race):
    ann, _, duel_id = duels.begin(board)
    (_, dealt), (_, again), _ = race((turns.deal, duel_id, ann), (turns.deal, duel_id, ann))
    assert (bool(dealt), again) == (True, None)


def test_a_duel_whose_sides_finish_together_is_closed(board, race):
    *holders, duel_id = duels.begin(board)
    endings = []
    for holder in holders:
        duels.score(board, holder, duel_id, 0, 0)
        table = duels.sit(board, holder, duel_id)
        endings.append((turns.finish, duel_id, holder, table, table.play, "resigned"))
    first, second, _ = race(*endings)
    assert (first.state, second.state) == (State.PLAYING, State.FINISHED)
    assert not second.is_behind


def test_a_match_is_judged_with_the_moves_that_are_being_saved(board, race):
    ann, _, duel_id = duels.begin(board)
    table = duels.sit(board, ann, duel_id)
    play = TRIPEAKS.play(WINNABLE, WINNING_MOVES[:5])
    saving = concurrent(lambda tx: moves.write(tx, [moves.Save(table.id, ann.call_id, play)]))
    _, duel, _ = race((saving,), (advancing.advance, duel_id))
    assert max(turn.score for turn in duel.turns) == play.position.score > 0


def test_a_player_on_two_hosts_has_one_allowance_of_lines(board, race):
    say = (wall.say, board.player("owl").id, "Hello")
    for _ in range(lines.MOST_LINES - 1):
        board.write(*say)
    _, refused, _ = race(say, say)
    assert (type(refused), str(refused)) == (Refusal, lines.TOO_FAST)


def test_a_notice_that_commits_late_is_still_read(board):
    with board.site.writing(concurrent=True) as slow:
        notices.post(slow, notices.Kind.MESSAGE, "first")
        with board.site.writing(concurrent=True) as quick:
            notices.post(quick, notices.Kind.MESSAGE, "second")
        early, unread = board.read(notices.read, Unread(0))
    late, unread = board.read(notices.read, unread)
    assert ([word.text for word in early + late], unread) == (["second", "first"], Unread(2))


def test_the_loser_of_a_deadlock_is_run_again(board):
    both_hold_one, runs = threading.Barrier(2), []

    @concurrent
    def cross(tx, first, second):
        runs.append(first)
        tx.lock(first)
        if runs.count(first) == 1:
            both_hold_one.wait(30)
        tx.lock(second)
        return accounts.create(tx, first).handle

    with ThreadPoolExecutor(2) as pool:
        made = list(pool.map(board.write, [cross] * 2, ["ann", "bob"], ["bob", "ann"]))
    assert (made, len(runs)) == (["ann", "bob"], 3)


def test_a_host_that_stalls_with_the_lock_loses_it_and_its_changes(board):
    with closing(open_database(board.url, create=False, lock_wait=0.3)) as database:

        def stall():
            with replace(board.site, database=database).writing() as tx:
                accounts.create(tx, "stalled")
                board.player("owl")  # which waits for the lock

        with pytest.raises(Unavailable):
            stall()
    assert [bool(board.read(accounts.find, each)) for each in ("stalled", "owl")] == [False, True]


def test_the_day_is_the_databases_whatever_the_hosts_clock_says(board, monkeypatch):
    class Fast(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=3)

    for module in ("store.database", "store.postgres.database", "domain.clock"):
        monkeypatch.setattr(f"carddoor.{module}.datetime", Fast)
    with closing(Site.open(board.places, create=False)) as site, site.writing() as tx:
        for moment in (tx.now, site.clock.now()):
            assert abs(moment - datetime.now(UTC)) < timedelta(hours=1)
