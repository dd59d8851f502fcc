"""This is moderation as callers meet it. A test that takes `call` runs in both modes."""

from datetime import timedelta

from carddoor.domain.accounts import accounts
from carddoor.features.moderation import announcements, blocking, removal, reports, sanctions, staff
from carddoor.features.moderation.sanctions import Order
from carddoor.features.talk import delivery, messages, wall
from carddoor.features.talk.chat import LatestWall
from carddoor.store.schema import WallLine
from tests.features.moderation.test_staff import HOUR, SYSOP, appointed
from tests.features.talk.test_talk import AT_THE_TABLE, at_the_wall, on_the_wall, say
from tests.support.server import new_key
from tests.support.terminals import ENTER, Client, eventually

CTRL_U = "\x15"


async def type_line(caller, line, *then_see):
    await caller.press(CTRL_U + line, screen=[ENTER])
    await caller.see(*then_see)


async def test_a_report_quotes_the_wall_and_the_reporters_own_messages(server, call):
    board, bob = server.board, server.board.player("bob").id
    board.player("cy")
    ann = await at_the_wall(call, server, "ann")
    say(board, "bob", "in public")
    board.write(messages.send, bob, "cy", "for another")
    board.write(messages.send, bob, "ann", "in private")
    await ann.see("in private")
    await type_line(ann, "/r my own words", "bob will get it")
    await type_line(ann, "/report bobb rude", 'There is no user "bobb"')
    await type_line(ann, "/report bob", "Type /report HANDLE TEXT")
    await type_line(ann, "/report Bob He is rude", "Reported")
    [report] = board.read(reports.listed, SYSOP)
    assert (report.by, report.about, report.text) == ("ann", "bob", "He is rude")
    assert [each[1:] for each in report.quoted] == [(False, "in public"), (True, "in private")]


async def test_a_mistyped_report_never_reaches_the_wall(server, call):
    server.board.player("bob")
    ann = await call(server, "ann", "tripeaks")
    await ann.press("/reprot bob is rude", screen=[ENTER])
    await ann.see('"reprot"?')
    await type_line(ann, "sysp help", '"sysp"?')
    cy = await at_the_wall(call, server, "cy")
    await type_line(cy, "report bob is rude", "Not sent")
    assert on_the_wall(server.board) == []


async def test_an_answer_reaches_a_player_who_is_on_and_one_who_is_off(server, call):
    board = server.board
    ann = await call(server, "ann", "tripeaks")
    await ann.press("/sysop Add Golf?", screen=[ENTER])
    await ann.see("Sent to the sysop")
    board.write(reports.answer, SYSOP, 1, "Soon.")
    await ann.see('The sysop answers "Add Golf?": Soon.')
    board.write(reports.file, board.player("bob").id, "Hello")
    board.write(reports.answer, SYSOP, 2, "Hello, Bob.")
    await (await call(server, "bob", "tripeaks")).see("Hello, Bob.")
    await eventually(lambda: board.read(reports.waiting_answers) == [])


async def test_an_announcement_is_told_once_by_any_way_in(server, call):
    board, ids = server.board, [server.board.player(each).id for each in ("ann", "bob", "cy")]
    ann = await call(server, "ann", "tripeaks")
    await ann.see(**AT_THE_TABLE)
    board.write(announcements.add, SYSOP, "Cup on Friday", HOUR)
    await ann.see("Announcement: Cup on Friday")
    await (await call(server, "bob", "tripeaks")).see("Announcement: Cup on Friday")
    cy = await server.call("cy", "text" if ann.is_text else None)
    await cy.press("" if ann.is_text else " ", "Since your last call", "Announcement: Cup on")
    cy.send("" if ann.is_text else " ")
    await eventually(lambda: not any(board.read(announcements.unheard, each) for each in ids))
    again = await call(server, "bob", "backhouse")
    await again.see(screen="BACK-HOUSE", text="Move:")
    assert "Announcement:" not in again.shown
    board.clock.advance(hours=1)
    assert board.read(announcements.standing) == []


async def test_the_front_page_follows_announcements_and_removals_without_its_poll(start):
    server = await start(front_page_poll=3600)
    say(board := server.board, "pest", "rubbish")
    guest = await server.at_menu("guest", size=(120, 40))
    await guest.see("rubbish")
    board.write(removal.remove_lines, SYSOP, [1])
    await guest.stop_seeing("rubbish")
    board.write(announcements.add, SYSOP, "Cup on Friday")
    await eventually(lambda: guest.text.count("Cup on Friday") == 2)  # One is its banner.
    board.write(announcements.remove, SYSOP, 1)
    await eventually(lambda: guest.text.count("Cup on Friday") == 1)


async def test_the_news_has_whatever_of_an_announcement_the_front_page_has_no_room_for(server):
    server.board.write(announcements.add, SYSOP, "Cup on Friday. " * 12 + "Bring a friend.")
    guest = await server.at_menu("guest")
    assert "friend" not in guest.text
    await guest.press("n", "friend")


