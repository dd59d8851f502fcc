import os
from concurrent.futures import ThreadPoolExecutor
from importlib import resources

import pytest

from carddoor.terminal.artwork import sauce
from carddoor.terminal.artwork.art import BLANK, MAX_BYTES
from carddoor.terminal.artwork.gallery import Gallery

HEIGHTS = {
    "OPENING": 22,
    "ADOPTED": 22,
    "MAIN": 7,
    "CALENDAR": 5,
    "HELP-TRIPEAKS": 46,
    "HELP-BACKHOUSE": 46,
}


def text(picture):
    return "\n".join("".join(cell.glyph for cell in row).rstrip() for row in picture)


@pytest.mark.parametrize(("name", "height"), HEIGHTS.items())
def test_shipped_art_suits_every_bbs_terminal(name, height, tmp_path):
    picture = Gallery(tmp_path / "absent").picture(name)
    assert len(picture) == height
    assert {row[79] for row in picture} == {BLANK}
    assert max(cell.paper for row in picture for cell in row) < 8
    art, record = sauce.split((resources.files("carddoor_ansi") / f"{name}.ANS").read_bytes())
    assert (record.author, record.rows, record.ice) == ("Card Door", height, False)
    assert {byte for byte in art.replace(b"\r\n", b"") if byte < 0x20} <= {3, 4, 5, 6, 0x1B}


def test_the_adopters_name_has_room(tmp_path):
    screen = text(Gallery(tmp_path).picture("ADOPTED"))
    [line] = [line for line in screen.splitlines() if "@" in line]
    assert line[10:69] == "@ADOPTER@".center(59)


def test_an_unknown_name_has_no_picture(tmp_path):
    assert Gallery(tmp_path).picture("GOODBYE") is None


@pytest.mark.parametrize("file", ["MAIN.ANS", "main.ans", "Main.Ans"])
def test_the_sysops_file_wins_in_any_case(file, tmp_path):
    (tmp_path / file).write_bytes(b"mine")
    assert text(Gallery(tmp_path).picture("MAIN")) == "mine"


def test_any_name_of_the_sysops_comes_before_ours(tmp_path):
    gallery = Gallery(tmp_path)
    (tmp_path / "HELP.ANS").write_bytes(b"general")
    assert text(gallery.picture("HELP-TRIPEAKS", "HELP")) == "general"
    (tmp_path / "HELP-TRIPEAKS.ANS").write_bytes(b"particular")
    assert text(gallery.picture("HELP-TRIPEAKS", "HELP")) == "particular"


def test_changes_show_without_a_restart(tmp_path):
    path = tmp_path / "ansi/MAIN.ANS"
    gallery = Gallery(path.parent)
    shipped = gallery.picture("MAIN")
    path.parent.mkdir()
    path.write_bytes(b"one")
    assert text(gallery.picture("MAIN")) == "one"
    path.write_bytes(b"two")
    os.utime(path, (0, 0))
    assert text(gallery.picture("MAIN")) == "two"
    path.unlink()
    assert gallery.picture("MAIN") is shipped


def test_threads_share_one_picture(tmp_path):
    (tmp_path / "MAIN.ANS").write_bytes(b"x" * 40_000)
    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(Gallery(tmp_path).picture, ["MAIN"] * 16)
    assert len(first) == 500
    assert all(other is first for other in others)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"x\r" * MAX_BYTES),
        lambda path: path.mkdir(),
        lambda path: path.symlink_to("nowhere"),
        os.mkfifo,
    ],
    ids=["empty", "huge", "directory", "dangling link", "pipe"],
)
def test_a_broken_file_is_logged_once_and_skipped(spoil, tmp_path, caplog):
    gallery = Gallery(tmp_path)
    shipped = gallery.picture("MAIN")
    spoil(tmp_path / "MAIN.ANS")
    assert gallery.picture("MAIN") is shipped
    assert gallery.picture("MAIN") is shipped
    [message] = caplog.messages
    assert "MAIN.ANS" in message


def test_a_directory_that_cannot_be_read_is_logged_once_with_the_cause(tmp_path, caplog):
    assert Gallery(tmp_path / "absent").picture("MAIN")
    (tmp_path / "ansi").touch()
    gallery = Gallery(tmp_path / "ansi")
    assert gallery.picture("MAIN") is gallery.picture("MAIN")
    assert caplog.messages == [f"Skipping the art in {tmp_path / 'ansi'}: Not a directory"]


def test_a_mended_file_is_taken_up(tmp_path):
    gallery, path = Gallery(tmp_path), tmp_path / "MAIN.ANS"
    path.write_bytes(b"half\x1b[")
    assert len(gallery.picture("MAIN")) == HEIGHTS["MAIN"]
    path.write_bytes(b"whole\x1b[0m")
    assert text(gallery.picture("MAIN")) == "whole"
