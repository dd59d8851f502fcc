"""game, scores and reset."""

import pytest

from carddoor.domain.admin import archive
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.store.schema import Mode
from tests.support import deals
from tests.support.deals import WINNABLE, WINNING_MOVES


def win(board, handle, **order):
    return board.play(handle, cards=WINNABLE, moves=WINNING_MOVES, **order)


def perfect_hand(board, handle):
    board.play(handle, BACKHOUSE, deals.BACKHOUSE_PERFECT, deals.BACKHOUSE_PERFECT_MOVES)


def ids(sysop, *options):
    return [game["id"] for game in sysop.json("game", "list", *options)]


def test_a_listed_game_is_its_deal_and_moves(sysop, board):
    assert sysop.json("game", "list") == []
    game_id = win(board, "owl")
    [listed] = sysop.json("game", "list")
    promised = {"id": game_id, "game": "tripeaks", "user": "owl", "day": "2026-03-10"}
    promised |= {"cards": [*WINNABLE], "moves": [*WINNING_MOVES], "score": 2000, "finished": True}
    assert listed.items() >= promised.items()
    assert sysop.json("game", "show", game_id) == listed
    assert " ".join(WINNING_MOVES) in sysop("game", "show", game_id)
    assert "There is no game 7." in sysop.refused("game", "show", 7)


def test_the_list_is_whole_and_in_order_across_batches(sysop, board):
    for handle in ("owl", "wren", "owl", "owl", "wren"):
        board.play(handle)
    perfect_hand(board, "owl")
    assert ids(sysop) == [1, 2, 3, 4, 5, 6]
    assert [game.id for game in archive.games(board.site, batch=2)] == ids(sysop)
    assert ids(sysop, "--user", "OWL") == [1, 3, 4, 6]
    assert ids(sysop, "--user", "owl", "--game", "tripeaks", "--limit", 2) == [3, 4]
    assert ids(sysop, "--limit", 99) == [1, 2, 3, 4, 5, 6]
    assert "The latest 3 of 6" in sysop("game", "list", "--limit", 3)


def test_a_game_is_finished_once_its_day_is_over_unless_it_is_on_screen(sysop, board):
    def endings():
        return [(game["finished"], game["ending"]) for game in sysop.json("game", "list")]

    board.clock.set("2026-03-10 23:59:50")
    gone, staying = board.call("owl"), board.call("wren")
    board.save(gone, board.sit(gone), ["d"], release=True)
    board.sit(staying)
    assert endings() == [(False, None), (False, None)]
    board.clock.advance(seconds=20)
    assert endings() == [(True, "expired"), (False, None)]
    board.kill_processes()
    assert endings() == [(True, "expired"), (True, "expired")]
    assert sysop.json("game", "show", 2)["finished"]


def test_void_strikes_a_game_without_refunding_it_and_can_be_undone(sysop, board):
    board.play("owl", cards=WINNABLE, moves=WINNING_MOVES[:3])
    game_id = board.play("owl", cards=WINNABLE, moves=WINNING_MOVES[:2])
    sysop("game", "void", game_id)
    assert sysop.points() == sysop.points("--day", "2026-03-10") == {"owl": 30}
    assert sysop.json("user", "show", "owl")["games"]["tripeaks"]["games_left"] == 8
    assert "resigned, voided" in sysop("game", "list")
    assert "already" in sysop("game", "void", game_id)
    sysop("game", "void", game_id, "--undo")
    assert sysop.points() == {"owl": 50}
    assert [action.split()[0] for action in sysop.actions()] == ["voided", "reinstated"]


def test_a_practice_game_cannot_be_voided(sysop, board):
    assert "practice" in sysop.refused("game", "void", win(board, "owl", mode=Mode.PRACTICE))


