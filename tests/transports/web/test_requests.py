"""Pages, and what is refused. Every request here goes to the test's own server, on loopback."""

import asyncio
import gzip
import json
import re
import subprocess
import sys
from ipaddress import ip_network

import aiohttp
import pytest

from carddoor.domain.accounts import bans
from carddoor.domain.play import codes
from carddoor.domain.presence import roster
from carddoor.store import transfer
from carddoor.store.schema import Mode
from carddoor.transports.web import files
from tests.support.terminals import eventually
from tests.support.web import ON, Visitor

PUBLIC = 'public_url = "https://cards.example.org/room"\n'
BEHIND_A_PROXY = PUBLIC + '[ssh]\nproxies = ["127.0.0.1"]\n'
STRANGERS = "[ssh]\ntrusted = []\n"


def shared_code(board, handle="owl", mode=Mode.PRACTICE):
    game_id = board.score(handle, 120, mode=mode)
    return board.write(codes.share, game_id, board.player(handle).id, 9).code


async def raw(site, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.ports["web"])
    writer.write(request)
    try:
        return await reader.readline()
    finally:
        writer.close()


async def test_a_link_is_described_for_previews_and_fetching_anything_changes_nothing(site, visit):
    code, visitor = shared_code(site.board), visit()
    await visitor.join("lark")

    def everything(tx):
        busy = ("process", "notice")
        return [tx.rows(each.select()) for each in transfer.tables() if each.name not in busy]

    before = site.board.read(everything)
    for path, title in {
        "/": "Card Door",
        "/text": "Card Door",
        "/play/freecell": "Play FreeCell",
        f"/d/{code}": "Can you beat owl&#39;s 120 at TriPeaks?",
        f"/text/d/{code.lower()}.": "Can you beat owl&#39;s 120 at TriPeaks?",
        "/join": "Join",
    }.items():
        status, text, _ = await visitor.fetch(path)
        assert (status, re.search('og:title" content="(.*)"', text)[1]) == (200, title)
        assert re.search('og:description" content=".{20,}"', text)
    assert site.board.read(everything) == before


async def test_what_is_not_there_is_explained(site, visit):
    daily = shared_code(site.board, mode=Mode.DAILY)
    for path, status, words in (
        ("/play/chess", 404, "is not available on this board"),
        ("/d/BCDFG", 404, "No deal on this board"),
        (f"/d/{daily}", 200, "when its day ends"),
        ("/static/x/..%2fserver.py", 404, "nothing at this address"),
        ("/static/x/server.py", 404, "nothing at this address"),
    ):
        answer = await visit().fetch(path)
        assert (answer.status, words in answer.text) == (status, True), path
    assert (await visit().fetch("/", {"a": "b"})).status == 405


async def test_a_handle_and_the_boards_name_are_text_in_every_page(start):
    site = await start('board_name = "<i>{root}\\"</i>"\n' + ON)
    site.board.player("owl")
    site.board.write(lambda tx: tx.run(transfer.Account.__table__.update().values(handle="<b>'")))
    game_id = site.board.score("owl", 120)
    code = site.board.write(codes.share, game_id, site.board.player("owl").id, 9).code
    visitor = Visitor(site.ports["web"])
    answers = [await visitor.fetch(path) for path in ("/", "/text", f"/d/{code}", "/scores")]
    answers.append(await visitor.sign_in('"><b>'))
    await visitor.close()
    for _, text, headers in answers:
        assert "&lt;i&gt;{root}" in text
        assert not re.search("<[ib]>", text)
        assert headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert all("&lt;b&gt;" in answer.text for answer in answers[2:])
    assert "<script" not in answers[3].text


@pytest.mark.parametrize("settings", ['[theme]\nname = "claret"\n'])
async def test_it_can_be_put_on_a_home_screen_in_the_boards_colours(visit):
    page = (await visit().fetch("/play/tripeaks")).text
    address = re.search(r'rel="manifest" href="\.\.(.*)"', page)[1]
    manifest = json.loads((await visit().fetch(address)).text)
    assert "--table:#5f0000" in page
    assert (manifest["name"], manifest["background_color"]) == ("Card Door", "#5f0000")
    icon = await visit().fetch(address.replace("app.webmanifest", manifest["icons"][0]["src"]))
    assert (icon.status, icon.headers["Content-Type"]) == (200, "image/png")


async def test_the_client_is_small_and_names_no_other_host(visit):
    code = [data for name, data in files.CLIENT.items() if name.endswith((".js", ".css"))]
    code.append((await visit().fetch("/")).text.encode())
    assert sum(len(gzip.compress(each)) for each in code) < 60_000
    assert {host for each in code for host in re.findall(rb"//(\w[\w.]+)", each)} == {b"127.0.0.1"}


