"""These are the rules of sanctions, reports and moderators, without a screen."""

import json
from datetime import timedelta

import pytest

from carddoor.app.accounts import joining
from carddoor.domain.accounts import accounts, identities, measures
from carddoor.domain.admin import administration, housekeeping, linking, log_reader, personal_data
from carddoor.errors import Refusal
from carddoor.features.moderation import house_rules, removal, reports, sanctions, staff
from carddoor.features.moderation.sanctions import Order
from carddoor.features.moderation.staff import Staff
from carddoor.features.talk import messages, wall

SYSOP, HOUR = Staff("root"), timedelta(hours=1)


def appointed(board, handle):
    board.write(staff.appoint, account_id := board.player(handle).id, True)
    return board.read(staff.moderator, account_id)


def log(board):
    return [line.text for line in board.read(log_reader.latest, 100, ["sysop"])]


def test_a_mute_and_a_lock_say_how_long_and_why_and_end_by_themselves(board):
    ann, bob = board.player("ann").id, board.player("bob")
    board.write(messages.send, ann, "bob", "waiting")
    board.write(sanctions.carry_out, SYSOP, ann, Order("muted", True, 2 * HOUR, "flooding"))
    board.write(sanctions.carry_out, SYSOP, ann, Order("locked", True, HOUR, "threats"))
    with pytest.raises(Refusal, match=r"locked for 1 hour, until 2026-03-10 13:00 UTC.*threats"):
        board.read(joining.let_in, ann)
    board.clock.advance(hours=1)
    assert not board.read(joining.let_in, ann).locked
    board.play("ann")
    with pytest.raises(Refusal, match=r"muted you for 2 hours, until 2026-03-10 14:00.*flooding"):
        board.write(wall.say, ann, "hello")
    assert board.read(messages.waiting_for, bob) == []
    board.clock.advance(hours=1)
    board.write(wall.say, ann, "hello")
    assert len(board.read(messages.waiting_for, bob)) == 1


def test_a_link_keeps_the_longer_mute_with_its_reason_and_the_reports(board):
    door, ann = board.write(identities.enter, "bbs", "7", "Caller"), board.player("ann")
    board.write(sanctions.carry_out, SYSOP, door.id, Order("muted", True, 3 * HOUR, "longer"))
    board.write(sanctions.carry_out, SYSOP, ann.id, Order("muted", True, HOUR, "shorter"))
    board.write(reports.file, board.player("bob").id, "rude", door.id)
    board.write(linking.link, door, ann)
    board.clock.advance(hours=2)
    told = board.read(measures.explanation, board.read(accounts.row_of, ann.id), "muted")
    assert "for 3 hours, until 2026-03-10 15:00 UTC. Reason: longer." in told
    assert len(board.read(sanctions.history, ann.id)) == 2
    assert [each.about for each in board.read(reports.listed, SYSOP)] == ["ann"]


def test_moderators_cannot_act_on_one_another_or_undo_the_sysop(board):
    mod, other = appointed(board, "mod"), appointed(board, "other").moderator_id
    board.write(wall.say, other, "hello")
    board.call("other")
    for act, *args in (
        (sanctions.carry_out, other, Order("muted")),
        (sanctions.kick, other, "why"),
        (removal.remove_all, other, None),
        (removal.remove_lines, [1]),
    ):
        with pytest.raises(Refusal, match="other is a moderator"):
            board.write(act, mod, *args)
    assert len(board.read(wall.latest)) == 1
    board.write(sanctions.carry_out, SYSOP, ann := board.player("ann").id, Order("muted"))
    for order in (Order("muted", False), Order("muted", True, HOUR)):
        with pytest.raises(Refusal, match="The sysop has muted ann"):
            board.write(sanctions.carry_out, mod, ann, order)
    board.write(sanctions.carry_out, SYSOP, other, Order("muted"))
    with pytest.raises(Refusal, match="muted you"):
        board.read(staff.moderator, other)


