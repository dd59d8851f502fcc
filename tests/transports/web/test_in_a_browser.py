"""The client, in Chromium: at a desktop's size with a mouse and keys, and as a phone by touch."""

import asyncio
import io
import re
from functools import partial
from ipaddress import ip_network

import pytest
from PIL import Image
from playwright.async_api import expect

from carddoor.domain.accounts import bans
from carddoor.domain.play import codes
from carddoor.domain.presence import interrupting, roster
from carddoor.features.matches.contests import fixtures
from carddoor.features.tables import moving
from carddoor.games.tripeaks.spec import TRIPEAKS
from carddoor.sdk import Party, cards_of
from carddoor.sdk.drawing.faces import face_name
from carddoor.terminal import colours
from tests.support import contests
from tests.support.browser import DESKTOP, PHONE
from tests.support.deals import WINNABLE, WINNING_MOVES
from tests.support.gestures import play_by_pointer
from tests.support.keyboard import keys_for
from tests.support.tables import latest
from tests.support.terminals import PATIENCE, eventually


async def join(tab, handle):
    await tab.page.get_by_label("Handle").fill(handle)
    for field in await tab.page.locator("[autocomplete=new-password]").all():
        await field.fill("sesame1")
    await tab.page.get_by_role("button", name="Join").click()


async def to_the_menu(tab):
    await tab.see("to go on")
    await tab.press("Space", "go on", "Back-house")


async def test_a_friend_opens_a_link_on_a_phone_plays_and_sends_a_result_back(site, open_tab):
    game_id = site.board.score("owl", 20)
    code = site.board.write(codes.share, game_id, site.board.player("owl").id, 9).code
    tab = await open_tab(f"{site.url}/d/{code}", PHONE)
    await tab.see("To beat: 20 (owl)")
    play = TRIPEAKS.play(site.board.read(codes.find, code).deal)
    await play_by_pointer(tab, site, play, WINNING_MOVES[:4])
    for button in await tab.page.locator("#buttons button").all():
        box = await button.bounding_box()
        assert min(box["width"], box["height"]) >= 32
        assert box["y"] + box["height"] <= 844

    [first_call] = site.dispatcher.calls
    for admitted in list(site.host.admission.connected):
        admitted.cut_off("the phone has gone into a tunnel")
    await eventually(lambda: site.dispatcher.calls.keys() - {first_call})
    await tab.see("just as you left it")
    await tab.page.keyboard.type(
        keys_for(TRIPEAKS, play.deal, WINNING_MOVES[4:], WINNING_MOVES[:4])
    )

    await tab.see("You beat owl's 20 by 1,980!")
    await tab.page.evaluate(
        "() => { navigator.share = async ({text}) => { window.shared = text } }"
    )
    await tab.press("c", "share")
    await tab.page.get_by_role("button", name="Share", exact=True).tap()
    assert f"I beat owl's 20 by 1,980!\nTry the same cards:\n{site.url}/d/" in (
        await tab.page.evaluate("window.shared")
    )


@pytest.mark.slow
async def test_a_visitor_joins_by_a_form_and_the_browser_keeps_its_own_keys(site, open_tab):
    tab = await open_tab(site.url, permissions=["clipboard-read", "clipboard-write"])
    await to_the_menu(tab)
    await tab.tap("J join")
    await join(tab, "night owl")
    await tab.see("night owl")
    await tab.page.goto(f"{site.url}/play/tripeaks")
    await tab.see("night owl", "23 left")

    await tab.page.evaluate("navigator.clipboard.writeText('\\n\\n')")
    await tab.press("Control+v", "", "That was pasted")
    await tab.press("Control+a", "")
    await tab.press("Control+c", "")
    assert "23 left" in await tab.page.evaluate("navigator.clipboard.readText()")
    await tab.press("Enter", "", "22 left")
    await tab.page.reload()
    await tab.see("22 left", "just as you left it")

    site.board.write(interrupting.kick, site.board.read(roster.who)[-1].node, "<b>Enough.</b>")
    await expect(tab.page.get_by_role("alert")).to_contain_text("ended this call. <b>Enough.</b>")
    await eventually(lambda: not site.dispatcher.calls)


async def test_text_mode_is_a_live_region_and_a_field(site, open_tab):
    page = (await open_tab(f"{site.url}/play/tripeaks")).page
    await page.get_by_role("link", name="for screen readers").press("Enter")
    said = page.get_by_role("log")
    await expect(said).to_contain_text("in text mode")
    await page.get_by_label("Move").press("Enter")
    await site.saved(["d"])
    await expect(said).to_contain_text("22 ")
    await expect(page.get_by_label("Move")).to_be_focused()


@pytest.mark.slow
async def test_the_soft_keyboard_is_for_a_field_which_takes_autocorrect_and_input_methods(
    site, open_tab
):
    tab = await open_tab(f"{site.url}/join", PHONE)
    await join(tab, "owl")
    await to_the_menu(tab)
    field, tools = tab.page.locator("#field"), await tab.page.context.new_cdp_session(tab.page)
    await expect(field).to_be_hidden()
    await tab.page.keyboard.press("c")
    await tab.see("Nothing is on the wall")
    await expect(field).to_be_focused()

    await tab.page.set_viewport_size({"width": 390, "height": 300})  # what a keyboard leaves
    await tab.page.keyboard.type("teh ")
    await field.evaluate("(input) => input.setSelectionRange(0, 3)")
    await tab.page.keyboard.insert_text("the")
    await tab.page.keyboard.press("End")
    for draft in ("n", "に", "にほ"):
        await tools.send(
            "Input.imeSetComposition", {"text": draft, "selectionStart": 1, "selectionEnd": 1}
        )
    await tools.send("Input.insertText", {"text": "日本"})
    box, buttons = await field.bounding_box(), await tab.page.locator("#buttons").bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] <= buttons["y"] + 1 < 300
    await tab.press("Enter", "say it", "owl  the 日本")
    await expect(field).to_have_value("")
    await tab.press("Escape", "back", "Back-house")
    await expect(field).to_be_hidden()


