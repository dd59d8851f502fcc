"""The whole product, as a newcomer meets it through the real OpenSSH client."""

import termios

from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.support import deals
from tests.support.keyboard import keys_for
from tests.support.server import new_key
from tests.support.terminals import ENTER


async def test_sign_up_win_tripeaks_lose_the_line_and_split_a_hand_while_another_plays(server):
    server.board.deck.stacked += [deals.LOSING, deals.WINNABLE]
    other = server.ssh("ann", "tripeaks", key=server.register("ann"))
    await other.see("TRIPEAKS", "ann", "23 left")

    key = new_key()
    player = server.ssh("nightowl", key=key)
    await player.see("Welcome to Card Door")
    await player.press(" ", "Handle", "nightowl_")
    await player.press(ENTER, f"ssh -p {server.port} nightowl@localhost", "nightowl")
    await player.press("t", "Dealing spends one")
    await player.press("n", "Game 1 of 10", "Cards left 28")
    first, rest = deals.WINNING_MOVES[:9], deals.WINNING_MOVES[9:]
    await player.press(keys_for(TRIPEAKS, deals.WINNABLE, first), "Game 70", "21 left")
    await other.press(ENTER, "22 left")

    await player.stop_seeing("+10")
    peaks = player.lines[1:15]
    player.close()
    player = server.ssh("anything", key=key)
    await player.see("Welcome back to Card Door, nightowl")
    await player.press(" ", "Game kept for")
    await player.press("t", "Game 70", "21 left", "just as you left it")
    await player.see_rows(1, peaks)

    winning = keys_for(TRIPEAKS, deals.WINNABLE, rest, after=first)
    await player.press(winning, "YOU WIN · 2,000 points", "Game 1 of 11")
    await other.see("nightowl took the lead in TriPeaks with 2,000")
    await player.press("v", "Top ten", "1 nightowl 2,000 1 1", "2 ann 0 1 0")

    server.board.deck.stacked.append(deals.BACKHOUSE_SPLIT)
    await player.press("xxbn", "BACK-HOUSE", "Hand 1 of 5")
    hand = deals.BACKHOUSE_SPLIT_MOVES
    await player.press(
        keys_for(BACKHOUSE, deals.BACKHOUSE_SPLIT, hand), "HAND OVER · 13,600 points"
    )
    await other.press(ENTER, "21 left")
    await player.press("qq", "Goodbye, nightowl", "TriPeaks: 2,000 this month, rank 1")

    assert await player.exit_status() == 0
    assert termios.tcgetattr(player.pty) == player.modes_at_start
    assert not player.screen.cursor.hidden
    assert player.output.count(b"\x1b[?1049h") == player.output.count(b"\x1b[?1049l") == 1
    await server.saved(["d", "d"], 0)
    assert [(game.user, game.score, game.moves.split()) for game in server.games()[1:]] == [
        ("nightowl", 2000, list(deals.WINNING_MOVES)),
        ("nightowl", 13_600, list(hand)),
    ]