def test_feedback_and_reports_about_moderators_are_for_the_sysop_alone(board):
    mod, ann, bob = appointed(board, "mod"), board.player("ann").id, board.player("bob").id
    for about in (None, mod.moderator_id, appointed(board, "other").moderator_id, bob):
        board.write(reports.file, ann, "words", about)
    assert [each.id for each in board.read(reports.listed, mod)] == [4]
    assert (board.read(reports.count_open, mod), board.read(reports.count_open)) == (1, 4)
    for hidden in (1, 2, 3):
        with pytest.raises(Refusal, match=f"There is no report {hidden}"):
            board.write(reports.close, mod, hidden)


def test_reports_are_limited_and_a_muted_player_can_still_send_one(board):
    ann = board.player("ann").id
    board.write(sanctions.carry_out, SYSOP, ann, Order("muted"))
    for _ in range(reports.MOST_OPEN // reports.MOST):
        for _ in range(reports.MOST):
            board.write(reports.file, ann, "Please unmute me")
        with pytest.raises(Refusal, match="5 reports in an hour"):
            board.write(reports.file, ann, "Please")
        board.clock.advance(hours=1)
    with pytest.raises(Refusal, match="yet to close"):
        board.write(reports.file, ann, "Please")


def test_an_old_closed_report_is_deleted_once_its_answer_is_seen(board):
    ann = board.player("ann").id
    for report_id in (1, 2):
        board.write(reports.file, ann, "words")
        board.write(reports.close, SYSOP, report_id)
    board.write(reports.answer, SYSOP, 2, "Thanks")
    board.write(reports.file, ann, "open")
    board.clock.advance(days=91)
    board.write(housekeeping.tidy)
    assert [each.id for each in board.read(reports.listed, SYSOP, True)] == [2, 3]


def test_deleting_players_takes_them_out_of_the_log_the_reports_and_the_history(board):
    mod, pest, other = appointed(board, "warden"), board.player("pest").id, board.player("cy").id
    board.call("pest")
    board.write(wall.say, pest, "one")
    board.write(reports.file, other, "rude", pest)
    board.write(removal.remove_lines, mod, [1], "rude")
    board.write(removal.remove_all, mod, pest, HOUR, "rude")
    board.write(sanctions.kick, mod, pest, "rude")
    board.write(reports.close, mod, 1)
    for account_id in (pest, other):
        board.write(sanctions.carry_out, mod, account_id, Order("muted", True, HOUR, 'said "x"'))
    board.write(administration.erase, pest)
    assert board.read(reports.listed, SYSOP, True) == []
    muted = "edited \"cy\": muted for 1 hour: said 'x'"
    assert log(board) == ['closed report 1 (by "warden")', f'{muted} (by "warden")']
    board.write(administration.erase, mod.moderator_id)
    assert log(board) == [f"{muted} (by a former player)"]
    assert [each.by for each in board.read(sanctions.history, other)] == ["a former player"]


def test_an_export_shows_no_report_about_the_player_and_no_moderators_name(board):
    mod, pest, ann = appointed(board, "warden"), board.player("pest").id, board.player("ann").id
    board.write(reports.file, ann, "in confidence", pest)
    board.write(reports.answer, mod, 1, "Thanks")
    board.write(sanctions.carry_out, mod, pest, Order("muted", True, HOUR, "rude"))
    theirs = board.read(personal_data.export, pest)
    assert [each["reason"] for each in json.loads(theirs)["sanctions"]] == ["rude"]
    assert not any(word in theirs for word in ("confidence", "warden", '"ann"'))
    [report] = json.loads(board.read(personal_data.export, ann))["reports"]
    assert (report["text"], report["answers"][0]["text"]) == ("in confidence", "Thanks")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_rules_are_read_however_they_were_saved(tmp_path, encoding, newline):
    text = "Be kind,\nalways. Olé\n\n1. No spam.\n2. No \x1b[31mcheating.\n".replace("\n", newline)
    (tmp_path / "rules.txt").write_bytes(text.encode(encoding))
    expected = ["Be kind, always. Olé", "1. No spam.", "2. No ?[31mcheating."]
    assert house_rules.paragraphs(tmp_path) == expected
