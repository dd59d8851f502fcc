import pytest

from carddoor.domain.admin import administration
from carddoor.domain.play import codes
from carddoor.errors import Refusal
from carddoor.store.schema import Mode
from tests.support import duels
from tests.support.deals import WINNABLE


def share(board, game_id, handle="owl"):
    return board.write(codes.share, game_id, board.player(handle).id, most=9)


def test_a_code_outlives_its_game_and_its_player_and_is_read_as_pasted(board):
    game_id = board.score("owl", 10, mode=Mode.PRACTICE)
    code = share(board, game_id).code
    assert (share(board, game_id).code, code[0].isalpha(), len(code)) == (code, True, 11)
    assert share(board, board.play("owl", mode=Mode.PRACTICE)).code != code
    larks = share(board, board.score("lark", 30, mode=Mode.PRACTICE), "lark").code
    assert board.read(codes.find, larks).rival == (larks, "lark", 30)
    board.write(administration.remove, board.player("owl").id)
    found = ("tripeaks", WINNABLE, (code, "a friend", 10))
    for typed in (
        code,
        code.lower(),
        f" “{code[:5]}-{code[5:]}”.\n",
        f"https://a.example/d/{code}",
    ):
        assert board.read(codes.find, typed, "tripeaks") == found
    with pytest.raises(Refusal, match="for TriPeaks, not Back-house"):
        board.read(codes.find, code, "backhouse")
    for typed in (code[:-1], "", "%", "\x00"):
        with pytest.raises(Refusal, match="No deal on this board"):
            board.read(codes.find, typed)


def test_no_code_opens_a_deal_that_is_still_to_be_played(board):
    with pytest.raises(Refusal, match="not finished"):
        share(board, board.sit(board.call("owl")).id)

    shared = share(board, board.score("owl", 10, mode=Mode.DAILY))
    slow = board.call("slow")
    table = board.sit(slow, mode=Mode.DAILY)
    for _ in ("on its day", "while somebody finishes it after midnight"):
        with pytest.raises(Refusal, match="when its day ends"):
            board.read(codes.find, shared.code)
        board.clock.advance(hours=13)
    board.finish(slow, table)
    assert (shared.is_sealed, board.read(codes.find, shared.code).deal) == (True, WINNABLE)

    ann, bob, duel_id = duels.begin(board)
    duels.score(board, ann, duel_id, 10)
    game_id = duels.state(board, duel_id).seats[0].turns[0].game_id
    with pytest.raises(Refusal, match="sealed until all"):
        share(board, game_id, "ann")
    duels.score(board, bob, duel_id, 0)
    assert not share(board, game_id, "ann").is_sealed


def test_a_day_has_only_so_many_new_codes(board):
    def one_more():
        game_id = board.play("owl", mode=Mode.PRACTICE)
        return board.write(codes.share, game_id, board.player("owl").id, most=1)

    one_more()
    with pytest.raises(Refusal, match="tomorrow"):
        one_more()
    board.clock.advance(days=1)
    assert one_more().code
