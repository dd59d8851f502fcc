import pytest

from carddoor.ui.screen.themes import THEMES
from tests.support import deals
from tests.support.terminals import eventually


def cell_of(terminal, text):
    x, y = terminal.find(text)
    return terminal.screen.buffer[y][x]


async def test_overrides_show_in_the_sample_and_are_saved(server):
    player = await server.at_menu("ann")
    await player.press("o", "automatic (UTF-8)", "A♠", "7♦")
    assert cell_of(player, "7♦").fg == cell_of(player, "K♥").fg
    player.send("f")
    await eventually(
        lambda: "7♦" in player.text and cell_of(player, "7♦").fg != cell_of(player, "K♥").fg
    )
    await player.press("s", "AS", "7D")
    await player.press("mccd", "Characters ASCII", "Colours 16", "Mouse off")
    await eventually(lambda: player.output.rfind(b"?1000l") > player.output.rfind(b"?1000h"))

    again = await server.call("ann", "tripeaks")
    await again.see("23 left")
    assert again.output.isascii()
    assert b"38;5;" not in again.output
    assert b"?1000h" not in again.output


async def test_text_mode_is_a_saved_setting(server):
    player = await server.at_menu("ann")
    player.send("ot")
    await eventually(lambda: b"?1049l" in player.output)
    again = await server.call("ann")
    await again.see("TriPeaks")
    assert b"\x1b" not in again.output


@pytest.mark.parametrize("term", ["xterm-256color", "syncterm"])
@pytest.mark.parametrize("theme", THEMES)
async def test_in_every_theme_free_cards_stand_apart_and_all_text_can_be_read(start, theme, term):
    server = await start(f'[theme]\nname = "{theme}"')
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call(
        "ann", "tripeaks", term=term, charset="cp437" if term == "syncterm" else "utf8"
    )
    await player.see("23 left")
    assert cell_of(player, "2♣").bg != cell_of(player, "9♦").bg
    written = [
        cell
        for row in player.screen.buffer.values()
        for cell in row.values()
        if cell.data.isalnum()
    ]
    assert all(cell.fg != cell.bg or cell.bold for cell in written)


async def test_the_sysops_own_colours_are_used(start):
    server = await start(
        '[theme]\ntable = "#00005f"\ncard_face = "#ffffd7"\ncard_back = "magenta"\n'
        'red_suits = "#ff5f00"\nblack_suits = "blue"'
    )
    server.board.deck.stacked.append(deals.WINNABLE)
    player = await server.call("ann", "tripeaks")
    await player.see("23 left")
    site, heart = cell_of(player, "2♣"), cell_of(player, "Q♥")
    x, y = player.find("23 left")
    back = player.screen.buffer[y - 3][x + 3]
    assert cell_of(player, "Today").bg == "00005f"
    assert "870087" in (back.fg, back.bg)
    assert (site.bg, site.fg, heart.fg) == ("ffffd7", "0000af", "ff5f00")
