import asyncssh
import pytest

from carddoor.domain import notices
from carddoor.domain.accounts import accounts, identities, keys
from carddoor.domain.admin import administration, archive, corrections, linking, score_check
from carddoor.domain.scores import standings
from carddoor.errors import Refusal
from carddoor.features.daily import daily
from carddoor.store.schema import Mode
from tests.support.deals import WINNABLE, WINNING_MOVES

DOOR = "Bob (loft)"


@pytest.fixture
def link(board):
    player = board.player("Bob")
    caller = board.write(identities.enter, "loft", "user:7", "Bob")

    def join():
        joining = board.write(linking.link, caller, player)
        assert score_check.wrong_totals(board.site, lambda *_: None) == []
        return joining

    return join


def start_game(board, handle, moves, *, stay):
    holder = board.call(handle)
    table = board.sit(holder, cards=WINNABLE)
    board.save(holder, table, WINNING_MOVES[:moves], release=not stay)
    return holder, table


def season(board):
    return [
        (row.user, row.points, row.played) for row in board.read(standings.of_month, "tripeaks")
    ]


def test_games_corrections_and_keys_move_and_both_accounts_calls_are_told(board, link):
    caller_id, player_id = board.player(DOOR).id, board.player("Bob").id
    board.play(DOOR, cards=WINNABLE, moves=WINNING_MOVES)
    board.write(corrections.correct, caller_id, "tripeaks", corrections.Figures(points=2500))
    key = keys.Key.of(asyncssh.generate_private_key("ssh-ed25519"))
    board.write(keys.add, caller_id, key)
    seen = board.read(notices.latest_id)
    link()
    assert season(board) == [("Bob", 2500, 1)]
    assert board.read(keys.owner, key.fingerprint) == player_id
    assert board.read(accounts.get, caller_id) is None
    told = {word.account_id for word in board.read(notices.since, seen)}
    assert told == {caller_id, player_id, None}  # the last is for everybody


def test_of_two_kept_games_the_doors_ends_with_its_points(board, link):
    _, doors = start_game(board, DOOR, 3, stay=False)
    _, own = start_game(board, "Bob", 2, stay=False)
    assert link().ended == [doors.id]
    assert season(board) == [("Bob", 50, 2)]
    assert board.sit(board.call("Bob")).id == own.id


def test_a_game_on_screen_is_the_one_that_stays_open_and_loses_no_move(board, link):
    holder, doors = start_game(board, DOOR, 2, stay=True)
    _, own = start_game(board, "Bob", 1, stay=False)
    assert link().ended == [own.id]
    assert board.save(holder, doors, WINNING_MOVES[:3], release=True)
    assert season(board) == [("Bob", 40, 2)]


def test_a_kept_game_whose_last_move_won_it_stays_won(board, link):
    _, doors = start_game(board, DOOR, len(WINNING_MOVES), stay=False)
    start_game(board, "Bob", 1, stay=False)
    link()
    assert board.read(archive.game, doors.id).ending == "won"


def test_yesterdays_game_gives_way_to_todays(board, link):
    _, stale = start_game(board, "Bob", 1, stay=False)
    board.clock.advance(days=1)
    start_game(board, DOOR, 1, stay=False)
    assert link().ended == [stale.id]
    assert board.read(archive.game, stale.id).ending == "expired"


def test_two_games_on_screen_are_left_alone(board, link):
    start_game(board, DOOR, 2, stay=True)
    start_game(board, "Bob", 1, stay=True)
    with pytest.raises(Refusal, match="both in the middle of a game"):
        link()
    assert season(board) == [(DOOR, 20, 1), ("Bob", 10, 1)]


@pytest.mark.parametrize(("first", "second"), [(DOOR, "Bob"), ("Bob", DOOR)])
def test_only_the_first_attempt_at_a_daily_deal_counts(board, link, first, second):
    board.play(first, cards=WINNABLE, moves=WINNING_MOVES[:3], mode=Mode.DAILY)
    informed = board.play(second, moves=WINNING_MOVES, mode=Mode.DAILY)
    assert link().voided == [informed]
    table = board.read(daily.table, "tripeaks", board.clock.now().date())
    assert [(row.user, row.points) for row in table] == [("Bob", 30)]


def test_an_account_is_not_linked_to_itself(board, link):
    caller = board.player(DOOR)
    with pytest.raises(Refusal, match="itself"):
        board.write(linking.link, caller, caller)


@pytest.mark.parametrize("whose", [DOOR, "Bob"])
@pytest.mark.parametrize(
    ("measure", "word"),
    [({"locked": True}, "locked"), ({"ranked": False}, "unranked"), ({"muted": True}, "muted")],
)
def test_a_restriction_on_either_account_holds_afterwards(board, link, whose, measure, word):
    board.write(administration.edit, board.player(whose).id, **measure)
    assert link().restrictions == [word]
    row = board.read(accounts.row_of, board.player("Bob").id)
    free = {"locked": False, "ranked": True, "muted": False}
    assert {name: getattr(row, name) for name in free} == free | measure


def test_ignores_of_the_caller_and_by_the_caller_carry_over(board, link):
    door, bob, ann, cy = (board.player(each).id for each in (DOOR, "Bob", "Ann", "Cy"))
    for who, ignored in ((ann, (door, cy)), (door, (bob, cy)), (bob, (door, ann))):
        board.write(accounts.set_preferences, who, {"ignoring": ignored})
    link()
    ignoring = [board.player(each).preferences.ignoring for each in ("Ann", "Bob", "Cy")]
    assert ignoring == [(bob, cy), (ann, cy), ()]