@pytest.mark.slow
async def test_a_phone_turns_swipes_and_reaches_every_key(site, open_tab):
    tab = await open_tab(site.url, PHONE)
    await to_the_menu(tab)
    assert {(len(row), len(await tab.lines())) for row in await tab.lines()} == {(46, 47)}
    await tab.page.get_by_label("All keys").first.tap()
    await tab.page.locator("#tray").get_by_role("button", name="O", exact=True).tap()
    await tab.see("Look of the table")
    await tab.page.set_viewport_size({"width": 390, "height": 400})
    await tab.stop_seeing("Text mode")
    await tab.drag((20, 18), (20, 2))
    await tab.see("Text mode")
    await tab.page.set_viewport_size({"width": 844, "height": 390})
    [call] = site.dispatcher.calls
    await eventually(lambda: call.session.connection.size == (101, 21))


@pytest.mark.slow
@pytest.mark.parametrize("ratio", [1, 1.1, 1.25, 2.625])
async def test_cards_have_no_seams_at_any_pixel_ratio(site, open_tab, ratio):
    """A seam or a blur would show as a colour between two of the board's own."""
    device = {"viewport": {"width": 1111, "height": 777}, "device_scale_factor": ratio}
    tab = await open_tab(f"{site.url}/play/tripeaks", device)
    await tab.see("23 left")
    rows = enumerate(await tab.lines())
    y, blocks = next((y, found) for y, row in rows if (found := re.search("[▐▌▄▀█]{6,}", row)))
    corners = [
        await tab.point_of(at) for at in ((blocks.start(), y - 0.4), (blocks.end() - 1, y + 0.4))
    ]
    picture = Image.open(io.BytesIO(await tab.page.screenshot())).convert("RGB")
    drawn = picture.crop([round(each * ratio) for corner in corners for each in corner]).getcolors()
    assert len(drawn) > 1
    assert {colour for _, colour in drawn} <= set(map(colours.rgb, range(256)))


@pytest.mark.slow
async def test_a_ban_ends_the_call_for_good_and_says_so(site, open_tab):
    tab = await open_tab(f"{site.url}/play/tripeaks")
    await tab.see("23 left")
    site.board.write(bans.add, ip_network("127.0.0.1"), "", None)
    await expect(tab.page.get_by_role("alert")).to_have_text("The sysop has banned this address.")


@pytest.mark.slow
@pytest.mark.parametrize("limits", [{"count_in": 0}])
async def test_a_challenges_link_leads_through_joining_and_straight_back(site, open_tab):
    ann = await site.call("ann", "challenge tripeaks", size=(120, 30))
    for deal in (1, 2, 3):
        await ann.see(f"Deal {deal} of 3")
        await ann.press("ee", "N ")
        ann.send("n")
    await ann.see("A friend can take it up")
    await ann.press("c", "ssh -t")
    code = re.search(r"join (\w{8})", ann.text)[1]
    tab = await open_tab(f"{site.url}/j/{code}", PHONE)
    await join(tab, "bob")
    await tab.see("Deal 1 of 3")
    assert await tab.page.title() == "Card Door"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "device"), [("hearts", PHONE), ("cribbage", DESKTOP)])
async def test_a_shared_table_is_played_to_its_end_by_tapping_cards(site, open_tab, game, device):
    tab = await open_tab(f"{site.url}/play/{game}", device)

    async def hurry(words):
        async with asyncio.timeout(PATIENCE):
            while words not in " ".join(" ".join(await tab.lines()).split()):
                await tab.page.keyboard.press("1")  # which only spares the test the house's pace

    def is_awaited():
        return (table := latest(site.board)) and (0 in table.awaited or not table.is_open) and table

    def made():
        return sum(len(hand.plies_of(0)) for hand in latest(site.board).hands)

    while (table := await eventually(is_awaited)).is_open:
        before, move = made(), moving.quick_move(table, 0)
        if before == 3:
            await tab.page.reload()
        seen = table.hands[-1].position.seen_by(0)
        await hurry(table.spec.narrator.request(seen, Party(table.names, 0)))
        for card in cards_of(move):
            await tab.tap(await tab.find(face_name(card), last=True))
        await tab.press("Enter", re.compile("Send|Play"))
        shown = "\n".join(await tab.lines())
        await eventually(lambda before=before: made() > before, partial(str, f"{move}\n{shown}"))
    await hurry("the game")


@pytest.mark.slow
async def test_a_friend_joins_from_a_contests_link_and_plays_it_by_touch(site, open_tab):
    contest = contests.add(site.board, 1, is_public=False)
    contests.house_scores(site.board, contest, 10)
    code = site.board.read(fixtures.get, contest).code
    tab = await open_tab(f"{site.url}/j/{code}", PHONE)
    await tab.see("Spring Open", "Press N to begin")
    await tab.press("n", "deal")
    await join(tab, "finch")
    await tab.see("Press N to begin")
    await tab.press("n", "deal", "Deal 1 of 1")
    await play_by_pointer(tab, site, TRIPEAKS.play(WINNABLE), WINNING_MOVES[:2])
    await tab.press("x", "leave")
    await tab.press("e", "end", "6 of 6 matchpoints")
    await tab.press("n", "standings", "You are 1st of 1")
