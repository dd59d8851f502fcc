"""Deleting one's own account, and the forgetting of addresses."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import administration, housekeeping, log_reader
from carddoor.errors import Refusal
from carddoor.features.matches.contests import making
from carddoor.features.matches.duels import ratings
from carddoor.features.moderation import reports, sanctions
from carddoor.features.moderation.staff import Staff
from carddoor.features.privacy import rules
from carddoor.features.talk import wall
from carddoor.store import transfer
from carddoor.store.schema import Mode, Unpurged
from tests.support import contests, duels
from tests.support.terminals import ENTER, eventually


def everything(board):
    return repr([board.read(lambda tx, t: tx.rows(select(t)), t) for t in transfer.tables()])


def ladder(board):
    return {row.user: (row.points, row.played) for row in board.read(ratings.ladder, "tripeaks")}


async def test_deleting_takes_the_handle_and_the_password_and_leaves_no_trace(server, call):
    board = server.board
    server.register("zebedee", "sesame1")
    duels.played(board, "bob", "zebedee")
    board.write(wall.say, board.player("zebedee").id, "Farewell")
    zebedee = await call(server, "zebedee")
    await zebedee.press("a", "d")
    await zebedee.see("type your handle")
    await zebedee.press("bob", screen=[ENTER])
    await zebedee.see("That is not your handle")
    await zebedee.press(screen=["\x15Zebedee", ENTER], text=["d", "Zebedee"])
    await zebedee.see("Give your password")
    await zebedee.press("guess", screen=[ENTER])
    await zebedee.see("That is not your password")
    assert board.read(accounts.find, "zebedee")
    await zebedee.press(screen=["\x15sesame1", ENTER], text=["d", "zebedee", "sesame1"])
    await zebedee.client.exit_status()
    await zebedee.see("Your account is deleted.")
    assert "zebedee" not in everything(board)
    assert "Farewell" not in everything(board)


def test_it_undoes_no_lost_duel_and_loses_the_one_in_play(board):
    for winner, loser in (("ann", "zed"), ("zed", "bob"), ("ann", "zed"), ("bob", "ann")):
        duels.played(board, winner, loser)
    board.clock.advance(minutes=5)
    board.write(housekeeping.tidy)
    before = ladder(board)
    board.write(rules.delete_own, board.player("zed").id)
    del before["zed"]
    assert ladder(board) == before
    board.write(housekeeping.tidy)
    assert ladder(board) == before
    assert board.read(ratings.top, "tripeaks", 1, board.player("bob").id)[1].rank == 2

    _, bob, duel_id = duels.begin(board, "cy", "bob")
    board.write(rules.delete_own, bob.player.id)
    assert duels.state(board, duel_id).winner == 0
    assert ladder(board)["cy"][0] > 1500
    assert ladder(board)["ann"] == before["ann"]


def test_it_waits_until_a_sanction_is_over(board):
    ann = board.player("ann").id
    board.write(
        sanctions.carry_out, Staff("root"), ann, sanctions.Order("muted", span=timedelta(hours=1))
    )
    with pytest.raises(Refusal, match="While your account is muted"):
        board.write(rules.delete_own, ann)
    board.clock.advance(hours=1)
    board.write(administration.edit, ann, ranked=False)
    with pytest.raises(Refusal, match="While your account is unranked"):
        board.write(rules.delete_own, ann)
    board.write(administration.edit, ann, ranked=True)
    board.write(rules.delete_own, ann)
    assert not board.read(accounts.find, "ann")


def test_it_waits_until_the_sealed_deals_that_they_have_seen_are_open(board):
    ann = board.player("ann").id
    board.score("ann", 0, mode=Mode.DAILY)
    contests.score(board, "ann", contests.add(board), 30)
    with pytest.raises(Refusal, match="today's daily deal"):
        board.write(rules.delete_own, ann)
    board.clock.advance(days=1)
    with pytest.raises(Refusal, match="Spring Open, whose deals are sealed until 2026-03-17"):
        board.write(rules.delete_own, ann)
    board.clock.advance(days=6)
    board.write(rules.delete_own, ann)
    assert not board.read(accounts.find, "ann")


def test_an_open_report_outlasts_the_account_until_it_is_closed(board):
    ann, pest, sysop = board.player("ann").id, board.player("pest").id, Staff("root")
    board.write(wall.say, pest, "Nasty words")
    old, new = (board.write(reports.file, ann, text, pest) for text in ("Once", "Again"))
    board.write(reports.close, sysop, old)
    board.write(rules.delete_own, pest)
    [kept] = board.read(reports.listed, sysop, closed_too=True)
    assert (kept.id, kept.about, kept.quoted[0].text) == (new, "pest", "Nasty words")
    board.write(reports.close, sysop, new)
    assert "pest" not in everything(board)
    assert "Nasty" not in everything(board)


def test_the_title_of_their_contest_goes_with_them(board):
    zed = board.call("zed")
    board.write(making.add_own, zed, "Birthday bash", "tripeaks", 1, 1, False)
    board.write(rules.delete_own, zed.player.id)
    assert "Birthday" not in everything(board)
    assert "TriPeaks among friends" in everything(board)


@pytest.mark.sqlite
async def test_a_running_board_purges_its_files_of_them(start, monkeypatch):
    monkeypatch.setattr("carddoor.features.privacy.call_hooks.PURGE_EVERY", 0.05)
    board = (await start()).board
    board.write(wall.say, board.player("zebedee").id, "Farewell")
    board.write(rules.delete_own, board.player("zebedee").id)
    await eventually(lambda: not board.read(lambda tx: tx.count(Unpurged.id > 0)))
    stored = b"".join(file.read_bytes() for file in board.places.data_dir.glob("carddoor.db*"))
    assert b"zebedee" not in stored
    assert b"Farewell" not in stored


@pytest.mark.parametrize(
    ("settings", "is_kept"), [("", True), ("[privacy]\naddress_days = 9", False)]
)
def test_old_addresses_are_forgotten_everywhere_but_only_if_asked(make_board, settings, is_kept):
    board = make_board(settings)
    board.write(accounts.sign_up, "ann", None, "198.51.100.7")
    board.hang_up(board.call("ann", "198.51.100.7"))
    board.clock.advance(days=8)
    board.hang_up(board.call("ann", "203.0.113.5"))
    board.write(housekeeping.tidy)
    assert everything(board).count("198.51.100.7") == 3
    board.clock.advance(days=2)
    board.write(housekeeping.tidy)
    assert everything(board).count("198.51.100.7") == 3 * is_kept
    assert "203.0.113.5" in everything(board)
    first_call = board.read(log_reader.latest, 9, ["call"])[0]
    assert ("a forgotten address" in first_call.text) != is_kept
