"""Sealed cards, races, and whatever can happen to a player in the middle of a duel."""

import pytest
from sqlalchemy import select

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import (
    administration,
    corrections,
    housekeeping,
    linking,
    resets,
    score_check,
)
from carddoor.domain.play import codes, records, seating, watching
from carddoor.domain.presence import nodes
from carddoor.domain.scores import overview
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, turns
from carddoor.features.matches.duels import conceding, lists, offers, ratings
from carddoor.features.matches.match import Match, State
from carddoor.features.matches.stored import MATCHES
from carddoor.store.schema import DoorIdentity, LogEntry, Mode, StoredNotice
from tests.support.board import in_processes, moves_worth
from tests.support.duels import AT_ONCE, begin, played, score, seek, sit, state


def all_duels(board):
    return board.read(lambda tx: list(Match.matching(tx, MATCHES)))


def said(board):
    return board.read(
        lambda tx: tx.values(select(StoredNotice.text)) + tx.values(select(LogEntry.text))
    )


def test_a_deal_is_sealed_from_everybody_until_both_have_finished_it(board):
    ann, bob, duel = begin(board)
    table = sit(board, ann, duel)
    board.write(nodes.report, {ann.call_id: nodes.Presence("Playing", table.id)})

    def watchers_see():
        """The opponent, her own second node, and a guest who may be either of them."""
        watchers = (bob.player.id, ann.player.id, None)
        seen = board.read(watching.glimpses, [(ann.call_id, each) for each in watchers])
        return {bool(each.record) for each in seen.values()}

    assert watchers_see() == {False}
    board.finish(ann, table, moves_worth(2000))
    assert watchers_see() == {False}
    with pytest.raises(Refusal, match="sealed until all"):
        board.read(records.for_replay, table.id)
    with pytest.raises(Refusal, match="sealed until all"):
        board.write(codes.share, table.id, ann.player.id, 10)
    score(board, bob, duel, 10, 10)
    assert watchers_see() == {True}
    assert board.read(records.for_replay, table.id).score == 2000
    with pytest.raises(Refusal, match="sealed until all"):
        board.read(records.for_replay, state(board, duel).seats[1].turns[1].game_id)


@pytest.mark.parametrize("how", ["lapses", "declined", "voided"])
def test_a_challenge_makes_no_news_and_opens_only_when_it_is_past_taking_up(board, how):
    ann, bob = board.call("ann"), board.call("bob")
    duel = seek(board, ann, "bob", live=False).id
    score(board, ann, duel, 2000, 2000)
    last = sit(board, ann, duel)
    assert not [line for line in said(board) if "won" in line or "2,000" in line]
    with pytest.raises(Refusal, match="sealed"):
        board.read(records.for_replay, 1)
    if how == "lapses":
        board.clock.advance(days=7)
        board.write(housekeeping.tidy)
    elif how == "declined":
        board.write(offers.decline, bob.player.id, duel)
    else:
        board.write(advancing.set_voided, duel, True)
        board.write(advancing.set_voided, duel, False)
    assert board.read(records.for_replay, 1).score == 2000
    assert not board.save(ann, last, moves_worth(10))
    with pytest.raises(Refusal, match="no longer on offer"):
        board.write(offers.accept, bob, duel, AT_ONCE)


RACE = """
    from pathlib import Path
    from carddoor.features.matches.duels import offers
    from carddoor.errors import Refusal
    from tests.support import duels
    from tests.support.board import Board

    directory, handle, other, challenge = sys.argv[1:]
    board = Board(Path(directory))
    holder = board.call(handle)
    go()
    print(duels.seek(board, holder, other).id)
    try:
        print(board.write(offers.accept, holder, int(challenge), duels.AT_ONCE).id)
    except Refusal as refusal:
        print(refusal)
"""


@pytest.mark.slow
def test_processes_that_invite_each_other_or_accept_one_challenge_get_one_duel(board):
    board.player("bob"), board.player("cat")
    challenge, where = seek(board, board.call("ann"), live=False).id, board.places.data_dir
    printed = in_processes(RACE, (where, "bob", "cat", challenge), (where, "cat", "bob", challenge))
    assert sorted(printed) == ["2\n1", "2\nThat duel is no longer on offer."]
    assert [duel.state for duel in all_duels(board)] == ["playing", "playing"]


