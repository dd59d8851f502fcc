"""Whole games in Chromium, against `carddoor serve --web` as pip installs it from a wheel."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from carddoor.domain.accounts import browsers
from carddoor.domain.clock import Clock
from carddoor.domain.play import codes
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.freecell.spec import FREECELL
from carddoor.games.klondike.spec import KLONDIKE
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.store.schema import Mode
from tests.support import deals
from tests.support.browser import DESKTOP, PHONE
from tests.support.gestures import play_by_pointer
from tests.support.installing import installed, wheel
from tests.support.machine import unused_port
from tests.support.server import as_process
from tests.support.tableaus import played_out

pytestmark = pytest.mark.slow
on_both = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    directory = tmp_path_factory.mktemp("installed")
    return installed(wheel(directory), directory / "site")


@pytest.fixture
def serve(make_board, python):
    """Each start is on the same board and the same port, as a restart is."""
    board = make_board(f"[web]\nport = {unused_port()}\n", Clock())

    @asynccontextmanager
    async def serve(*arguments):
        async with as_process(board, "--web", *arguments, prefix=python) as server:
            server.url = re.search(r"Or in a browser: (\S+)", server.log())[1]
            yield server
        assert "Traceback" not in server.log()

    return serve


def won_game(game):
    """Returns a deal and all the moves that win it, those that the table makes among them."""
    if game is TRIPEAKS:
        return deals.WINNABLE, deals.WINNING_MOVES
    if game is BACKHOUSE:
        return deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES
    # A solver's line leaves out some of the table's own moves, so each move is asked for afresh.
    *_, play = played_out(game.play(game.lesson.deal), lambda at: game.solve(at).moves[0])
    return play.deal, play.moves


@on_both
@pytest.mark.parametrize("game", [TRIPEAKS, BACKHOUSE, FREECELL, KLONDIKE], ids=lambda g: g.key)
async def test_each_game_is_won_by_pointer_alone(serve, open_tab, game, device):
    deal, moves = won_game(game)
    async with serve() as server:
        board = server.board
        game_id = board.play("owl", game, deal, mode=Mode.PRACTICE)
        code = board.write(codes.share, game_id, board.player("owl").id, 9).code
        tab = await open_tab(f"{server.url}/d/{code}", device)
        await tab.see(game.title.upper())
        await play_by_pointer(tab, server, game.play(deal), moves)
        await tab.see("YOU WIN")


@on_both
async def test_a_restarted_server_brings_a_guest_back_to_the_same_table(serve, open_tab, device):
    async with serve("--workers=2") as server:
        tab = await open_tab(f"{server.url}/play/tripeaks", device)
        await tab.see("TRIPEAKS")
        await tab.press("Enter", "draw")
        await server.saved(["d"])
    await expect(tab.page.get_by_role("status")).to_have_text("Reconnecting…")
    async with serve() as server:
        await tab.see("just as you left it")
        await tab.press("Enter", "draw")
        await server.saved(["d", "d"])
        server.process.kill()
    async with serve() as server:
        await expect(tab.page.locator("body")).to_have_attribute("data-state", "on")
        await tab.press("Enter", "draw")
        await server.saved(["d", "d", "d"])


@on_both
async def test_a_browser_duels_an_ssh_caller_and_loses_its_line_on_the_way(serve, open_tab, device):
    async with serve("--workers=2") as server:
        link = server.board.write(browsers.new_link, server.board.player("bob").id)
        tab = await open_tab(f"{server.url}/link/{link}", device)
        await tab.page.get_by_role("button", name="Sign in").click()
        await tab.see("to go on")
        await tab.press("Space", "go on", "TriPeaks")
        ann = server.ssh("ann", "duel", "tripeaks", "bob", key=server.register("ann"))
        await expect(tab.page).to_have_title(re.compile("ann invites you .* Card Door"))
        if tab.is_phone:
            await tab.page.get_by_role("button", name="Accept").tap()
        else:
            await tab.see("! to accept")
            await tab.page.keyboard.press("!")
        await expect(tab.page).to_have_title("Card Door")
        for deal in (1, 2, 3):
            await tab.see(f"Deal {deal} of 3", "23 left")
            await ann.see(f"Deal {deal} of 3", "23 left")
            await tab.press("Enter", "draw", "22 left")
            if deal == 2:
                await tab.page.reload()
                await tab.see("22 left")
            await tab.press("x", "leave", "E ends")
            await tab.press("e", "end it")
            await ann.press("ee", "N ")
            await tab.press("n", "next" if deal < 3 else "result")
            ann.send("n")
        await tab.see("drew")