@pytest.mark.parametrize("settings", [PUBLIC])
async def test_only_the_boards_own_names_are_answered(visit):
    for host in (
        "cards.example.org",
        "CARDS.example.org:8222",
        "localhost:1",
        "[::1]",
        "192.0.2.1",
    ):
        assert (await visit().fetch("/", Host=host)).status == 200
    for host in (
        "evil.example",
        "cards.example.org.evil.example",
        "a@localhost",
        "localhost/x",
        "",
    ):
        assert (await visit().fetch("/", Host=host)).status in (400, 421), host


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null", ""])
async def test_a_form_or_a_call_from_another_origin_is_refused(site, visit, origin):
    answer = await visit().join("owl", Origin=origin)
    assert (answer.status, "another site" in answer.text) == (403, True)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await visit().socket(Origin=origin)


async def test_a_bad_request_is_refused_clearly_and_nobody_else_notices(site, visit, caplog):
    caplog.set_level("DEBUG")
    bystander = await visit().call("tripeaks")
    await bystander.see("23 left")
    post = b"POST /sign-in HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
    for request, status in (
        (b"GET / HTTP/1.1\r\nCookie: carddoor=SECRET" + b"x" * 9000 + b"\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 99 + b"\r\n", 400),
        (b"SSH-2.0-OpenSSH\r\n\r\n", 400),
        (post + b"Content-Length: 9000\r\n\r\n", 413),
        (post + b"Transfer-Encoding: chunked\r\n\r\n", 413),
        (post + b"Content-Length: 3\r\n\r\n\xff=\x00", 400),
        (post + b"Content-Length: 90\r\n\r\nhandle=", 408),
        (b"GET / HTTP/1.1\r\n", 408),
    ):
        if status == 408:
            site.shorten(request_time=0.3)
        assert int((await raw(site, request)).split()[1]) == status, request[-40:]
    await bystander.press("\r", "22 left")
    assert not re.search("SECRET|Traceback", caplog.text)


@pytest.mark.parametrize("settings", [STRANGERS + "connections_per_address = 2\n"])
async def test_the_limits_on_an_address_bind_browsers_and_say_so(site, visit):
    stranger = visit("127.0.0.9")
    for _ in range(3):  # a page's files do not use up what its call needs
        for name in files.CLIENT:
            assert (await stranger.fetch(f"/{files.FOLDER}/{name}")).status == 200
    for _ in range(2):
        await (await stranger.call("tripeaks")).see("23 left")
    assert (await stranger.fetch("/")).status == 429
    other, statuses = visit("127.0.0.8"), []
    while 429 not in statuses:
        statuses.append((await other.fetch("/call")).status)
        assert len(statuses) < 200
    assert len(statuses) > 50


@pytest.mark.parametrize("settings", [BEHIND_A_PROXY])
@pytest.mark.parametrize(
    ("source", "forwarded", "believed"),
    [
        ("127.0.0.1", "203.0.113.5", "203.0.113.5"),
        ("127.0.0.1", "198.51.100.1, 2001:db8::5, 127.0.0.1", "2001:db8::5"),
        ("127.0.0.1", "127.0.0.1", "0.0.0.0"),
        ("127.0.0.1", "::ffff:127.0.0.2", "0.0.0.0"),
        ("127.0.0.1", "203.0.113.5, rubbish", "0.0.0.0"),
        ("127.0.0.2", "203.0.113.5", "0.0.0.0"),
    ],
)
async def test_only_a_listed_proxy_names_a_caller_and_none_is_trusted_for_loopback(
    site, visit, source, forwarded, believed
):
    await (await visit(source, headers={"X-Forwarded-For": forwarded}).call()).see("Welcome")
    assert [each.origin.address for each in site.board.read(roster.who)] == [believed]


@pytest.mark.parametrize("settings", [BEHIND_A_PROXY + "trusted = []\nconnections_per_address = 1"])
async def test_a_proxys_callers_have_their_own_limits_and_bans(site, visit):
    first, second = (visit(headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in (1, 2))
    calls = [await first.call("tripeaks"), await second.call("tripeaks")]
    for call in calls:
        await call.see("23 left")
    assert (await second.fetch("/")).status == 429
    site.board.write(bans.add, ip_network("203.0.113.1"), "", None)
    await calls[0].close_code()
    assert (await first.fetch("/call"))[:2] == (403, "The sysop has banned this address.")
    await calls[1].press("\r", "22 left")
    await eventually(lambda: len(site.board.read(roster.who)) == 1)


@pytest.mark.slow
def test_a_server_loads_aiohttp_only_when_it_needs_it():
    script = "import sys, carddoor.runtime.serve; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
