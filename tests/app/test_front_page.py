"""The front page's three answers and its first visit, in both modes and in every window."""

import re
from itertools import combinations

import pytest

from carddoor.app import front
from carddoor.app.front import SOMEBODY_WAITS, ForToday, Headline, Tile
from carddoor.app.front_page import CommonPart
from carddoor.domain.accounts import accounts
from carddoor.domain.presence import interrupting, nodes
from carddoor.features.talk import wall
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import Area
from carddoor.store.schema import Mode
from carddoor.ui.screen.front.layout import Contents, arrange
from tests.support.terminals import DOWN, ENTER, RIGHT, TAB, eventually


@pytest.fixture
def brings(monkeypatch):
    """Put these on every caller's page, as a feature would."""

    def bring(*items):
        monkeypatch.setattr(front.FOR_ONE, "_answers", [lambda tx, account_id: items])

    return bring


def saying(text):
    async def flow(ui):
        ui.say(text)

    return flow


async def test_a_first_visit_has_one_key_to_a_guided_hand_and_then_the_rest(server, call):
    ann = await call(server)
    await ann.see("a first hand of TriPeaks")
    assert "duels" not in ann.shown.lower()
    await ann.press(screen=[ENTER], text=["+"])
    await eventually(server.games)
    (game,) = server.games()
    assert (game.mode, game.cards.split()) == (Mode.PRACTICE, list(TRIPEAKS.lesson.deal))
    await ann.press("x", ENTER, text=[ENTER])
    await ann.see("duels", "TriPeaks daily deal")


async def test_an_empty_board_shows_who_came_last_and_their_score_to_beat(server, call):
    server.board.score("heron", 250)
    server.board.clock.advance(days=1)
    await (await call(server)).see(
        "heron left 250 to beat at TriPeaks, yesterday",
        screen="heron leads TriPeaks this month, 250",
        text="heron leads with 250",
    )


async def test_it_shows_who_is_on_the_wall_and_the_leader_but_not_the_ignored(server, call):
    board = server.board
    board.score("mossback", 2000)
    board.score("ann", 10)
    for handle, line in (("mossback", "evening all"), ("pest", "buy my cards")):
        board.write(wall.say, board.player(handle).id, line)
    ignoring = {"ignoring": [board.player("pest").id]}
    board.write(accounts.set_preferences, board.player("ann").id, ignoring)
    board.call("pest")
    board.write(nodes.report, {board.call("heron").call_id: nodes.Presence("Playing FreeCell")})
    ann = await call(server)
    await ann.see("heron", "Playing FreeCell", "1 other", "evening all")
    # Beside eight games the column is narrow, so the score goes on to the next row.
    await ann.see("mossback leads TriPeaks today,", screen="TriPeaks 2,000", text="today, 2,000")
    assert "pest" not in ann.shown


async def test_one_key_goes_to_the_first_thing_undone(server, call, brings):
    server.board.score("ann", 10)
    brings(
        ForToday(1, "Something done", "won", saying("The wrong one.")),
        ForToday(SOMEBODY_WAITS, "Duel with bob", "your turn", saying("At the duel."), True),
        Headline("Closed on Sunday."),
    )
    ann = await call(server)
    await ann.see("Closed on Sunday.", "Duel with bob", "your turn", "Something done")
    await ann.press(screen=[TAB], text=["+"])
    await ann.see("At the duel.")


async def test_the_page_follows_the_room_and_a_turn_that_comes(start, brings):
    server = await start(front_page_poll=0.05)
    server.board.score("ann", 10)
    ann = await server.at_menu("ann")
    await ann.see("only you")
    heron = server.board.call("heron")
    await ann.see("1 other on", "heron · Arriving")
    server.board.hang_up(heron)
    await ann.see("only you", "heron came today")
    brings(ForToday(SOMEBODY_WAITS, "Duel with bob", "your turn", is_undone=True))
    server.board.write(interrupting.message, "Bob has played.")
    await ann.see("Tab Duel with bob")


