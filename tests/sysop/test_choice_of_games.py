"""Which games the commands speak of, when some are off or gone."""

import json

import pytest

from carddoor.config.limits import Limits
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES, RESERVED_NAMES, TABLE_GAMES
from carddoor.runtime import commands
from carddoor.transports import local
from tests.support.deals import WINNABLE

OFF = "[backhouse]\nenabled = false\n"


def tables(bulletin):
    return [table["game"] for table in bulletin["tables"]]


def test_no_game_can_take_the_name_of_an_ssh_command():
    assert {*commands.VERBS, "all", "help"} - set(TABLE_GAMES) <= RESERVED_NAMES


def test_no_name_gives_the_original_two_and_all_gives_all(sysop, board):
    assert tables(sysop.json("bulletin")) == ["tripeaks", "backhouse"]
    assert tables(sysop.json("bulletin", "--game", "all")) == list(GAMES)
    for game in GAMES.values():
        board.play("owl", game)
    for typed, games in [("scores", list(GAMES)[:2]), ("scores all", list(GAMES))]:
        command = commands.parse(f"{typed} --json", board.site.settings)
        [answer] = board.read(command.lines, None)
        assert [row["game"] for row in json.loads(answer)] == games
    heading = sysop("user", "list", "--game", "all").splitlines()[0]
    assert all(game.title in heading for game in GAMES.values())
    assert len(sysop("user", "list").splitlines()[0]) <= 70


def test_a_game_that_is_off_is_refused_but_keeps_its_scores(sysop, board, make_board):
    board.play("owl", GAMES["backhouse"])
    site = make_board(OFF).site
    for typed in ("backhouse", "text backhouse", "scores backhouse --json"):
        with pytest.raises(Refusal, match="Back-house is turned off"):
            commands.parse(typed, site.settings)
    with pytest.raises(Refusal, match="Back-house is turned off"):
        local.arrive(site, Limits().pacing, "backhouse", "owl")
    assert "backhouse" not in "".join(commands.help_lines(site.settings))
    assert "Back-house is turned off" in sysop.refused("bulletin", "--game", "backhouse")
    assert tables(sysop.json("bulletin")) == ["tripeaks"]
    assert sysop.points(game="backhouse") == {"owl": 0}


def test_what_is_left_of_a_game_is_reported_and_stops_nothing(sysop, make_board):
    blocks = [f'[[bulletin]]\noutput = "{key}.ans"\ngame = "{key}"\n' for key in ("pyramid", "all")]
    board = make_board("[pyramid]\ngames_per_day = 3\n" + "".join(blocks))
    result = sysop.run("bulletin")
    assert (result.exit_code, result.stderr[:20]) == (0, "Skipped pyramid.ans.")
    assert [path.name for path in board.places.data_dir.glob("*.ans")] == ["all.ans"]
    assert "[pyramid] is ignored" in sysop.run("config", "--json").stderr
    [finding] = [each for each in sysop.json("doctor") if each["check"] == "plug-ins"]
    assert finding["status"] == "warning"
    assert "[pyramid] is ignored" in finding["details"][0]
    assert "is not one of" in sysop.refused("game", "list", "--game", "pyramid", status=2)


@pytest.mark.parametrize(
    ("off", "status", "offered"),
    [
        (["backhouse", "cribbage"], "ok", "TriPeaks, FreeCell, Klondike and Hearts"),
        (list(GAMES), "ok", "Hearts and Cribbage"),
        ([*GAMES, *TABLE_GAMES], "warning", "no game"),
    ],
)
def test_the_doctor_names_every_game_on_offer(sysop, make_board, off, status, offered):
    make_board("".join(f"[{key}]\nenabled = false\n" for key in off))
    [finding] = [each for each in sysop.json("doctor") if each["check"] == "plug-ins"]
    assert (finding["status"], finding["text"]) == (status, f"Players are offered {offered}.")


def test_solve_takes_a_game_that_has_a_solver(sysop):
    deal = " ".join(WINNABLE)
    assert sysop("solve", "--game", "tripeaks", input=deal) == sysop("solve", input=deal)
    solved = json.loads(sysop("solve", "--game", "freecell", "--json", input="1\n"))
    freecell = GAMES["freecell"]
    assert freecell.play(freecell.numbered_deal(1), solved["moves"]).ending == "won"
    assert "Line 1: " in sysop.refused("solve", "--game", "freecell", input="0\n")
    assert "Back-house has no solver" in sysop.refused("solve", "--game", "backhouse", input=deal)
