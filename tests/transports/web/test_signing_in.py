"""Forms, cookies and links."""

import re

import pytest

from carddoor.domain.accounts import accounts, browsers, passwords
from carddoor.domain.admin import administration
from tests.support.terminals import ENTER, ESCAPE

BEHIND_A_PROXY = 'public_url = "https://cards.example.org/room/"\n[ssh]\nproxies = ["127.0.0.1"]\n'
OVER_HTTPS = {
    "Host": "cards.example.org",
    "Origin": "https://cards.example.org",
    "X-Forwarded-For": "203.0.113.5",
    "X-Forwarded-Proto": "https",
}


async def name_of(visitor):
    call = await visitor.call(text=True)
    await call.see("Hello,")
    return re.search(r"Hello, (.*?)\.", call.text)[1]


async def link_for(site, handle):
    answer = await (await site.connect(handle, site.register(handle))).run("link", check=True)
    return answer.stdout.strip()


async def test_a_visitor_is_a_guest_until_they_join_and_then_stays_signed_in(site, visit, caplog):
    caplog.set_level("DEBUG")
    visitor = visit(headers={"User-Agent": "Mozilla/5.0 (iPhone; like Mac OS X) Safari/604.1"})
    assert await name_of(visitor) == "guest"
    at_menu = await visitor.call("resume")
    at_menu.send("j")
    assert await at_menu.signal("form") == "join"

    form = {"handle": " Night Owl ", "password": "sésame 1", "again": "sésame 1"}
    status, _, headers = await visitor.fetch("/join?back=play/freecell", form)
    assert (status, headers["Location"]) == (303, "./play/freecell")
    assert re.search("HttpOnly; Max-Age=\\d{8}; Path=/; SameSite=Lax$", headers["Set-Cookie"])
    assert await name_of(visitor) == "Night Owl"
    [browser] = site.board.read(browsers.of_account, site.board.player("night owl").id)
    assert browser.name == "Safari on iPhone"
    stored = b"".join(path.read_bytes() for path in site.board.places.data_dir.glob("*.db*"))
    assert visitor.cookie not in caplog.text + stored.decode("latin-1")
    assert await site.connect("Night Owl", password="sésame 1", preferred_auth="password")


@pytest.mark.parametrize("back", ["//evil.example", "https://evil.example", "../x", "d/a\r\nX: y"])
async def test_a_form_leads_back_only_to_the_board(site, visit, back):
    site.register("owl", "sesame1")
    form = {"handle": "owl", "password": "sesame1"}
    address = "/sign-in?back=" + back.replace("\r\n", "%0D%0A")
    assert (await visit().fetch(address, form)).headers["Location"] == "./"


@pytest.mark.parametrize("settings", ["[ssh]\ntrusted = []\nsignups_per_address = 1\n"])
async def test_the_rules_and_penalties_are_those_of_ssh(site, visit):
    site.register("owl", "sesame1")
    visitor = visit("127.0.0.9")
    for handle, password, words in (
        ("OWL", "sesame1", "is taken"),
        ("The Sysop", "sesame1", "too much like|reserved"),
        ("lark", "short", "6 to 128"),
    ):
        assert re.search(words, (await visitor.join(handle, password)).text)
    differing = {"handle": "lark", "password": "sesame1", "again": "sesame2"}
    assert "passwords differ" in (await visitor.fetch("/join", differing)).text
    assert (await visitor.join("lark")).status == 303
    assert "Too many new accounts" in (await visitor.join("wren")).text

    for _ in range(2):
        assert "do not match" in (await visitor.sign_in("owl", "guess")).text
    assert not await site.host.services.password_checker.verify("127.0.0.9", "owl", "over ssh")
    assert "Try again in 5 seconds" in (await visitor.sign_in("owl")).text
    site.board.write(administration.edit, site.board.player("owl").id, locked=True)
    assert "is locked" in (await visit().sign_in("owl")).text


@pytest.mark.parametrize("settings", [BEHIND_A_PROXY])
async def test_a_password_is_taken_only_over_https_or_from_this_machine(site, visit):
    site.register("owl", "sesame1")
    plain = OVER_HTTPS | {"X-Forwarded-Proto": "http"}
    for visitor in (visit(headers=plain), visit("127.0.0.2", headers=OVER_HTTPS)):
        for answer in (await visitor.fetch("/sign-in"), await visitor.sign_in("owl")):
            assert (answer.status, "[ssh] proxies" in answer.text) == (403, True)
            assert "<input" not in answer.text
    cookie = (await visit(headers=OVER_HTTPS).sign_in("owl")).headers["Set-Cookie"]
    assert cookie.endswith("Path=/room/; SameSite=Lax; Secure")
    assert (await visit().sign_in("owl")).status == 303


