"""What a window's size brings, and the effects that play over a table."""

import re

import pytest

from carddoor.domain.accounts import accounts
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import stacked
from carddoor.terminal.pacing import Pacing
from tests.support import deals
from tests.support.keyboard import keys_for
from tests.support.terminals import ENTER, eventually

EFFECT_FRAME = re.compile(rb"\x1b\[\?2026h.*?\x1b\[\?2026l", re.DOTALL)

# A Jack on the pile, and a Queen and a King free to follow it.
RUN = stacked(".. " * 18 + "QH KD 3D 4C 5C 6C 7C 8C 3S 4S  JS 2H")


async def sit(server, deal=RUN, **terminal):
    server.board.deck.stacked.append(deal)
    player = await server.call("ann", "tripeaks", **terminal)
    await player.see("23 left")
    return player


def paper_of(player, phrase):
    x, y = player.find(phrase)
    return player.screen.buffer[y][x].bg


async def test_spare_width_shows_the_standings_and_a_missing_row_costs_nothing(server):
    server.board.score("heron", 10)
    player = await sit(server)
    player.resize(160, 48)
    await player.see("TODAY", "1 heron 10", "2 ann 0")
    await player.press("qk", "1 ann 20", "2 heron 10", "Run 2", "Best run 2")
    await player.press(ENTER, "Run 0", "Best run 2")
    player.resize(80, 23)
    await player.stop_seeing("TODAY")
    await player.see("Cards left 26", "ann")


async def test_in_the_smallest_window_the_table_makes_room_for_what_is_said(server):
    player = await sit(server, size=(46, 19))
    await player.press("xe", "GAME OVER", "N deals the next", "23 left 10 or Q Cards", "J♠", "Q♥")


async def test_playable_cards_are_marked_on_request_and_the_choice_is_kept(server):
    player = await sit(server)
    plain = paper_of(player, "Q♥")
    await player.press("m", "are now marked")
    assert paper_of(player, "K♦") == plain != paper_of(player, "Q♥")
    assert server.board.player("ann").preferences.cues


async def test_a_player_chooses_a_theme_and_a_back_over_the_sysops(start):
    server = await start('[theme]\ntable = "#5f005f"')
    player = await server.at_menu("ann")
    await player.press("o", "the board's own")
    assert paper_of(player, "Garbled") == "5f005f"
    await player.press("llllllb", "high contrast", "lattice")
    assert paper_of(player, "Garbled") == "000000"
    await player.press("xtn", "23 left")
    assert paper_of(player, "23 left") == "000000"
    kept = server.board.player("ann").preferences
    assert (kept.theme, kept.card_back) == ("contrast", "lattice")


async def test_an_effect_clears_up_after_itself_and_takes_neither_keys_nor_clicks(server):
    player = await sit(server, size=(160, 48))
    player.send("q")
    await eventually(lambda: b"+10" in player.output)
    player.click("K♦")
    await player.see("Run 2")
    await player.stop_seeing("+10")
    await eventually(lambda: player.text.count("K♦") == 1)  # on the pile, and not in flight
    before, drawn = player.lines, len(player.output)
    player.send("\x0c")
    await eventually(lambda: b"\x1b[2J" in player.output[drawn:] and player.lines == before)


async def test_an_effect_ends_when_its_bytes_are_spent(start):
    # A whole game typed at once leaves output unacknowledged, which would pass for a slow line.
    pacing = Pacing(effect_bytes=1, slow_backlog=2**20)
    player = await sit(await start(pacing=pacing), deals.WINNABLE)
    await player.press(keys_for(TRIPEAKS, deals.WINNABLE, deals.WINNING_MOVES), "YOU WIN")
    await player.see("A♥")
    await player.stop_seeing("A♥")
    *within, _last, _clearing = map(len, EFFECT_FRAME.findall(player.output))
    assert 0 < sum(within) - 16 * len(within) <= 80 * 24


@pytest.mark.parametrize(
    ("wanted", "limits"),
    [(False, {}), (True, {"pacing": Pacing(slow_backlog=-1)})],
    ids=["turned off", "on a slow line"],
)
async def test_no_effect_plays(start, wanted, limits):
    server = await start(**limits)
    ann = server.board.player("ann").id
    server.board.write(accounts.set_preferences, ann, {"effects": wanted})
    player = await sit(server)
    await player.press("q", "Run 1")
    assert b"+10" not in player.output


async def test_back_house_names_the_play_on_show_and_takes_clicks(server):
    server.board.deck.stacked.append(stacked("2H 7C 7D 9H  KS QS 4C 5D 6S"))
    player = await server.call("ann", BACKHOUSE.key)
    await player.see("2 takes the middle two", "Space splits", "12 more for 1,000")
    player.click("9♥")
    await player.see("Played 2", "10 more for 1,000", "Left 46")
    player.click("K♠")
    await player.see("These cards do not match")
    x, y = player.find("deck")
    await player.press(f"\x1b[<0;{x + 2};{y - 1}M", "Left 45", "+1")
    await server.saved(["2", "d"])
