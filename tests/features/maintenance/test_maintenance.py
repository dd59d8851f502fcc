"""Closing the board: who is warned and turned away, and that no game, clock or streak is lost."""

from datetime import timedelta
from functools import partial

import pytest

from carddoor.domain import maintenance
from carddoor.domain.accounts import accounts
from carddoor.domain.admin import housekeeping, log_reader
from carddoor.domain.play import records
from carddoor.domain.presence import nodes
from carddoor.errors import Refusal
from carddoor.features.badges import tally
from carddoor.features.daily import daily
from carddoor.features.matches.duels import offers
from carddoor.features.matches.match import State
from carddoor.features.matches.races import rules as races
from carddoor.features.moderation import staff
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support import deals, duels
from tests.support.terminals import ENTER, eventually


def close(board, message="Back by ten.", **delay):
    board.write(maintenance.turn_on, message, timedelta(**delay) or None)


def closed_for(board, **span):
    close(board, None)
    board.clock.advance(**span)
    board.write(housekeeping.tidy)
    board.write(maintenance.turn_off)


async def test_callers_on_every_process_are_warned_and_then_their_games_are_kept(start, call):
    one = await start(poll=0.05)
    other = await start(clock=one.board.clock, poll=0.05)
    other.hold_back_the_bus()
    ann = await call(one, "ann", "tripeaks")
    await ann.see(screen="23 left", text="23 cards in the stock")
    await ann.press(ENTER)
    await one.saved("d")
    close(other.board, minutes=20)
    await ann.see("closes for maintenance in 20 minutes. Back by ten.")
    one.board.clock.advance(minutes=14)
    await ann.press("2")  # so that she is not idle
    await eventually(lambda: not one.dispatcher.crowd[1].connection.keys)
    close(other.board, None, minutes=1)
    await ann.see("closes for maintenance in 1 minute. Back by ten.")
    one.board.clock.moment += timedelta(minutes=1)
    await ann.client.exit_status()
    await ann.see("The board is closed for maintenance. Back by ten.")
    await eventually(
        lambda: "maintenance" in one.board.read(log_reader.latest, 1, ["call"])[0].text
    )
    one.board.write(maintenance.turn_off)
    back = await call(one, "ann", "tripeaks")
    await back.see(screen="22 left", text="22 cards in the stock")


async def test_a_new_server_turns_away_all_but_moderators(board, start):
    board.write(staff.appoint, board.player("mod").id, True)
    close(board, "New <b>disk</b> \x1b[2J")
    server = await start(poll=0.05)
    for handle in ("ann", "guest"):
        turned_away = await server.call(handle)
        await turned_away.see("The board is closed for maintenance. New <b>disk</b> ?[2J")
        await turned_away.exit_status()
    ann = await server.connect("ann", server.register("ann"))
    assert "closed for maintenance" in (await ann.run("say hello")).stderr
    assert (await ann.run("scores")).exit_status == 0
    with pytest.raises(Refusal, match="closed for maintenance"):
        board.write(accounts.sign_up, "new one", None, None)
    moderator = await server.at_menu("mod")
    await moderator.see("closed for maintenance")
    board.write(staff.appoint, board.player("mod").id, False)
    await moderator.exit_status()


def test_no_live_duel_starts_that_could_not_finish(board):
    ann, bob = board.call("ann"), board.call("bob")
    close(board, minutes=17)
    duels.seek(board, ann, "bob")
    board.clock.advance(minutes=1)
    for begin in (
        lambda: duels.seek(board, bob, "ann"),
        lambda: board.write(offers.against_house, bob, duels.terms(), "novice"),
    ):
        with pytest.raises(
            Refusal, match=r"no time to finish that\. The board closes .* 16 minutes"
        ):
            begin()
    assert duels.seek(board, bob, "ann", live=False).state is State.WAITING


@pytest.mark.parametrize("ending", [maintenance.REASON, "line dropped"])
def test_a_live_duel_that_it_interrupts_lapses_unrated(board, ending):
    ann, bob, duel_id = duels.begin(board)
    duels.score(board, ann, duel_id, 10, 10, 10)
    board.write(nodes.end_call, bob.call_id, ending)
    closed_for(board, minutes=30)
    duel = duels.state(board, duel_id)
    assert (duel.state, duel.rated) == (State.LAPSED, False)


def test_a_round_of_a_race_lapses_too_and_no_other_starts_too_late(board):
    ann = board.call("ann")
    race = board.write(races.open_race, ann, "tripeaks").id
    start = partial(
        board.write, races.start_round, race, ann, TRIPEAKS, deals.WINNABLE, timedelta()
    )
    close(board, minutes=3)
    with pytest.raises(Refusal, match="no time to finish"):
        start()
    close(board, minutes=4)
    heat = start().rounds[-1].id
    board.clock.advance(minutes=1)
    closed_for(board, minutes=10)
    assert board.read(races.Round.get, heat).state is State.LAPSED


def test_a_slow_duels_clocks_stand_still(board):
    ann = board.call("ann")
    duel_id = duels.seek(board, ann, "bob", live=False).id
    board.clock.advance(hours=23)
    closed_for(board, days=8)
    board.clock.advance(minutes=59)
    board.write(housekeeping.tidy)
    assert duels.state(board, duel_id).awaits(0)
    board.clock.advance(minutes=2)
    assert not duels.state(board, duel_id).awaits(0)
    board.clock.advance(days=5, hours=23)
    assert duels.state(board, duel_id).state is State.WAITING
    board.clock.advance(hours=1)
    assert duels.state(board, duel_id).state is State.LAPSED


def test_a_scored_game_outlasts_the_midnight_that_it_covers_and_no_other(board):
    ann = board.call("ann")
    scored, of_the_day = board.sit(ann), board.sit(ann, mode=Mode.DAILY)
    board.hang_up(ann)
    closed_for(board, hours=40)
    board.write(housekeeping.tidy)
    assert board.read(records.get, of_the_day.id).finished
    ann = board.call("ann")
    assert board.sit(ann).id == scored.id
    board.hang_up(ann)
    board.clock.advance(days=1)
    board.write(housekeeping.tidy)
    assert board.read(records.get, scored.id).finished


def test_a_day_with_maintenance_breaks_no_streak_and_adds_nothing_to_it(board):
    def play_and_count():
        board.play("ann", cards=deals.WINNABLE, mode=Mode.DAILY)
        ann = board.player("ann").id
        for_badges = board.read(tally.current, ann).days_running["tripeaks"][1]
        return board.read(daily.streak, ann, "tripeaks"), for_badges

    assert play_and_count() == (1, 1)
    board.clock.advance(days=1)
    closed_for(board, hours=24)
    board.clock.advance(days=1)
    assert board.read(daily.streak, board.player("ann").id, "tripeaks") == 1
    assert play_and_count() == (2, 2)
    board.clock.advance(days=1)
    close(board, hours=1)
    board.write(maintenance.turn_off)  # It never began, so it excuses nothing.
    board.clock.advance(days=1)
    assert play_and_count() == (1, 1)