async def test_the_boards_rules_stand_on_the_form_as_text(site, visit):
    visitor = visit()
    assert "The rules" not in (await visitor.fetch("/join"))[1]
    (site.board.places.data_dir / "rules.txt").write_text("Be <b>kind</b>.\n\nPlay fair.")
    page = (await visitor.fetch("/join"))[1]
    assert "<p>Be &lt;b&gt;kind&lt;/b&gt;.</p><p>Play fair.</p>\n<form" in page


async def test_a_link_signs_one_browser_in_by_its_button_within_ten_minutes(site, visit):
    link, visitor = await link_for(site, "owl"), visit()
    path = link.removeprefix(f"http://localhost:{site.ports['web']}")
    for _ in ("a chat's previewer", "the player"):
        assert "Sign in as owl" in (await visitor.fetch(path)).text
    assert await name_of(visitor) == "guest"
    assert (await visitor.fetch(path, {})).headers["Location"] == "../"
    assert await name_of(visitor) == "owl"
    assert (await visit().fetch(path, {})).status == 410

    late = "/link/" + (await link_for(site, "owl")).rpartition("/")[2]
    site.board.clock.advance(minutes=10)
    assert (await visit().fetch(late, {})).status == 410
    refused = await (await site.connect("guest")).run("link")
    assert (refused.exit_status, "you have none" in refused.stderr) == (1, True)


async def test_there_is_no_link_to_a_board_that_is_not_on_the_web(server):
    answer = await (await server.connect("owl", server.register("owl"))).run("link")
    assert (answer.exit_status, "[web]" in answer.stderr) == (1, True)


async def test_account_gives_a_link_and_signs_a_browser_out(site, visit):
    at_ssh, visitor = await site.at_menu("owl", size=(120, 30)), visit()
    await at_ssh.press("a", "Sign in a browser")
    await at_ssh.press("l", "/link/")
    await visitor.fetch(re.search(r"/link/\S+", at_ssh.text)[0], {})
    in_browser = await visitor.call("tripeaks")
    await in_browser.see("owl", "23 left")
    await at_ssh.press(ESCAPE, "1 signed in")
    await at_ssh.press("b", "A browser")
    await at_ssh.press(ENTER, "is signed out")
    await in_browser.see("has been signed out")
    assert (await in_browser.signal("ended"), await name_of(visitor)) == ("signed out", "guest")


@pytest.mark.parametrize("how", ["password", "lock"])
async def test_a_new_password_or_a_lock_signs_browsers_out_for_good(site, visit, how):
    visitor, board = visit(), site.board
    await visitor.join("owl")
    call, owl = await visitor.call("tripeaks"), board.player("owl").id
    link = board.write(browsers.new_link, owl)
    await call.see("23 left")
    if how == "password":
        board.write(accounts.set_password, owl, passwords.hashed("another1"))
    else:
        for locked in (True, False):
            board.write(administration.edit, owl, locked=locked)
    await call.signal("ended")
    assert await name_of(visitor) == "guest"
    assert (await visitor.fetch(f"/link/{link}", {})).status == 410


async def test_the_browser_that_sets_a_password_alone_stays_signed_in(visit):
    here, elsewhere, form = visit(), visit(), {"password": "another1", "again": "another1"}
    assert "not signed in" in (await here.fetch("/password", form)).text
    await here.join("owl")
    await elsewhere.sign_in("owl")
    call = await here.call("resume")
    await call.press("a", "Set a password")
    call.send("p")
    assert await call.signal("form") == "password"
    assert (await here.fetch("/password", form)).status == 303
    assert [await name_of(here), await name_of(elsewhere)] == ["owl", "guest"]
    assert (await elsewhere.sign_in("owl", "another1")).status == 303


def test_an_account_keeps_its_twenty_latest_browsers(board):
    owl = board.player("owl").id
    tokens = [board.write(browsers.sign_in, owl, "Safari") for _ in range(21)]
    assert [bool(board.read(browsers.by_token, each)) for each in tokens] == [False] + [True] * 20
