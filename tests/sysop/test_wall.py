import pytest

from carddoor.errors import Refusal
from carddoor.features.talk import wall
from tests.support.writing import SAMPLES


def test_the_sysop_lists_removes_and_mutes(sysop, board):
    owl = board.player("owl").id
    for text in ("[bold]first", "second"):
        board.write(wall.say, owl, text)
    assert "[bold]first" in sysop("wall", "list")
    assert sysop("wall", "remove", "1") == "Removed line 1, by owl.\n"
    assert "There is no line 1" in sysop.refused("wall", "remove", "1")
    [line] = sysop.json("wall", "list")
    assert (line["id"], line["user"], line["text"]) == (2, "owl", "second")
    assert "[bold]first" in sysop("log")

    assert sysop("user", "edit", "owl", "--mute") == "owl: muted.\n"
    assert sysop.json("user", "show", "owl")["muted"] is True
    with pytest.raises(Refusal, match="muted"):
        board.write(wall.say, owl, "third")
    sysop("user", "edit", "owl", "--unmute")
    board.write(wall.say, owl, "third")


def test_lines_in_any_script_are_listed_whole(sysop, board):
    for text in SAMPLES:
        board.write(wall.say, board.player("owl").id, text)
    listed = sysop("wall", "list")
    assert [text for text in SAMPLES if text not in listed] == []
