"""Calls over a WebSocket, read with pyte: their limits, their signals, and coming back."""

import asyncio
import gc
import re
import socket
import weakref

import aiohttp
import pytest

from carddoor.domain.admin import housekeeping
from carddoor.domain.play import codes
from carddoor.domain.presence import interrupting, roster
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support.deals import WINNABLE, WINNING_MOVES
from tests.support.keyboard import keys_for
from tests.support.terminals import ENTER, eventually

PUBLIC = 'public_url = "https://Cards.example.org:443/"\n'
WHEEL_DOWN = "\x1b[<65;9;9M"


async def signed_in(visit, handle="owl"):
    await (visitor := visit()).join(handle)
    return visitor


async def test_a_browser_is_sent_the_screen_that_ssh_is_sent(site, visit):
    site.board.deck.stacked += [WINNABLE] * 2
    by_web, by_ssh = await visit().call("tripeaks"), await site.call("guest", "tripeaks")
    for each in (by_web, by_ssh):
        await each.see("23 left")
        await each.press(ENTER, "22 left")
    await by_web.see_rows(1, by_ssh.lines[1:])
    assert b"\x1b]" not in by_ssh.output
    assert ["Enter", "draw", "+"] in by_web.signals["keys"]["hints"]
    assert {each.origin.via for each in site.board.read(roster.who)} == {"web", "ssh"}


async def test_only_a_terminal_is_told_that_ctrl_c_hangs_up(site, visit):
    by_web, by_ssh = await visit().call("resume"), await site.call("guest")
    await by_ssh.press(" ", "H help")
    for each in (by_web, by_ssh):
        await each.press("h", "How the board works")
    assert "Ctrl-C" in by_ssh.text
    assert "Ctrl-C" not in by_web.text


async def test_characters_that_were_chosen_for_another_terminal_do_not_reach_a_browser(site, visit):
    call = await visit().call("resume")
    await call.press("o", "Characters")
    await call.press("c", "CP437")
    assert call.output.decode()


async def test_a_field_is_signalled_only_while_it_is_open(visit):
    call = await visit().call("resume", size=(46, 47))
    await call.press("pc", "Code")
    await call.press("é1", "é1")
    x, y = call.find("é1")
    assert call.signals["field"].items() >= {"text": "é1", "place": [x - 1, y, 44]}.items()
    await call.press("\x1b[27u", "A deal by its code")
    assert call.signals["field"] is None


async def test_the_wheel_scrolls_a_list_and_does_nothing_at_a_table(visit):
    call = await visit().call("resume", size=(46, 19))
    await call.press("o", "Look of the table")
    assert "Text mode" not in call.text
    await call.press(WHEEL_DOWN * 20, "Text mode")
    await call.press("xt" + WHEEL_DOWN + ENTER, "22")
    assert "does nothing" not in call.text


@pytest.mark.parametrize("settings", [PUBLIC])
async def test_a_shared_link_has_a_score_to_beat_and_a_result_to_send_back(site, visit):
    game_id = site.board.score("owl", 120)
    code = site.board.write(codes.share, game_id, site.board.player("owl").id, 9).code
    friend = await visit().call(f"practice tripeaks {code}")
    await friend.see("To beat: 120 (owl)", "Can you beat owl's 120")
    await friend.press(keys_for(TRIPEAKS, WINNABLE, WINNING_MOVES), "You beat owl's 120 by 1,880!")
    friend.send("c")
    *_, compared, _, link, command = (await friend.signal("clipping")).splitlines()
    reply = re.fullmatch(r"https://cards\.example\.org/d/(\w+)", link)[1]
    assert compared == "I beat owl's 120 by 1,880!"
    port = site.ports["ssh"]
    assert command == f"ssh -t -p {port} guest@cards.example.org practice tripeaks {reply}"
    assert site.board.read(codes.find, link) == ("tripeaks", WINNABLE, (reply, "a friend", 2000))


async def test_a_guest_comes_back_to_their_own_game_for_a_day_and_nobody_else_can(site, visit):
    first = await visit().call("tripeaks", key="mine")
    await first.press(ENTER * 2, "21 left")
    bookmark = first.signals["bookmark"]
    for key in ("theirs", ""):
        await (stranger := await visit().call(bookmark, key=key)).see("no longer kept")
        await stranger.hang_up()

    second = await visit().call(bookmark, key="mine")  # before the server has missed the first
    await second.see("21 left", "just as you left it")
    await first.close_code()
    for hours, words in ((23, "21 left"), (25, "no longer kept")):
        await second.hang_up()
        await eventually(lambda: not site.board.read(roster.who))
        site.board.clock.advance(hours=hours)
        site.board.write(housekeeping.tidy)
        second = await visit().call(bookmark, key="mine")
        await second.see(words)


