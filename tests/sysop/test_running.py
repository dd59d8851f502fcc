"""who, kick, message, ban and log."""

import pytest

from carddoor.domain import notices
from carddoor.domain.accounts import accounts
from carddoor.domain.notices import Kind
from carddoor.domain.presence import nodes, processes
from tests.support.deals import WINNABLE, WINNING_MOVES


def posted(board):
    return [(word.kind, word.text, word.call_id) for word in board.read(notices.since, 0)]


def test_who_shows_a_sysop_where_each_caller_is_from(sysop, board):
    assert (sysop("who"), sysop.json("who")) == ("Nobody is on.\n", [])
    owl = board.call("owl", "192.0.2.9")
    board.write(nodes.report, {owl.call_id: nodes.Presence("TriPeaks")})
    door = board.write(processes.start, "door")
    board.write(nodes.begin_call, door, nodes.Origin("door", None, "loft", 7), None)
    first, second = sysop.json("who")
    wanted = {"node": 1, "user": "owl", "doing": "TriPeaks", "address": "192.0.2.9", "via": "ssh"}
    assert first.items() >= wanted.items()
    assert first["since"] == "2026-03-10T12:00:00+00:00"
    assert (second["node"], second["user"], second["bbs_node"]) == (2, "guest", 7)
    assert "loft node 7" in sysop("who")


def test_kick_and_message_are_posted_to_the_call_and_logged(sysop, board):
    board.call("owl")
    wren = board.call("wren")
    assert sysop("message", "Back", "at ten") == "Sent to 2 nodes.\n"
    sysop("message", "--node", 2, "Well\nplayed")
    sysop("kick", 2, "--reason", "Bedtime")
    assert posted(board) == [
        (Kind.MESSAGE, "Back at ten", None),
        (Kind.MESSAGE, "Well played", wren.call_id),
        (Kind.KICK, "Bedtime", wren.call_id),
    ]
    assert sysop.actions() == [
        "told 2 nodes: Back at ten",
        'told "wren" on node 2: Well played',
        'kicked "wren" from node 2: Bedtime',
    ]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (["kick", 2], "Nobody is on node 2"),
        (["message", "--node", 2, "hello"], "Nobody is on node 2"),
        (["message", " "], "empty"),
        (["message", "x" * 201], "the most is 200"),
        (["ban", "add", "example.org"], "not an address"),
        (["ban", "add", "192.0.2.7", "--reason", "x" * 201], "the most is 200"),
        (["ban", "remove", "192.0.2.7"], "not on the list"),
    ],
)
def test_a_refusal_sends_and_logs_nothing(sysop, board, command, why):
    board.call("owl")
    assert why in sysop.refused(*command)
    assert (posted(board), sysop.actions()) == ([], [])


def test_bans_are_added_listed_lifted_and_run_out(sysop, board):
    def banned():
        return {ban["network"]: ban["expires_at"] for ban in sysop.json("ban", "list")}

    board.call("owl", "192.0.2.9")
    board.call("wren", "2001:db8::1")
    text = sysop("ban", "add", "192.0.2.77/24", "--for", "7d", "--reason", "guessing")
    assert text == "Banned 192.0.2.0/24 until 2026-03-17 12:00.\nDisconnecting owl on node 1.\n"
    sysop("ban", "add", "2001:DB8::5")
    assert banned() == {"192.0.2.0/24": "2026-03-17T12:00:00+00:00", "2001:db8::5/128": None}
    assert "overlaps the ban on 192.0.2.0/24" in sysop.refused("ban", "remove", "192.0.2.9")
    sysop("ban", "remove", "2001:db8::5")
    assert [kind for kind, _, _ in posted(board)] == [Kind.BANS] * 3
    assert len(sysop.actions()) == 3
    board.clock.advance(days=7)
    assert banned() == {}


def test_the_log_tells_calls_and_events_in_order(sysop, board, monkeypatch):
    def story(*options):
        return [(line["kind"], line["user"], line["text"]) for line in sysop.json("log", *options)]

    monkeypatch.setenv("SUDO_USER", "ada")
    board.write(accounts.sign_up, "owl", None, "192.0.2.1")
    board.clock.advance(seconds=1)
    holder = board.call("owl")
    board.clock.advance(seconds=40)
    board.finish(holder, board.sit(holder, cards=WINNABLE), WINNING_MOVES)
    board.hang_up(holder)
    board.clock.advance(seconds=1)
    sysop("user", "edit", "owl", "--lock")
    board.clock.advance(seconds=1)
    board.call(None, "192.0.2.2")
    whole = [
        ("account", "owl", "signed up from 192.0.2.1"),
        ("call", "owl", "called from 192.0.2.1: node 1, 1 min, hung up"),
        ("news", "owl", "won a game of TriPeaks"),
        ("sysop", "ada", 'edited "owl": locked'),
        ("call", "guest", "called from 192.0.2.2: node 1, still on"),
    ]
    assert story() == whole
    assert story("--limit", 2) == whole[-2:]
    assert story("--user", "owl") == whole[:-1]
    assert story("--kind", "news", "--kind", "account") == [whole[0], whole[2]]
    board.clock.advance(minutes=1)
    board.kill_processes()
    assert story()[-1][2].endswith("process ended")


def test_times_are_shown_in_the_boards_zone(sysop, make_board):
    make_board('timezone = "Asia/Tokyo"\n')
    sysop("user", "add", "owl")
    assert "2026-03-10 21:00" in sysop("log")
