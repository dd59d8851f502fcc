import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from carddoor.domain import notices
from carddoor.domain.accounts import accounts
from carddoor.domain.play import watching
from carddoor.domain.presence import interrupting, nodes, processes, roster
from carddoor.domain.presence.nodes import Origin, Presence
from carddoor.errors import Refusal
from carddoor.store.schema import Mode
from tests.support.board import moves_worth
from tests.support.deals import WINNABLE

SSH = Origin("ssh", "192.0.2.1")


def numbers(board):
    return [caller.node for caller in board.read(roster.who)]


def test_each_caller_gets_the_lowest_free_node_and_a_new_call_id(board):
    calls = [board.call(None) for _ in range(5)]
    for index in (0, 2, 4):
        board.hang_up(calls[index])
    later = [board.call(None) for _ in range(4)]
    assert [each.node for each in later] == [1, 3, 5, 6]
    assert len({each.call_id for each in calls + later}) == 9


def test_callers_of_several_servers_at_once_get_different_nodes(make_board):
    servers = [make_board(), make_board()] * 10
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda server: server.call(None).node, servers)) == [*range(1, 21)]


def test_all_nodes_busy_stops_every_kind_of_caller(make_board):
    board = make_board("[ssh]\nmax_nodes = 2")
    board.call("owl")
    door = board.write(processes.start, "door")
    board.write(nodes.begin_call, door, Origin("door", None, "bbs", 7), None)
    for via in ("ssh", "door", "local"):
        with pytest.raises(Refusal, match="all nodes busy"):
            board.write(nodes.begin_call, door, Origin(via), None)
    assert [caller.public() for caller in board.read(roster.who)] == [
        {"node": 1, "user": "owl", "doing": "Arriving", "board": None, "bbs_node": None},
        {"node": 2, "user": "guest", "doing": "Arriving", "board": "bbs", "bbs_node": 7},
    ]


@pytest.mark.parametrize("hours", [1, -1])
def test_a_process_is_alive_however_long_it_is_silent_and_dead_once_killed(make_board, hours):
    board, other = make_board(), make_board()
    owl = board.call("owl")
    other.clock.advance(hours=hours)
    assert other.call("lark").node == 2
    assert numbers(other) == [1, 2]
    board.kill_processes()
    assert (numbers(other), other.read(nodes.node_of, owl.call_id)) == ([2], None)
    assert other.call("wren").node == 1


@pytest.mark.sqlite
def test_a_process_whose_lock_is_deleted_mends_it_or_else_revives_its_calls(board):
    def delete_the_lock():
        (lock,) = board.places.data_dir.glob(".carddoor.db-live-*")
        lock.unlink()

    process = board.write(processes.start, "ssh")
    ticket = board.write(nodes.begin_call, process, SSH, board.player("owl").id)
    delete_the_lock()
    assert board.write(processes.check_in, process, "ssh")
    assert board.read(processes.running) == {process: f"a server (pid {os.getpid()})"}
    delete_the_lock()
    assert board.call("lark").node == 1
    assert not board.write(processes.check_in, process, "ssh")
    with pytest.raises(Refusal, match="call again"):
        board.write(nodes.begin_call, process, SSH, None)
    process = board.write(processes.start, "ssh")
    assert board.write(nodes.revive, process, [ticket.call_id, 999]) == {ticket.call_id: 2}
    assert [caller.user for caller in board.read(roster.who)] == ["lark", "owl"]


def test_a_call_is_named_on_signing_in_unless_the_account_has_just_gone(board):
    guest, process = board.call(None), board.write(processes.start, "ssh")
    with pytest.raises(Refusal, match="no longer exists"):
        board.write(nodes.name_caller, guest.call_id, 999)
    with pytest.raises(Refusal, match="no longer exists"):
        board.write(nodes.begin_call, process, SSH, 999)
    board.write(nodes.name_caller, guest.call_id, board.player("owl").id)
    assert board.read(roster.on_node, 1).user == "owl"


def test_kicks_and_messages_reach_the_call_not_the_node_number(board):
    _, lark = board.call("owl"), board.call("lark")
    start = board.read(notices.latest_id)
    assert len(board.write(interrupting.message, "Back\nsoon \x1b[2J")) == 2
    assert board.write(interrupting.kick, 2, "enough").user == "lark"
    assert [(w.kind, w.text, w.call_id) for w in board.read(notices.since, start)] == [
        ("message", "Back soon ?[2J", None),
        ("kick", "enough", lark.call_id),
    ]


@pytest.mark.parametrize(
    ("text", "node", "said"),
    [(" ", None, "empty"), ("x" * 201, None, "the most is 200"), ("hi", 10**30, "Nobody is on")],
)
def test_a_bad_message(board, text, node, said):
    with pytest.raises(Refusal, match=said):
        board.write(interrupting.message, text, node)


def at_table(board, handle, mode):
    holder = board.call(handle)
    table = board.sit(holder, cards=WINNABLE, mode=mode)
    board.write(nodes.report, {holder.call_id: Presence("TriPeaks", table.id)})
    return holder, table


def test_a_watcher_follows_the_game_until_forbidden_or_it_is_gone(board):
    def look():
        return board.read(watching.glimpses, [(holder.call_id, None)])[holder.call_id, None]

    holder, table = at_table(board, "owl", Mode.SCORED)
    board.save(holder, table, moves_worth(30))
    assert look().record.score == 30
    board.write(nodes.report, {holder.call_id: Presence("Menu")})
    assert look() == watching.WatchedTable(None, "owl is not at a table just now.")
    assert board.read(roster.on_node, 1).watchable
    board.write(accounts.set_preferences, holder.player.id, {"watchable": False})
    assert look() == watching.WatchedTable(None, "owl prefers not to be watched.")
    assert not board.read(roster.on_node, 1).watchable
    board.kill_processes()
    assert look() == watching.WatchedTable(None, "That caller has left.")


def test_only_those_who_finished_the_daily_deal_may_watch_it(board):
    holder, _ = at_table(board, "owl", Mode.DAILY)
    at_table(board, "midway", Mode.DAILY)
    board.play("done", mode=Mode.DAILY)
    watchers = [None, *(board.player(handle).id for handle in ("fresh", "midway", "done"))]
    seen = board.read(watching.glimpses, [(holder.call_id, each) for each in watchers])
    assert [each.record is not None for each in seen.values()] == [False, False, False, True]


def test_players_know_their_audience(board):
    player, *others = (board.call(None) for _ in range(4))
    board.write(
        nodes.report, {each.call_id: Presence("Watching", None, player.call_id) for each in others}
    )
    board.hang_up(others[0])
    assert board.read(watching.audiences) == {player.call_id: 2}