async def test_the_rules_come_before_the_account_and_stay_under_help(server):
    (server.board.places.data_dir / "rules.txt").write_text("Be kind.")
    owl = await Client.open(await server.connect("owl", new_key()))
    await owl.press(" ", "owl")
    await owl.press(ENTER, "Be kind.")
    assert server.board.read(accounts.find, "owl") is None
    await owl.press(" ", "Q goodbye")
    await owl.press("h", "The rules of this board")
    await owl.press("l", "Be kind.")
    # Like a BBS's caller, this one has an account before their first call.
    await (await server.call("ann", "text")).see("The rules of this board:", "Be kind.", "Menu:")


async def test_a_moderator_acts_by_commands_until_the_right_is_taken(server, call):
    board = server.board
    moderator_id = appointed(board, "mod").moderator_id
    mod, bob = await at_the_wall(call, server, "mod"), await at_the_wall(call, server, "bob")
    await type_line(bob, "/kick mod for fun", "That is for moderators")
    await type_line(bob, "rubbish", "rubbish")
    await type_line(mod, "/mute bob 5x flooding", '"5x" is not a length of time')
    await type_line(mod, "/mute bob 5m", "Give a reason")
    assert board.read(sanctions.history, board.player("bob").id) == []
    await type_line(mod, "/mute bob 90m flooding", "bob is muted for 90 minutes")
    await bob.see("A moderator has muted you for 90 minutes", "flooding")
    await type_line(mod, "/unmute bob sorry", "bob is no longer muted")
    await type_line(mod, "/remove", "bob: rubbish")
    await mod.press("1", screen=[ENTER])
    await mod.see("Why should this go?")
    await type_line(mod, "off topic", "Removed a line by bob")
    assert on_the_wall(board) == []
    await type_line(mod, "/kick bob cool off", "Disconnecting bob")
    await bob.see("A moderator asked for it: cool off")
    board.write(staff.appoint, moderator_id, False)
    await type_line(mod, "/mute bob 1h again", "That is for moderators")


async def test_a_moderator_reads_answers_and_closes_a_report(server, call):
    board = server.board
    appointed(board, "mod")
    mod = await at_the_wall(call, server, "mod")
    say(board, "bob", "rubbish")
    board.write(reports.file, ann := board.player("ann").id, "rude", board.player("bob").id)
    await mod.see("There is a new report")
    await type_line(mod, "/reports", "ann on bob: rude")
    await mod.press("1", screen=[ENTER])
    await mod.see("to the wall: rubbish")
    await mod.press(screen=" ")
    await mod.see("Answer ann")
    await mod.press("a")
    await mod.see("but not your handle")
    await type_line(mod, "We will watch him.", "Sent to ann")
    await mod.press("c")
    await mod.see("Closed report 1")
    await type_line(mod, "/reports", "No report is open")
    [answer] = board.read(reports.answers_to, ann)
    assert answer.worded == 'A moderator answers "rude": We will watch him.'


async def test_a_blocked_line_stays_in_its_field(server):
    server.board.write(blocking.add, SYSOP, "spam")
    ann = await server.at_menu("ann")
    await ann.press("c", "THE WALL")
    await ann.press(f"eggs and spam{ENTER}", "does not allow", "To the wall eggs and spam")


async def test_a_lock_ends_the_call_with_its_span_and_reason(server):
    ann = await server.at_menu("ann")
    order = Order("locked", True, timedelta(days=3), "threats")
    server.board.write(sanctions.carry_out, SYSOP, server.board.player("ann").id, order)
    await ann.see("locked for 3 days", "threats")


async def test_removed_words_leave_banners_and_the_scrolled_back_wall(start):
    server = await start(wall_poll=3600)
    board, pest, cy = server.board, server.board.player("pest").id, server.board.player("cy").id
    with board.site.writing() as tx:
        for author, text in [(pest, "old rubbish"), *[(cy, "chat")] * (delivery.HELD + 1)]:
            tx.insert(WallLine, account_id=author, at=tx.now - HOUR, text=text)
        tx.publish(wall.WallChanged())
    await eventually(lambda: server.dispatcher.services.state(LatestWall).lines)
    reader, player = await server.at_menu("ann"), await server.call("bob", "tripeaks")
    await reader.press("c", "THE WALL")
    await reader.press("\x1b[5~" * 14, "old rubbish")
    await player.see("23 left")
    board.write(removal.remove_lines, SYSOP, [1])
    await reader.stop_seeing("old rubbish")
    for write in (
        lambda tx: wall.say(tx, pest, "rubbish"),
        lambda tx: messages.send(tx, pest, "bob", "rubbish"),
    ):
        board.write(write)
        await player.see("rubbish")
        board.write(removal.remove_all, SYSOP, pest, None)
        await player.stop_seeing("rubbish")
