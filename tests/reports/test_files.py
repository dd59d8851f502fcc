import os
import resource
import stat
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from carddoor.errors import Refusal
from carddoor.reports.files import replace_file

SYSOP, BBS = 4001, 4002  # user and group numbers

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as several users")


def access(path):
    status = path.stat()
    return status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)


@pytest.fixture
def old(tmp_path):
    (tmp_path / "top.ans").write_bytes(b"old")
    return tmp_path / "top.ans"


@pytest.fixture
def shared():
    """A file of the BBS's, in a directory that other users can reach."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "top.ans")
        path.parent.chmod(0o777)
        path.write_bytes(b"old")
        os.chown(path, BBS, BBS)
        path.chmod(0o640)
        yield path


@contextmanager
def as_sysop(groups):
    group, before = os.getegid(), os.getgroups()
    os.setgroups(groups)
    os.setegid(SYSOP)
    os.seteuid(SYSOP)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(group)
        os.setgroups(before)


def test_a_new_file_is_readable_whatever_the_umask(tmp_path):
    umask = os.umask(0o077)
    try:
        replace_file(tmp_path / "top.ans", b"new")
    finally:
        os.umask(umask)
    assert access(tmp_path / "top.ans")[2] == 0o644


def test_a_reader_part_way_through_keeps_the_old_file(old):
    with old.open("rb", buffering=0) as reader:
        replace_file(old, b"new")
        assert reader.read() == b"old"
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_the_mode_is_kept_and_the_time_is_not(old):
    old.chmod(0o640)
    os.utime(old, (0, 0))
    replace_file(old, b"new")
    assert access(old)[2] == 0o640
    assert old.stat().st_mtime > 0


@as_root
def test_root_keeps_the_owner(shared):
    replace_file(shared, b"new")
    assert access(shared) == (BBS, BBS, 0o640)


@as_root
@pytest.mark.parametrize(("groups", "group", "mode"), [([BBS], BBS, 0o640), ([], SYSOP, 0o644)])
def test_another_user_leaves_it_readable_by_the_bbs(shared, groups, group, mode):
    with as_sysop(groups):
        replace_file(shared, b"new")
    assert access(shared) == (SYSOP, group, mode)


@as_root
def test_a_closed_directory_is_named(shared):
    shared.parent.chmod(0o755)
    with as_sysop([]), pytest.raises(Refusal, match=f"may not replace files in {shared.parent}"):
        replace_file(shared, b"new")


@pytest.mark.parametrize("name", ["top.ans", "not-there-yet.ans"])
def test_a_link_is_followed(old, name):
    link = old.with_name("link.ans")
    link.symlink_to(name)
    replace_file(link, b"new")
    assert link.is_symlink()
    assert old.with_name(name).read_bytes() == b"new"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a link away")
@pytest.mark.parametrize("name", ["theirs/top.ans", "ours.ans"])
def test_another_users_link_is_not_followed_out_of_their_own_directory(old, name):
    theirs = old.with_name("theirs")
    theirs.symlink_to(".")
    os.lchown(theirs, 4321, 4321)
    old.with_name("ours.ans").symlink_to("theirs/top.ans")
    with pytest.raises(Refusal, match="another user's symbolic link"):
        replace_file(old.parent / name, b"new")
    assert old.read_bytes() == b"old"
    os.chown(old.parent, 4321, 4321)
    replace_file(old.parent / name, b"new")
    assert old.read_bytes() == b"new"


def test_a_failed_write_leaves_the_old_file_and_no_litter(old):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(Refusal, match="file too large"):
            replace_file(old, b"new" * 10)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (Path.mkdir, "it is a directory"),
        (os.mkfifo, "it is not a file"),
        (lambda path: path.symlink_to(path), "symbolic links"),
        (lambda path: path.symlink_to("missing/top.ans"), "there is no directory .*missing"),
    ],
)
def test_what_is_not_a_file_is_left_alone(tmp_path, make, reason):
    path = tmp_path / "top.ans"
    make(path)
    with pytest.raises(Refusal, match=reason):
        replace_file(path, b"new")
    assert not path.is_file()
