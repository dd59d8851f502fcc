"""What particular terminals and keyboards send, and what they are sent."""

import re

import pytest

from carddoor.domain.presence import interrupting
from carddoor.sdk.lessons import stacked
from tests.support.terminals import CTRL_C, eventually

# A Jack on the pile, and of the cards that play, one Ten, one Queen and one King are free.
DEAL = stacked("AS " + ".. " * 17 + "TC 3D 9D 4C QH 5C KH 6C 7C 8C  JS 2H")


async def sit(server, **terminal):
    server.board.deck.stacked.append(DEAL)
    player = await server.call("ann", "tripeaks", **terminal)
    await player.see("23 left")
    return player


async def moves_after(server, player, keys):
    player.send(keys + CTRL_C)
    assert await player.exit_status() == 0
    [game] = server.games()
    assert not game.finished
    return game.moves.split()


async def test_a_paste_and_alt_do_nothing_and_other_layouts_play_or_are_told(server):
    player = await sit(server)
    await player.press("\x1b[200~fixed\r\x1b[201~", "That was pasted")
    await player.press("'", "“'” does nothing here: try A-K", "AZERTY")
    await player.press("ñ", "“ñ” does nothing here")
    assert await moves_after(server, player, "\x1b\r\x1b\x7f\x1bxàç\x1bOM") == ["18", "20", "d"]


async def test_puttys_answers_to_clubs_are_no_moves_and_suits_become_letters(server):
    player = await sit(server, term="ansi", charset="cp437")
    await player.see("10♣")
    player.send(b"PuTTY" * player.output.count(b"\x05"))
    await player.see("10C")
    assert await moves_after(server, player, "q") == ["22"]


async def test_no_color_is_honoured_from_the_first_screen_to_the_goodbye(server):
    player = await server.call("ann", env={"NO_COLOR": "1"})
    await player.see("Welcome to Card Door, ann")
    await player.press(" o", "automatic (none)")
    await player.press(CTRL_C, "Goodbye")
    assert set(re.findall(rb"\x1b\[([\d;]*)m", player.output)) <= {b"0", b"0;7", b"0;7;4"}


async def test_a_bbs_terminal_is_told_what_to_dial(server):
    player = await server.at_menu("ann", term="syncterm", charset="cp437")
    await player.press("a", f"SSH to localhost, port {server.port}, as ann")


@pytest.mark.parametrize(
    "end",
    [
        lambda server, player: player.send(CTRL_C),
        lambda server, player: player.process.stdin.write_eof(),
        lambda server, player: player.send(b"\x1b[200~" + b"x" * 40_000),
        lambda server, player: server.board.write(interrupting.kick, 1, "Bye"),
    ],
    ids=["Ctrl-C", "end of input", "flood", "kick"],
)
async def test_every_ending_puts_the_terminal_back(server, end):
    player = await sit(server)
    end(server, player)
    await eventually(lambda: b"?1049l" in player.output)
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", player.output))
    assert modes == {b"25": b"h"} | dict.fromkeys(
        [b"1049", b"2004", b"1000", b"1002", b"1006"], b"l"
    )
