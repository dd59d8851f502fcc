"""The right file is chosen, one caller stays one caller, and two never become one."""

import os
from datetime import UTC, datetime

import pytest

from carddoor.errors import Refusal
from carddoor.transports.door.dropfile import read_dropfile
from tests.support.dropfiles import KINDS, write_dropfile

NOW = datetime(2030, 5, 1, 20, 0, tzinfo=UTC)
WWIV_WRITES = ["CHAIN.TXT", "DORINFO1.DEF", "PCBOARD.SYS", "CALLINFO.BBS", "DOOR.SYS", "DOOR32.SYS"]


def read(path):
    return read_dropfile(path, now=NOW)


def identity(directory, kind, **caller):
    return read(write_dropfile(directory, kind, **caller)).external_id


def aged(path, seconds):
    moment = NOW.timestamp() - seconds
    os.utime(path, (moment, moment))
    return path


@pytest.mark.parametrize(
    ("kind", "caller", "expected"),
    [
        ("DOOR32.SYS", {}, "user:42"),
        ("DOOR32.SYS", {"name": "Ada Reed", "alias": "lark", "number": " 042"}, "user:42"),
        ("CHAIN.TXT", {}, "user:42"),
        ("PCBOARD.SYS", {"number": 40000}, "user:40000"),
        ("BBSDEV.DRP", {"number": "aB/7"}, "user:aB%2F7"),
        ("BBSDEV.DRP", {"number": "0"}, "user:0"),
        ("BBSDEV.DRP", {"number": ""}, "name:/nightowl"),
        ("EXITINFO.BBS", {}, "record:42"),
        ("EXITINFO.BBS", {"number": 0xFFFF}, "name:ada marsh"),
        ("DORINFO1.DEF", {}, "name:ada marsh"),
        ("DORINFO1.DEF", {"name": "ADA MARSH"}, "name:ada marsh"),
        ("DORINFO1.DEF", {"name": "RENÉE"}, "name:ren%C3%A9e"),
        ("DOOR32.SYS", {"number": 0}, "name:ada marsh/nightowl"),
        ("DOOR32.SYS", {"number": -1}, "name:ada marsh/nightowl"),
        ("DOOR32.SYS", {"number": ""}, "name:ada marsh/nightowl"),
    ],
)
def test_identities_keep_their_stored_form(tmp_path, kind, caller, expected):
    assert identity(tmp_path, kind, **caller) == expected


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "BBSDEV.DRP"])
def test_user_number_zero_is_nobody(tmp_path, kind):
    drop = read(write_dropfile(tmp_path, kind, number=0))
    assert drop.user_id is None
    assert drop.external_id != identity(tmp_path, kind, number=0, name="Bo Reed")


def test_lookalikes_stay_apart(tmp_path):
    names = ["42", "user:42", "Bo", "Bo Bo", "Bo?", "Bo\1", "Bo\2", "Bo\xa0", "Voß", "Voss", "a/b"]
    names += ["x" * 300, "x" * 301]
    found = [identity(tmp_path, "DORINFO1.DEF", name=name) for name in names]
    found.append(identity(tmp_path, "DOOR32.SYS", number=42))
    for name, alias in [("a", "b"), ("a", "c"), ("c", "b"), ("", "Bo")]:
        found.append(identity(tmp_path, "DOOR32.SYS", number=0, name=name, alias=alias))
    assert len(set(found)) == len(found)


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_is_found_by_its_directory_and_in_any_case(tmp_path, kind):
    upper = write_dropfile(tmp_path, kind)
    lower = upper.rename(tmp_path / upper.name.lower())
    (tmp_path / "node.log").write_text("not a drop file")
    assert read(tmp_path) == read(upper) == read(lower)
    assert read(tmp_path).format == upper.name


@pytest.mark.parametrize("name", ["DORINFO2.DEF", "dorinfoa.def", "DORINFO10.DEF", "DORINFO.DEF"])
def test_any_dorinfo_will_do_and_gives_no_node(tmp_path, name):
    drop = read(write_dropfile(tmp_path, "DORINFO1.DEF").rename(tmp_path / name))
    assert (drop.format, drop.node) == ("DORINFO1.DEF", None)


