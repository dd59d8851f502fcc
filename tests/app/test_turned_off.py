"""What a reload turns off while a caller's screen still offers it."""

import pytest

from carddoor.domain import notices
from carddoor.games.catalog import GAMES
from tests.support import duels
from tests.support.terminals import ENTER, eventually

DUELS, WALL, GAME = "Duels are turned off", "The wall is turned off", "TriPeaks is turned off"
WAITING_AT = {  # the keys that lead to each screen, and words that prove it
    "menu": ("", ""),
    "lobby": ("u", "Play the house"),
    "house": ("uh", "Novice"),
    "daily deal": ("d", "the same for everyone"),
    "practice": ("p", "unlimited and unscored"),
    "lessons": ("l", "A guided hand"),
}


async def turn_off(server, *sections):
    site = server.board.site
    before, text = site.settings, site.places.config.read_text()
    site.places.config.write_text(text + "".join(f"\n[{it}]\nenabled = false" for it in sections))
    server.board.write(notices.post, notices.Kind.RELOAD)
    await eventually(lambda: site.settings is not before)


@pytest.mark.parametrize(
    ("screen", "sections", "key", "said"),
    [
        ("menu", ["duels"], "u", DUELS),
        ("menu", GAMES, "u", "Every game that has duels is turned off"),
        ("menu", ["wall"], "c", WALL),
        ("menu", GAMES, "t", GAME),
        ("lobby", ["duels"], "h", DUELS),
        ("lobby", ["tripeaks"], "c", GAME),
        ("house", ["duels"], "1", DUELS),
        ("daily deal", GAMES, "t", GAME),
        ("practice", GAMES, "t", GAME),
        ("lessons", ["tripeaks"], "t", GAME),
    ],
)
async def test_a_choice_that_is_no_longer_offered_says_so(
    server, call, screen, sections, key, said
):
    ann, (keys, proof) = await call(server), WAITING_AT[screen]
    await ann.press(*keys)
    await ann.see(proof)
    await turn_off(server, *sections)
    await ann.press(key)
    await ann.see(said)


async def test_the_scores_have_no_other_game_to_turn_to(server):
    ann = await server.at_menu("ann")
    await ann.press("s", "Top ten")
    await turn_off(server, *GAMES)
    await ann.press("g", "Every game is turned off")


async def test_text_mode_reads_each_game_out_under_its_own_key(server):
    ann = await server.call("ann", "text")
    await ann.see("Menu:")
    await turn_off(server, "tripeaks")
    heard = len(ann.output)
    ann.send(ENTER)
    await eventually(lambda: b"goodbye" in ann.output[heard:])
    assert b"B: Back-house" in ann.output[heard:]
    assert b"D: daily deal" in ann.output[heard:]


@pytest.mark.parametrize("sections", [["duels"], ["tripeaks"], GAMES])
async def test_a_duel_that_has_begun_can_be_finished(server, call, sections):
    at_menu = await call(server, "ann")
    _, bob, duel = duels.begin(server.board)
    ann = await call(server, "ann", "duel tripeaks")
    for number in (1, 2, 3):
        await ann.see(screen=f"Deal {number} of 3", text=f"deal {number} of 3")
        if number == 1:
            await turn_off(server, *sections)
        await ann.press("e", screen="e")
        await ann.see("N ", "You ended")
        await ann.press("x")
        if number == 1:
            await (ann := at_menu).press("o", screen="x", text=[ENTER])  # so the menu is made anew
            await ann.press("u")
            await ann.see("lay on against bob")
            await ann.press("1")
        elif number == 2:
            ann = await call(server, "ann", "duel tripeaks")
    duels.score(server.board, bob, duel, 10, 10, 10)
    assert duels.state(server.board, duel).public_duel()["winner"] == "bob"