def test_scores_of_a_season_a_past_month_and_a_day(make_board, sysop):
    board = make_board("[tripeaks]\ngames_per_day = 1\n", sysop.board.clock)
    board.clock.set("2026-02-27 12:00")
    win(board, "jay")
    board.clock.set("2026-03-10 12:00")
    win(board, "owl")
    win(board, "wren")
    board.play("rook")
    board.play(
        "rook", cards=WINNABLE, moves=["27"], makeup_day=board.clock.now().date().replace(day=9)
    )
    ranks = [(row["rank"], row["user"]) for row in sysop.json("scores", "--game", "TriPeaks")]
    assert ranks == [(1, "owl"), (1, "wren"), (3, "rook")]
    assert sysop.points("--month", "2026-2") == {"jay": 2000}
    assert sysop.json("scores", "--game", "tripeaks", "--day", "2026-03-09") == [
        {"rank": 1, "user": "rook", "points": 10, "played": 1, "won": 0, "made_up": True}
    ]
    assert sysop("scores", "--game", "backhouse") == "Back-house, March 2026\nNobody has played.\n"


def test_reset_shows_what_ends_and_says_who_won(sysop, board):
    win(board, "owl")
    win(board, "wren")
    perfect_hand(board, "jay")
    text = sysop("reset", "--game", "tripeaks", "--yes")
    assert "The season since 2026-03-01 ends, with 2 players and 2 games." in text
    assert 'Won by "owl" and "wren" with 2,000 points.' in text
    assert (sysop.points(), sysop.points(game="backhouse")) == ({}, {"jay": 31_200})
    assert "since the reset on 2026-03-10" in sysop("scores", "--game", "tripeaks")
    assert sysop.actions() == ['reset TriPeaks: Won by "owl" and "wren" with 2,000 points.']


@pytest.mark.parametrize("undo", [[], ["--undo"]])
def test_without_a_yes_or_in_a_dry_run_nothing_changes(sysop, board, undo):
    win(board, "owl")
    sysop("reset", "--yes")
    win(board, "wren")
    assert "Add --yes" in sysop.refused("reset", *undo, input="y\n")
    assert "dry run" in sysop("reset", *undo, "--dry-run", "--yes")
    assert sysop.points() == {"wren": 2000}
    assert len(sysop.actions()) == 1


def test_a_reset_run_twice_is_one_reset(sysop, board):
    win(board, "owl")
    sysop("reset", "--yes")
    assert "nothing to reset" in sysop("reset", "--yes")
    win(board, "owl")
    assert "the 1 game played since" in sysop("reset", "--undo", "--yes")
    assert sysop.points() == {"owl": 4000}
    assert "no reset to undo" in sysop.refused("reset", "--undo", "--yes")


@pytest.mark.parametrize("options", [[], ["--yes"], ["--yes", "--all-time"]])
def test_a_cron_job_on_the_first_is_harmless(sysop, board, options):
    win(board, "owl")
    board.clock.set("2026-04-01 00:05")
    win(board, "wren")
    text = sysop("reset", *options)
    assert "last month closed by itself" in text
    assert 'Won by "owl"' in text
    assert sysop.points() == {"wren": 2000}
    sysop("reset", "--force", "--yes")
    assert sysop.points() == {}
    sysop("reset", "--undo", "--yes")
    assert sysop.points() == {"wren": 2000}


def test_an_all_time_reset_hides_the_past_and_its_undoing_brings_back_every_table(sysop, board):
    def tables():
        periods = ([], ["--month", "2026-02"], ["--day", "2026-02-27"], ["--day", "2026-03-10"])
        return [sysop.points(*period) for period in periods]

    board.clock.set("2026-02-27 12:00")
    win(board, "jay")
    board.clock.set("2026-03-10 12:00")
    win(board, "owl")
    assert "Put away all records and 2 seasons" in sysop("reset", "--all-time", "--yes")
    assert tables() == [{}, {}, {}, {}]
    win(board, "owl")
    sysop("reset", "--undo", "--yes")
    assert tables() == [{"owl": 4000}, {"jay": 2000}, {"jay": 2000}, {"owl": 4000}]