@pytest.mark.parametrize("newest", WWIV_WRITES)
def test_the_order_in_which_a_launch_writes_its_files_does_not_matter(tmp_path, newest):
    for kind in WWIV_WRITES:
        aged(write_dropfile(tmp_path, kind), 0 if kind == newest else 2)
    assert read(tmp_path).format == "DOOR32.SYS"


def test_an_earlier_callers_file_loses_to_a_fresh_one_of_any_format(tmp_path):
    aged(write_dropfile(tmp_path, "DOOR32.SYS", name="Bo Reed", number=7), 6)
    aged(write_dropfile(tmp_path, "DORINFO1.DEF"), 0)
    assert read(tmp_path).external_id == "name:ada marsh"


def test_a_broken_file_is_not_passed_over_for_one_with_another_identity(tmp_path):
    aged(write_dropfile(tmp_path, "DORINFO1.DEF"), 0)
    aged(write_dropfile(tmp_path, "DOOR32.SYS", minutes="soon"), 0)
    with pytest.raises(Refusal, match=r"DOOR32\.SYS: line 9"):
        read(tmp_path)


def test_two_nodes_files_in_one_directory_are_not_guessed_between(tmp_path):
    second = write_dropfile(tmp_path, "DORINFO1.DEF", name="Bo").rename(tmp_path / "DORINFO2.DEF")
    aged(second, 1)
    aged(write_dropfile(tmp_path, "DORINFO1.DEF"), 0)
    with pytest.raises(Refusal, match=r"DORINFO1\.DEF and DORINFO2\.DEF describe different"):
        read(tmp_path)
    assert read(second).name == "Bo"
    second.write_bytes((tmp_path / "DORINFO1.DEF").read_bytes())
    assert read(tmp_path).name == "Ada Marsh"


def test_exitinfo_defers_to_the_dorinfo_written_with_it(tmp_path):
    exitinfo = aged(write_dropfile(tmp_path, "EXITINFO.BBS RA2", minutes=90), 0)
    dorinfo = write_dropfile(tmp_path, "DORINFO1.DEF", name="ADA MARSH", minutes=0, ansi=False)
    dorinfo = aged(dorinfo.rename(tmp_path / "dorinfo3.def"), 1)
    drop = read(tmp_path)
    assert drop == read(exitinfo)
    assert (drop.name, drop.minutes_left, drop.ansi) == ("ADA MARSH", 0, False)
    assert (drop.alias, drop.external_id) == ("nightowl", "record:42")
    aged(dorinfo, 3600)
    assert read(exitinfo).minutes_left == 90


@pytest.mark.parametrize(
    ("saved_as", "setting", "known_as"),
    [
        ("utf-8", "utf8", "name:ren%E2%94%9C%E2%8C%90e"),  # as it was while the name was garbled
        ("utf-8-sig", "cp437", "name:ren%E2%94%9C%E2%8C%90e"),
        ("cp437", "utf8", "name:ren%C3%A9e"),
    ],
)
def test_a_name_in_utf8_is_read_and_keeps_its_account(tmp_path, saved_as, setting, known_as):
    path = write_dropfile(tmp_path, "DORINFO1.DEF", name="Renée")
    path.write_bytes(path.read_bytes().decode("cp437").encode(saved_as))
    caller = read_dropfile(path, charset=setting, now=NOW)
    assert (caller.name, caller.external_id) == ("Renée", known_as)


@pytest.mark.parametrize(
    ("kind", "edits"),
    [("DOOR32.SYS", {3: "2400"}), ("DORINFO1.DEF", {5: "2400 BAUD,N,8,1"})],
)
def test_the_speed_of_a_modem_is_read(tmp_path, kind, edits):
    assert read(write_dropfile(tmp_path, kind, edits=edits)).speed == 2400


def test_a_file_that_cannot_be_looked_for_is_not_called_missing(tmp_path):
    (tmp_path / "node1").symlink_to("node1")
    with pytest.raises(Refusal, match="cannot read it: Too many levels"):
        read(tmp_path / "node1" / "door32.sys")