def test_a_live_offer_stands_only_while_its_caller_is_on_and_free(board):
    ann, bob = board.call("ann"), board.call("bob")
    first, second = seek(board, ann).id, seek(board, board.call("ann")).id
    assert [state(board, duel).state for duel in (first, second)] == ["lapsed", "waiting"]
    board.kill_processes()
    third = seek(board, bob := board.call("bob")).id
    assert (state(board, second).state, third) == ("lapsed", 3)
    seek(board, board.call("cat"))
    assert board.write(offers.withdraw, third).state is State.PLAYING  # too late
    with pytest.raises(Refusal, match="Finish your live duel with cat first"):
        seek(board, bob, "ann")


def test_a_second_node_takes_the_deal_over_and_gets_no_second_try(board):
    ann, _, duel = begin(board)
    table, again = sit(board, ann, duel), board.call("ann")
    board.save(ann, table, moves_worth(20))
    assert isinstance(sit(board, again, duel), seating.HeldElsewhere)
    board.save(ann, table, moves_worth(30), release=True)
    taken = sit(board, again, duel)
    assert (taken.id, taken.play.position.score) == (table.id, 30)
    assert not board.save(ann, table, moves_worth(40))


def test_midnight_a_reset_a_restart_and_a_new_name_leave_it_to_be_finished(make_board):
    board = make_board()
    board.clock.set("2026-03-31T23:59")
    ann, bob, duel = begin(board)
    board.save(ann, sit(board, ann, duel), moves_worth(20))
    board.kill_processes()
    board.clock.advance(minutes=2)
    board = make_board(clock=board.clock)
    board.write(housekeeping.tidy)
    board.score("bob", 10)
    board.write(resets.reset, ["tripeaks"], all_time=True, force=True)
    board.write(administration.edit, ann.player.id, name="Anne")
    anne, bob = board.call("Anne"), board.call("bob")
    assert sit(board, anne, duel).play.position.score == 20
    score(board, anne, duel, 30, 0, 0)
    score(board, bob, duel, 20, 0, 0)
    board.write(housekeeping.tidy)
    assert state(board, duel).public_duel()["winner"] == "Anne"
    assert said(board).count("beat bob at TriPeaks, 1-0") == 1
    assert score_check.replay_games(board.site, lambda *_: None).mismatches == []


def test_a_locked_player_loses_on_the_clock_and_their_challenge_is_off_the_list(board):
    ann, bob, duel = begin(board)
    seek(board, ann, live=False)
    board.write(administration.edit, ann.player.id, locked=True)
    with pytest.raises(Refusal, match="locked"):
        board.write(turns.deal, duel, ann)
    assert board.read(lists.on_offer, bob.player.id) == []
    score(board, bob, duel, 10, 10, 10)
    board.clock.advance(minutes=16)
    assert state(board, duel).public_duel()["winner"] == "bob"


def test_deleting_a_player_decides_their_duels_and_keeps_the_others_record(board):
    earlier = played(board, "ann", "bob")
    ann, bob, duel = begin(board)
    to_ann, from_ann = (
        seek(board, board.call("cat"), "ann", live=False),
        seek(board, ann, live=False),
    )
    assert to_ann.id == from_ann.id
    waiting = seek(board, bob, "ann", live=False).id
    score(board, ann, duel, 20)
    score(board, bob, duel, 10)
    table = sit(board, bob, duel)
    board.write(administration.remove, ann.player.id)
    assert (state(board, duel).takers, state(board, duel).public_duel()["winner"]) == (
        (0, 1, 1),
        "bob",
    )
    assert (state(board, earlier).winner, state(board, earlier).public_duel()["winner"]) == (
        0,
        None,
    )
    assert state(board, waiting).state is State.LAPSED
    assert not board.save(bob, table, moves_worth(10))
    assert board.read(ratings.ladder, "tripeaks") == []


def test_linking_carries_duels_over_and_voids_those_against_oneself(board):
    own = played(board, "door", "ann")
    _, _, under_way = begin(board, "door", "ann", live=False)
    door, bob, duel = begin(board, "door", "bob")
    board.save(door, sit(board, door, duel), moves_worth(20), release=True)
    identity = {"board": "bbs", "external_id": "1", "account_id": door.player.id}
    board.write(lambda tx: tx.insert(DoorIdentity, **identity))
    board.write(linking.link, door.player, board.player("ann"))
    assert [state(board, each).voided for each in (own, under_way, duel)] == [True, True, False]
    score(board, board.call("ann"), duel, 30, 0, 0)
    score(board, bob, duel, 0, 0, 0)
    assert [rung.user for rung in board.read(ratings.ladder, "tripeaks")] == ["ann", "bob"]