async def test_a_crowd_shares_one_reading_of_what_is_common(start, monkeypatch):
    readings = []
    monkeypatch.setattr(front.FOR_ALL, "_answers", [lambda tx: readings.append(1) or ()])
    server = await start(front_page_poll=600)
    server.dispatcher.crowd.services.state(CommonPart).lasts = 600
    for handle in ("ann", "bob", "guest"):
        await server.at_menu(handle)
    assert len(readings) == 1


@pytest.mark.parametrize("size", [(46, 19), (46, 36), (80, 24), (160, 48)])
async def test_eight_games_fit_and_each_takes_a_key_a_click_and_the_arrows(
    server, brings, size, monkeypatch
):
    monkeypatch.setattr(front.FOR_ALL, "_answers", [])
    server.board.score("ann", 10)
    names = ("Hearts", "Cribbage", "Race", "Cup")
    brings(*(Tile(name, saying(f"{name} was chosen."), ("#", "H", "S")) for name in names))
    ann = await server.at_menu("ann", size=size)
    await ann.see("TODAY", "WHO IS HERE", "TriPeaks", "Back-house", "FreeCell", "Klondike", *names)
    await ann.press(re.search(r"(\d) Cribbage", ann.text)[1], "Cribbage was chosen.")
    ann.click("Race")
    await ann.see("Race was chosen.")
    await ann.press(DOWN * 2 + RIGHT * 3 + ENTER, "Cup was chosen.")


async def test_a_tile_with_no_room_for_its_status_has_its_lone_title(server, brings):
    server.board.score("ann", 10)
    cup = Tile("Cup", saying(""), ("#", "H", "S"), "Golf", lone_title="Golf cup")
    brings(cup, cup._replace(title="Long", lone_title="Far too long a title"))
    await (await server.at_menu("ann", size=(80, 24))).see("7 Golf cup", "8 Long")


async def test_a_crowd_is_counted_whole_though_few_are_named(server):
    for _ in range(30):
        server.board.call(None)
    server.board.call("heron")
    await (await server.at_menu("ann")).see("31 others on heron · Arriving")


async def test_the_smallest_window_still_says_how_the_daily_deals_stand(server):
    server.board.play("ann", mode=Mode.DAILY)
    ann = await server.at_menu("ann", size=(46, 19))
    await ann.see("Tab Back-house daily deal", "Daily deals 1 of 4 played", "TriPeaks cup")
    await ann.see("streak 1 day · 6 more")
    ann.click("TODAY")
    await ann.see("Klondike daily deal not played", "TriPeaks for points 10 left")


async def test_the_full_menu_has_what_the_key_bar_has_no_room_for(server):
    ann = await server.at_menu("ann", size=(46, 19))
    await ann.press("0", "Daily deal", "Who is on", "News")
    await ann.press(DOWN * 20, "Account", "Options", "Help")
    await ann.press("w", "1 ann")


def test_no_two_parts_overlap_or_leave_the_room_in_any_window():
    rooms = [(Area(0, 1, 46, rows), True) for rows in range(14, 46)]
    rooms += [(Area(0, 8, wide, rows), False) for wide in (79, 120, 199) for rows in range(13, 50)]
    for room, compact in rooms:
        for games in range(13):
            for today in (None, 0, 12):
                grid, *lists, _ = arrange(room, compact, Contents(games, 4, today))
                parts = [each for each in (*grid.places, *lists) if each and each.rows]
                assert len(grid.places) == games
                for part in parts:
                    assert room.x <= part.x < part.right <= room.right
                    assert room.y <= part.y < part.bottom <= room.bottom, (room, games, today)
                for one, other in combinations(parts, 2):
                    beside = one.right <= other.x or other.right <= one.x
                    assert beside or one.bottom <= other.y or other.bottom <= one.y
