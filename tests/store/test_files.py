import pytest

from carddoor.store.files import draft_in, is_there
from carddoor.store.sqlite import backups, checks
from tests.support.board import in_processes


def test_a_killed_commands_draft_is_swept_but_not_a_live_one_or_a_strangers(board, tmp_path):
    script = """
        import os, pathlib
        from carddoor.store.files import draft_in
        go()
        with draft_in(pathlib.Path(sys.argv[1])):
            os._exit(0)
    """
    in_processes(script, [tmp_path])
    [left] = tmp_path.glob(".draft-*")
    stranger = tmp_path / ".draft-chapter1" / "novel.txt"
    stranger.parent.mkdir()
    stranger.touch()
    with draft_in(tmp_path) as live:
        backups.back_up(board.site.database, board.places.database, tmp_path / "cards.db")
        assert (left.exists(), live.exists()) == (False, True)
    assert list(tmp_path.glob(".draft-*")) == [stranger.parent]


def test_a_file_that_cannot_be_asked_about_is_not_taken_for_absent(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert (is_there(tmp_path), is_there(tmp_path / "absent")) == (True, False)
    with pytest.raises(OSError, match="symbolic links"):
        is_there(tmp_path / "loop")


def test_versions_of_sqlite_with_the_write_ahead_fault_are_named():
    faulty = [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)]
    mended = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    assert [version for version in faulty + mended if checks.cautions(version)] == faulty
