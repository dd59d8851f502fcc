"""The league and one's own board, from the score tables."""

from carddoor.domain.accounts import identities
from carddoor.domain.admin import linking
from tests.support.league import play_league
from tests.support.terminals import DOWN, ENTER


async def test_from_the_league_to_a_boards_table_and_to_ones_own(server, call):
    board = server.board
    from_the_bunker = board.write(identities.enter_from, play_league(board)["TB"], "zed")
    board.write(linking.link, from_the_bunker, board.player("zed"))
    caller = await call(server, "zed")
    await caller.press("s", text="t")
    await caller.see("ann", screen="B boards O ours", text="the league of boards")
    await caller.press("b")
    await caller.see(
        "best three",
        screen="The Bunker [TB] 70 30 20 20 5",
        text="Rank 2: The Bunker (your board), 70 points, [TB]alice 30, [TB]bob 20, [TB]carol 20.",
    )
    await caller.press(screen=[DOWN, ENTER], text="g1")
    await caller.see("Top ten [CV]", screen="2 [CV]finn", text="Rank 2: [CV]finn")
    await caller.press("o")
    await caller.see(screen="1 ann", text="Rank 1: ann")
    await caller.press("o", screen="4", text="a")
    await caller.see("All-time highs [TB]", screen="1 [TB]alice", text="Rank 1: [TB]alice")
