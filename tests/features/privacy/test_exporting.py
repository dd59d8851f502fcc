"""A player's export: that it is whole, holds nothing secret, and reaches them by every way in."""

import json

from carddoor.domain.accounts import accounts, boards, browsers, passwords
from carddoor.domain.admin import personal_data
from carddoor.features.moderation import reports
from carddoor.features.talk import wall
from carddoor.store import transfer
from carddoor.store.schema import Mode, StoredGame, StoredHand
from tests.support import deals, duels
from tests.support.plain_callers import Plain, hello
from tests.support.terminals import ENTER, eventually
from tests.support.web import Visitor

# These tables are about the board, and about no player. Any other must be in a Holding.
IMPERSONAL = """announcement ban blocked_word closure daily_deal graded_deal member_board process
rating_mark reset season unpurged"""


def export(board, handle):
    return json.loads(board.read(personal_data.export, board.player(handle).id))


def printed(output):
    text = output.decode("latin-1").replace("\r", "")
    return json.loads(text[text.index('{\n"board"') : text.index("\n}\n") + 2])


def test_every_table_about_a_player_is_exported():
    held = {table.__tablename__ for each in personal_data.holdings() for table in each.tables}
    tables = {table.name: table for table in transfer.tables()}
    assert tables.keys() - held == set(IMPERSONAL.split())
    for name in IMPERSONAL.split():
        assert not {key.column.table.name for key in tables[name].foreign_keys} & held, name
    names = [each.name for each in personal_data.holdings()]
    assert len(names) == len(set(names))


def test_it_has_the_players_own_things_and_no_secret_or_report_about_them(board):
    ann = board.write(accounts.sign_up, "ann", passwords.hashed("sesame1"), "192.0.2.9")
    token = board.write(browsers.sign_in, ann.id, "Firefox")
    duels.played(board, "ann", "bob")
    board.score("ann", 2000)
    board.write(wall.say, ann.id, 'Hello "all" ♠')
    board.write(wall.say, board.player("bob").id, "Words of another")
    board.write(reports.file, board.player("bob").id, "Telling on her", ann.id)
    found = export(board, "ann")
    assert (found["user"], found["account"]["joined_from"]) == ("ann", "192.0.2.9")
    assert [line["text"] for line in found["wall"]] == ['Hello "all" ♠']
    assert {call["address"] for call in found["calls"]} == {"192.0.2.1"}
    assert found["games"][-1]["moves"] == list(deals.WINNING_MOVES)
    assert [seat["place"] for seat in found["matches"][0]["seats"]] == [1, 2]
    assert found["log"][0]["text"] == "signed up from 192.0.2.9"
    assert "first-win" in {badge["key"] for badge in found["badges"]}
    secrets = board.read(accounts.password_hash, "ann")[1], browsers.hashed(token)
    for word in (*secrets, "Words of another", "Telling on her"):
        assert word not in json.dumps(found)


def test_no_sealed_card_is_exported_until_it_is_open(board):
    ann, bob, duel_id = duels.begin(board)
    duels.score(board, ann, duel_id, 10)
    board.play("ann", cards=deals.WINNABLE, moves="d", mode=Mode.DAILY)
    board.sit(ann, cards=deals.WINNABLE)
    found = export(board, "ann")
    assert [(game["cards"], game["moves"]) for game in found["games"]] == [(None, None)] * 3
    assert not any(f'"{card}"' in json.dumps(found) for card in deals.WINNABLE)
    assert " ".join(deals.WINNABLE[:3]) not in json.dumps(found)
    duels.score(board, bob, duel_id, 0)
    board.clock.advance(days=1)
    opened = [game["cards"] for game in export(board, "ann")["games"]]
    assert opened == [list(deals.WINNABLE)] * 2 + [None]


def test_a_hand_at_a_table_is_exported_only_once_it_is_over(board):
    *_, match_id = duels.begin(board)
    times = {"moved_at": board.clock.now(), "clock_from": board.clock.now()}
    with board.site.writing() as tx:
        for number, cards in enumerate(("over", "in play")):
            tx.insert(
                StoredHand,
                match_id=match_id,
                number=number,
                cards=cards,
                moves="",
                points=[],
                **times,
            )
    assert [hand["cards"] for hand in export(board, "ann")["hands"]] == ["over"]
    assert export(board, "cy")["hands"] == []


async def test_the_command_sends_more_than_a_caller_may_leave_unread(start):
    server = await start(unsent=64 * 1024)
    board = server.board
    game = board.read(
        lambda tx, first: tx.get(StoredGame, first)._asdict(), board.score("ann", 2000)
    )
    with board.site.writing() as tx:
        for _ in range(400):
            tx.insert(StoredGame, **{name: game[name] for name in game.keys() - {"id"}})
    ann = await server.connect("ann", server.register("ann"))
    result = await ann.run("export", window=8192)
    assert (result.exit_status, len(json.loads(result.stdout)["games"])) == (0, 401)
    refused = await (await server.connect("guest")).run("export")
    assert (refused.exit_status, refused.stdout) == (1, "")


async def test_it_is_printed_under_account_and_the_call_goes_on(server, call):
    ann = await call(server)
    await ann.press("a", "e")
    await ann.see("cards.json")
    await ann.press("p")
    await ann.see(screen="Press Enter", text="Account:")
    assert printed(ann.client.output)["user"] == "ann"
    await ann.press(screen=[ENTER])
    await ann.see(screen="Delete your account")


async def test_a_bbs_is_sent_none_of_its_own_codes(start):
    server = await start("[rlogin]\nenabled = true")
    _, secret = server.board.write(boards.add, "The Bunker", "TB", [], 4, False, False)
    ann = await Plain.dial(server, "rlogin", hello("x", f"[{secret}]ann", "ansi/38400"))
    player = await eventually(lambda: server.board.read(accounts.find, "[TB]ann"))
    server.board.write(wall.say, player.id, "|07 @CLS@")
    await eventually(lambda: server.dispatcher.crowd)
    await ann.press(" ", "goodbye")
    await ann.press("ae", "capture")
    await ann.press("p", "Press Enter")
    assert printed(ann.output)["wall"][0]["text"] == "|07 @CLS@"
    assert b"@CLS@" not in ann.output


async def test_a_browser_saves_a_file_but_not_for_another_sites_page(start):
    server = await start("[web]\nenabled = true")
    browser = Visitor(server.ports["web"])
    try:
        assert (await browser.fetch("/export", {})).status == 403
        await browser.join("ann")
        assert "Save it as a file" in (await browser.fetch("/export")).text
        assert json.loads((await browser.fetch("/export", {})).text)["user"] == "ann"
        assert (await browser.fetch("/export", {}, Origin="http://other.example")).status == 403
    finally:
        await browser.close()
