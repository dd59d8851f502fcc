"""Two users of a BBS never share an account, though it may give them one number or one name."""

import os
import pwd
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from carddoor.config.places import Places
from carddoor.domain.accounts import accounts, boards, identities
from carddoor.domain.admin import administration, linking
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.terminal.pacing import Pacing
from carddoor.transports import local
from carddoor.transports.door import bbs
from tests.released.programs import lived_in_board
from tests.support.dropfiles import KINDS, write_dropfile

NUMBERED = [kind for kind in KINDS if kind not in ("DORINFO1.DEF", "DOOR.SYS DoorWay")]
WITH_TWO_NAMES = ["DOOR32.SYS", "DOOR.SYS", "CHAIN.TXT", "TRIBBS.SYS", "EXITINFO.BBS RA2"]


@pytest.fixture
def call(board, tmp_path):
    """Returns the id of the account that the door would give this caller."""

    def call(alias, name, kind="DOOR32.SYS", number=7, site=board.site, **more):
        path = write_dropfile(
            tmp_path / "node", kind, alias=alias, name=name, number=number, **more
        )
        return bbs.arrive(site, Pacing(), path, None, None).caller.account_id

    return call


@pytest.mark.parametrize("kind", NUMBERED)
def test_a_number_with_neither_name_the_same_is_somebody_new(board, call, kind):
    pat, sam = call("Pat", "Pat Hill", kind), call("Sam", "Sam Reed", kind)
    assert pat != sam
    assert (call("SAM", "SAM REED", kind), call("Pat", "Pat Hill", kind)) == (sam, pat)
    own = board.player("patricia")
    board.write(linking.link, board.read(accounts.get, pat), own)
    assert (call("Sam", "Sam Reed", kind), call("Pat", "Pat Hill", kind)) == (sam, own.id)


@pytest.mark.parametrize("kind", WITH_TWO_NAMES)
def test_one_name_at_a_time_may_change(call, kind):
    pat = call("Pat", "Pat Hill", kind)
    assert call("Ace", "Pat Hill", kind) == call("Ace", "Pat Reed", kind) == pat


def test_a_blank_name_or_one_given_up_is_no_match(call):
    callers = [("Pat", ""), ("Sam", ""), ("Kim", "Kim Hill"), ("Pat", "Pat Other")]
    assert len({call(*names) for names in callers}) == 4


def test_a_key_that_is_not_a_number_outlasts_its_only_name(call):
    assert call("Pat", "", "BBSDEV.DRP", "u-7f3a") == call("Ace", "", "BBSDEV.DRP", "u-7f3a")


def test_a_real_name_is_not_kept(board, call):
    call("Pat", "Pat Hillingdon")
    files = board.places.data_dir.glob("carddoor.db*")
    assert not any(b"hillingdon" in path.read_bytes().lower() for path in files if path.is_file())


def test_a_unix_users_number_may_be_given_out_again_too(board, monkeypatch):
    def play(login):
        monkeypatch.setattr(pwd, "getpwuid", {os.getuid(): SimpleNamespace(pw_name=login)}.get)
        return local.arrive(board.site, Pacing(), None, None).caller.account_id

    assert play("pat") == play("pat") != play("sam")


def test_a_member_boards_users_differ_by_more_than_letter_case(board):
    member, _ = board.write(boards.add, "The Bunker", "TB")
    aliases = ["Voß", "Voss", "\uff36oss", "Voss\u034f", "voss/No.2", "Bo Reed", "Bo  Reed"]
    first = [board.write(identities.enter_from, member, alias).id for alias in aliases]
    assert len(set(first)) == len(aliases)
    assert [
        board.write(identities.enter_from, member, each.lower()).id for each in aliases
    ] == first


@pytest.mark.parametrize("signs", [{10: 2}, {2: "Zod", 3: "Zod"}])
def test_enigmas_dorinfo_is_refused_unless_the_sysop_accepts_it(board, call, signs):
    def bob():
        return call("", "Bob Bob", "DORINFO1.DEF", edits=signs)

    with pytest.raises(Refusal, match="set dropFileType to DOOR32"):
        bob()
    assert board.read(accounts.find, "Bob") is None
    assert call("", "Bo Bo", "DORINFO1.DEF") != call("", "Bob Hill", "DORINFO1.DEF", edits=signs)
    settings = board.site.settings
    door = settings.door.model_copy(update={"accept_altered_names": True})
    board.site.settings = settings.model_copy(update={"door": door})
    assert bob() == board.read(accounts.find, "Bob").id


def upgraded(tmp_path, schema, last_changes=""):
    sysop = lived_in_board(tmp_path / "old", schema=schema)
    with closing(sqlite3.connect(sysop.database)) as database:
        database.executescript(last_changes)
    return closing(Site.open(Places(sysop.database.parent), create=False))


def test_the_first_releases_caller_is_known_by_the_name_in_their_handle(call, tmp_path):
    with upgraded(tmp_path, "0001") as site:
        bob = site.write(accounts.find, "Bob").id  # who came in as "Bob (bbs)", and was linked
        assert call("BOB", "Bob Hill", site=site) == call("Ace", "Bob Hill", site=site) == bob


def test_the_log_gives_the_name_of_a_caller_who_was_linked_and_renamed(call, tmp_path):
    renaming = """
        UPDATE account SET handle = 'Robert', handle_key = 'robert' WHERE id = 2;
        INSERT INTO event (at, kind, actor, text)
        VALUES ('2025-06-01 00:00:00.000000', 'sysop', 'sysop', 'edited "Bob": renamed "Robert"');
    """
    with upgraded(tmp_path, "0001", renaming) as site:
        assert call("Bob", "Bob Hill", site=site) == site.write(accounts.find, "Robert").id


def test_a_number_stored_by_the_first_release_does_not_let_a_stranger_in(call, tmp_path):
    with upgraded(tmp_path, "0001") as site:
        assert call("Sam", "Sam Reed", site=site) == site.write(accounts.find, "Sam").id


def test_the_second_releases_member_callers_keep_their_accounts_and_their_footing(tmp_path):
    with upgraded(tmp_path, "0008") as site, site.writing() as tx:
        cove = boards.by_tag(tx, "CV")
        finn, zoe = (identities.enter_from(tx, cove, alias) for alias in ("FINN", "zoe"))
        assert (finn.id, zoe.id) == (13, 4)  # she was linked to an account of her own
        administration.edit(tx, finn.id, name="Finnegan")
        administration.remove_board(tx, cove)
        assert [boards.is_shut_out(tx, each.id) for each in (finn, zoe)] == [True, False]