def test_invitations_are_limited_and_can_be_refused_for_good(board):
    ann, bob = board.call("ann"), board.call("bob")
    for _ in range(offers.INVITATIONS):
        board.write(offers.withdraw, seek(board, ann, "bob").id)
    with pytest.raises(Refusal, match="5 invitations not taken up in 10 minutes"):
        seek(board, ann, "cat")
    for _ in range(offers.MOST_WAITING):
        seek(board, ann, "bob", live=False)
    with pytest.raises(Refusal, match="You have 10 challenges waiting"):
        seek(board, ann, live=False)
    with pytest.raises(Refusal, match="bob has 10 challenges waiting"):
        seek(board, board.call("cat"), "bob", live=False)
    board.write(accounts.set_preferences, bob.player.id, {"invitations": False})
    board.write(offers.refuse_all, bob.player.id)
    assert [duel.state for duel in all_duels(board)].count("declined") == 10
    board.clock.advance(days=1)
    for live in (True, False):
        with pytest.raises(Refusal, match="bob is not taking invitations"):
            seek(board, board.call("ann"), "bob", live=live)


def test_duels_touch_neither_the_allowance_nor_the_season(board):
    board.score("ann", 10)
    ann = board.player("ann").id
    before = board.read(overview.of_games, ann)
    holder, _, duel = begin(board)
    score(board, holder, duel, 2000, 2000)
    table = sit(board, holder, duel)
    assert table.mode is Mode.DUEL
    assert board.read(overview.of_games, ann) == before
    assert score_check.wrong_totals(board.site, lambda *_: None) == []
    with pytest.raises(Refusal, match="cardsysop match void 1"):
        board.write(corrections.set_voided, table.id, True)


def cut_off(board, holder, how):
    if how == "crash":
        board.kill_processes()
    else:
        board.write(nodes.end_call, holder.call_id, how)


@pytest.mark.parametrize("how", ["shutdown", "crash", "fault", nodes.DATABASE_LOST])
@pytest.mark.parametrize("is_back_late", [False, True])
def test_a_live_duel_lapses_if_the_board_cut_a_side_off_until_too_late(board, how, is_back_late):
    ann, bob, duel = begin(board)
    score(board, ann, duel, 20)
    score(board, bob, duel, 10, 10, 10)
    board.save(ann, sit(board, ann, duel), moves_worth(10), release=True)
    cut_off(board, ann, how)
    board.clock.advance(hours=1)
    if is_back_late:
        board.call("ann")
    for _ in range(2):
        after = state(board, duel)
        assert (after.state, after.rated, after.takers) == ("lapsed", False, (0, None, None))
        assert board.read(ratings.ladder, "tripeaks") == []
        board.write(housekeeping.tidy)


@pytest.mark.parametrize("how", ["back in time", "line dropped", "had finished", "stopped later"])
def test_the_clock_still_decides_when_the_board_is_not_to_blame(board, how):
    ann, bob, duel = begin(board)
    score(board, bob, duel, 10, 10, 10)
    if how != "stopped later":
        cut_off(board, ann, "shutdown" if how == "back in time" else "line dropped")
    if how == "had finished":
        cut_off(board, bob, "shutdown")
    board.clock.advance(minutes=4)
    if how == "back in time":
        board.call("ann")
    board.clock.advance(hours=1)
    if how == "stopped later":
        cut_off(board, ann, "shutdown")
    assert (state(board, duel).public_duel()["winner"], state(board, duel).rated) == ("bob", True)


def test_resigning_loses_the_duel_however_the_deals_stand(board):
    ann, bob, duel = begin(board)
    score(board, ann, duel, 20, 20)
    score(board, bob, duel, 10, 10)
    assert board.write(conceding.resign, duel, ann).public_duel()["winner"] == "bob"
    assert [row.user for row in board.read(ratings.ladder, "tripeaks")] == ["bob", "ann"]
    with pytest.raises(Refusal, match="no such duel in play"):
        board.write(conceding.resign, duel, bob)


@pytest.mark.parametrize(
    ("how", "why"), [("shutdown", "cannot be claimed"), ("came back", "has not gone")]
)
def test_one_who_was_cut_off_or_is_back_cannot_be_claimed_against(board, how, why):
    ann, bob, duel = begin(board)
    cut_off(board, bob, how)
    board.clock.advance(minutes=2)
    again = board.call("bob")
    if how == "came back":
        sit(board, again, duel)
    with pytest.raises(Refusal, match=why):
        board.write(conceding.claim, duel, ann)