async def test_coming_back_never_deals_a_game_and_never_takes_one_from_another_node(site, visit):
    visitor = await signed_in(visit)
    first = await visitor.call("tripeaks", key="tab")
    await first.press(ENTER, "22 left")
    bookmark = first.signals["bookmark"]
    await first.hang_up()
    by_ssh = await site.call("owl", "tripeaks")
    await by_ssh.see("22 left")
    await (await visitor.call(bookmark, key="tab")).see("has moved to your other call", "Q goodbye")
    await by_ssh.press("xe", "GAME OVER")
    await (await visitor.call(bookmark, key="tab")).see("GAME OVER")
    await (await (await signed_in(visit, "lark")).call(bookmark, key="tab")).see("no longer kept")

    overnight = await visitor.call("backhouse", key="tab")
    await overnight.signal("bookmark")
    await overnight.hang_up()
    site.board.clock.advance(days=2)
    await (await visitor.call(overnight.signals["bookmark"], key="tab")).see("HAND OVER")
    assert [game.mode for game in site.games()] == [Mode.SCORED] * 2


async def test_the_title_tells_of_an_invitation_or_a_challenge_until_a_key(site, visit):
    call = await (await signed_in(visit)).call("tripeaks")
    await call.see("23 left")
    for left, command, words in (
        (22, "challenge backhouse owl", "challenge"),
        (21, "duel tripeaks owl", "invites you"),
    ):
        await site.call("ann", command)
        await eventually(lambda words=words: words in call.text and words in call.screen.title)
        await call.press(ENTER, f"{left} left")
        assert call.screen.title == ""
    assert call.signals["offer"] == "!"


async def test_the_terminal_is_told_why_its_call_ended(site, visit):
    for reason, words, cause in (
        ("kicked", "Enough.", lambda call: site.board.write(interrupting.kick, 1, "Enough.")),
        ("idle", "No key for 15", lambda call: site.board.clock.advance(minutes=16)),
        ("flooded", "too much input", lambda call: call.send(b"x" * 39_000)),
    ):
        call = await visit().call("tripeaks")
        await call.see("23 left")
        cause(call)
        assert (await call.close_code(), call.signals["ended"]) == (1000, reason)
        assert words in call.text
    refused = await visit().call("practice tripeaks BCDFG")
    assert (await refused.close_code(), "No deal" in refused.text) == (1000, True)


@pytest.mark.parametrize("limits", [{"request_time": 2}])
async def test_a_call_with_no_first_message_is_closed(visit):
    line = await visit().socket()
    assert (await line.receive())[:2] == (aiohttp.WSMsgType.CLOSE, 1008)


async def test_a_bad_message_ends_that_call_alone(site, visit, caplog):
    bystander = await visit().call("tripeaks")
    for message, code in (
        ("{", 1008),
        (b"keys", 1008),
        ('{"columns": "many", "rows": 1}', 1008),
        ("[" * 30_000, 1008),
        (b"x" * 41_000, 1009),
    ):
        line = await visit().socket()
        await (line.send_str if isinstance(message, str) else line.send_bytes)(message)
        assert (await line.receive())[:2] == (aiohttp.WSMsgType.CLOSE, code)
    call = await visit().call("tripeaks")
    await call.socket.send_json({"columns": 10**30, "rows": -1})
    await call.see("needs 46x19")
    await call.socket.send_str("rubbish")
    await call.close_code()
    await bystander.press(ENTER, "22 left")
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("limits", [{"heartbeat": 2}])
async def test_a_silent_browser_loses_its_node(site, visit):
    line = await visit().socket()  # which answers no ping, since nothing reads from it
    await line.send_json({"columns": 80, "rows": 24, "command": "tripeaks"})
    await eventually(lambda: site.games())
    await eventually(lambda: not site.board.read(roster.who))


@pytest.mark.parametrize("limits", [{"unsent": 20_000}])
async def test_a_browser_that_stops_reading_is_cut_off(site, transports, logged):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.ports["web"], limit=1)
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    writer.write(
        b"GET /call HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        b"Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert await reader.readexactly(12) == b"HTTP/1.1 101"
    transports[-1].get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    hello = b'{"columns": 240, "rows": 72, "command": "tripeaks"}'
    writer.write(bytes((0x81, 0x80 | len(hello), 0, 0, 0, 0)) + hello)
    cut_off = asyncio.ensure_future(logged("it stopped reading"))
    while not cut_off.done():
        writer.write(b"\x82\x81\0\0\0\0r")  # which asks for the whole screen again
        await asyncio.wait([cut_off], timeout=0.1)
    writer.transport.abort()
    assert cut_off.result()


async def test_a_call_that_has_ended_is_freed_without_the_collector(site, visit):
    call = await visit().call("tripeaks")
    await call.press(ENTER, "22 left")
    connection = weakref.ref(next(iter(site.dispatcher.calls)).session.connection)
    gc.disable()
    try:
        await call.hang_up()
        await eventually(lambda: connection() is None)
    finally:
        gc.enable()
