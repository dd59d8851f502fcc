"""Who wins a race, who may join one, and whatever can happen to a seat in it."""

import json
from datetime import timedelta

import pytest

from carddoor.config.settings import MOST_WORKERS
from carddoor.domain.admin import administration, housekeeping, linking, personal_data, resets
from carddoor.domain.play import codes as deal_codes
from carddoor.domain.play import records, sealing
from carddoor.errors import Refusal
from carddoor.features.matches import advancing, codes, rooms, turns
from carddoor.features.matches.match import Exit, Match
from carddoor.features.matches.races import rules
from carddoor.features.matches.races.rules import Race, Round
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.store.schema import Call, DoorIdentity
from tests.support import deals, duels
from tests.support.board import in_processes, moves_worth

TRIPEAKS = GAMES["tripeaks"]


def gather(board, *handles):
    """The id of a race that the first has opened and the rest have joined, and their calls."""
    first, *rest = calls = [board.call(handle) for handle in handles]
    race = board.write(rules.open_race, first, "tripeaks").id
    for each in rest:
        board.write(rooms.enter, race, each)
    return race, *calls


def start(board, race, host, game=TRIPEAKS):
    return (
        board.write(rules.start_round, race, host, game, deals.WINNABLE, timedelta()).rounds[-1].id
    )


def score(board, heat, holder, points, reached=0):
    table = duels.sit(board, holder, heat)
    play = table.play.game.play(table.play.deal, moves_worth(points) if points else ())
    board.write(turns.finish, heat, holder, table, play, Ending.RESIGNED, reached)
    return table.id


def seats(board, race, *keys):
    return [
        tuple(seat[key] for key in keys) for seat in board.read(Race.get, race).public()["seats"]
    ]


def test_a_round_gives_a_point_for_each_seat_beaten_and_sooner_is_ahead(board):
    race, ann, bob, guest, dan = gather(board, "ann", "bob", None, "dan")
    heat = start(board, race, ann)
    score(board, heat, ann, 30, reached=9000)  # she ends first, but bob had reached it sooner
    board.clock.advance(seconds=20)
    score(board, heat, bob, 30, reached=8000)
    score(board, heat, guest, 40)
    with pytest.raises(Refusal, match="not over yet"):
        start(board, race, ann)
    score(board, heat, dan, 0)
    assert seats(board, race, "points") == [(1,), (2,), (3,), (0,)]

    late = board.call("eve")
    board.write(rooms.leave, race, dan.call_id, Exit.LEFT)
    board.write(rooms.enter, race, late)
    heat = start(board, race, ann, GAMES["freecell"])
    assert board.read(Round.get, heat).minutes == 8
    for each in (ann, bob, guest, late):
        score(board, heat, each, 0)
    for each in (ann, bob, guest, late):
        board.write(rooms.leave, race, each.call_id, Exit.LEFT)
    assert board.read(Race.get, race).state == "finished"
    assert seats(board, race, "user", "games", "points", "place") == [
        ("ann", [1, 5], 1, 3),
        ("bob", [2, 6], 2, 2),
        (None, [3, 7], 3, 1),
        ("dan", [4], 0, 4),
        ("eve", [8], 0, 4),
    ]


def test_a_deal_is_sealed_until_its_round_ends(board):
    race, ann, bob = gather(board, "ann", "bob")
    heat = start(board, race, ann)
    game = score(board, heat, ann, 2000)
    for route in ((records.for_replay, game), (deal_codes.share, game, ann.player.id, 9)):
        with pytest.raises(Refusal, match="A race's deal is sealed"):
            board.write(*route)
    assert board.read(sealing.why_not_watch, board.read(records.get, game), ann.player.id)
    [exported] = json.loads(board.read(personal_data.export, ann.player.id))["games"]
    assert (exported["cards"], exported["moves"]) == (None, None)
    with pytest.raises(Refusal, match="not your"):
        board.write(turns.deal, heat, board.call("cat"))
    score(board, heat, bob, 0)
    assert board.read(records.for_replay, game).mode == "race"


def test_a_code_that_will_not_do_says_which_way(board):
    race, *calls = gather(board, *(f"player{number}" for number in range(8)))
    code = board.read(Race.get, race).code
    for typed in (code.lower(), f" {code[:3]}-{code[3:]} ", f"https://cards.example/j/{code}."):
        assert board.read(codes.find, typed, "192.0.2.9").id == race
    with pytest.raises(Refusal, match="race is full: it has 8 seats"):
        board.write(rooms.enter, race, board.call("ninth"))
    for each in calls:
        board.write(rooms.leave, race, each.call_id, Exit.LEFT)
    with pytest.raises(Refusal, match="That race has ended"):
        board.read(codes.find, code, None)
    assert board.read(Race.get, race).state == "lapsed"


def test_one_address_gets_few_guesses(board):
    code = board.read(Race.get, gather(board, "ann")[0]).code
    for number in range(codes.MOST_WRONG):
        with pytest.raises(Refusal, match="Nothing on this board has the code"):
            board.read(codes.find, "BBBBBBB", f"2001:db8::{number}")
    with pytest.raises(Refusal, match="too many wrong codes"):
        board.read(codes.find, code, "2001:db8::99")
    assert board.read(codes.find, code, "192.0.2.1")
    board.clock.advance(minutes=1)
    assert board.read(codes.find, code, "2001:db8::99")


def test_codes_outlast_years_of_guessing_on_the_most_workers():
    guesses_to_find_one = len(deal_codes.SIGNS) ** codes.LENGTH / 100  # of a hundred open codes
    time_taken = guesses_to_find_one / (codes.MOST_WRONG * MOST_WORKERS) * codes.WITHIN
    assert time_taken > timedelta(days=8 * 365)


@pytest.mark.parametrize("who", ["troll", None])
def test_one_who_is_removed_cannot_call_again_as_a_guest(board, who):
    race, ann = gather(board, "ann")
    for _ in range(40):  # so that the seats' rows are being used again
        board.write(rooms.enter, race, passer := board.call(None))
        board.write(rooms.leave, race, passer.call_id, Exit.LEFT)
    sister, troll = board.call(None, "2001:db8::1"), board.call(who, "2001:db8::2")
    board.write(rooms.enter, race, sister)
    seat = board.write(rooms.enter, race, troll).seat_of(troll.account_id, troll.call_id)
    board.write(rooms.remove, race, ann, seat)
    for welcome in (sister, board.call("brother", "2001:db8::1"), board.call(None, None)):
        board.write(rooms.enter, race, welcome)
    with pytest.raises(Refusal, match="You were removed"):
        board.write(rooms.enter, race, troll)
    with pytest.raises(Refusal, match="closed to guests from your address"):
        board.write(rooms.enter, race, board.call(None, "2001:db8::3"))


def test_only_the_opener_runs_it_and_the_next_seat_takes_over(board):
    race, ann, bob, _ = gather(board, "ann", "bob", "cat")
    with pytest.raises(Refusal, match="Only ann can"):
        start(board, race, bob)
    board.hang_up(ann)
    board.write(rooms.remove, race, bob, 2)
    with pytest.raises(Refusal, match="You were removed"):
        board.write(rooms.enter, race, board.call("cat"))
    heat = board.read(Round.get, start(board, race, bob))
    assert [seat.house or seat.user for seat in heat.seats] == ["bob", "novice", "steady", "sharp"]


def test_a_round_waits_half_a_minute_for_a_dropped_line(board):
    race, ann, bob = gather(board, "ann", "bob")
    heat = start(board, race, ann)
    score(board, heat, ann, 10)
    board.save(bob, duels.sit(board, bob, heat), moves_worth(20), release=True)
    board.hang_up(bob)
    board.clock.advance(seconds=29)
    assert board.write(advancing.advance, race).round_in_play
    board.clock.advance(seconds=1)
    assert [seat.points for seat in board.write(advancing.advance, race).seats] == [0, 1]


@pytest.mark.parametrize("how", ["signs up", "calls back"])
def test_a_guest_keeps_their_seat_and_points(board, how):
    race, ann, guest = gather(board, "ann", None)
    assert board.read(Race.get, race).seats[1].name == "guest 2"
    heat = start(board, race, ann)
    score(board, heat, ann, 0)
    game = score(board, heat, guest, 10)
    if how == "signs up":
        now = guest._replace(player=board.player("newbie"))
    else:
        now = board.call(None)
        for each in (guest, now):
            board.write(lambda tx, each=each: tx.update(Call, each.call_id, return_key="same"))
    room = board.write(rooms.enter, race, now)
    name = "newbie" if how == "signs up" else "guest 2"
    assert [(seat.name, seat.points) for seat in room.seats] == [("ann", 0), (name, 1)]
    assert board.read(records.get, game).user == name.removesuffix(" 2")


def test_a_restart_ends_a_race_that_nobody_comes_back_to_with_what_was_saved(board):
    race, ann, bob = gather(board, "ann", "bob")
    heat = start(board, race, ann)
    board.save(bob, duels.sit(board, bob, heat), moves_worth(20))
    board.kill_processes()
    board.call("cat")  # whose process finds the others dead
    board.clock.advance(minutes=5)
    board.write(housekeeping.tidy)
    assert board.read(Race.get, race).state == "finished"
    assert seats(board, race, "points", "place") == [(0, 2), (1, 1)]


@pytest.mark.parametrize("change", ["void", "void a round", "delete", "link", "unrank", "reset"])
def test_what_the_sysop_does_has_a_stated_result(board, change):
    race, ann, bob, cat = gather(board, "ann", "bob", "cat")
    first = start(board, race, ann)
    for points, each in enumerate((ann, bob, cat)):
        score(board, first, each, 10 * points)
    second = start(board, race, ann)
    table = duels.sit(board, cat, second)
    if change.startswith("void"):
        board.write(advancing.set_voided, race if change == "void" else first, True)
    elif change == "delete":
        board.write(administration.remove, bob.player.id)
    elif change == "link":
        identity = {"board": "bbs", "external_id": "1", "account_id": bob.player.id}
        board.write(lambda tx: tx.insert(DoorIdentity, **identity))
        board.write(linking.link, bob.player, ann.player)
    elif change == "unrank":
        board.write(administration.edit, bob.player.id, ranked=False)
    else:
        board.score("ann", 10)
        board.write(resets.reset, ["tripeaks"], all_time=True, force=True)
    now, is_off = board.read(Race.get, race), change in ("void", "link")
    assert (now.voided, now.is_open) == (is_off, not is_off)
    assert bool(board.save(cat, table, moves_worth(10))) != is_off
    assert [seat.points for seat in now.seats] == (
        [0, 0, 0] if change == "void a round" else [0, 1, 2]
    )
    assert board.read(records.get, 1).voided == (is_off or change == "void a round")


def test_races_are_not_kept_for_ever(board):
    for host in ("ann", None):
        race, *calls = gather(board, host, None)
        score(board, start(board, race, calls[0]), calls[1], 10)
        for each in calls:
            board.hang_up(each)

    def after(**span):
        board.clock.advance(**span)
        board.write(housekeeping.tidy)
        return board.read(lambda tx: [each.kind for each in Match.matching(tx, advancing.MATCHES)])

    assert after(minutes=5) == ["race", "round"] * 2
    assert after(days=1) == ["race", "round"]
    assert after(days=90) == []
    assert board.read(lambda tx: list(records.search(tx))) == []


ADVANCE = """
    from pathlib import Path
    from carddoor.features.matches import advancing, board_hooks
    from tests.support.board import Board

    board = Board(Path(sys.argv[1]))
    board.clock.advance(minutes=3, seconds=10)
    go()
    print([seat.points for seat in board.write(advancing.advance, 1).seats])
"""


@pytest.mark.slow
def test_two_processes_that_advance_a_race_at_once_decide_it_once(board):
    race, ann, _ = gather(board, "ann", "bob")
    score(board, start(board, race, ann), ann, 10)
    assert in_processes(ADVANCE, *[[board.places.data_dir]] * 2) == ["[1, 0]"] * 2


def test_a_house_that_does_not_finish_scores_nothing_and_holds_nobody_up_for_long(board):
    race, ann = gather(board, "ann")
    score(board, start(board, race, ann), ann, 10)
    board.clock.advance(minutes=4)
    assert [seat.points for seat in board.write(advancing.advance, race).seats] == [3, 0, 0, 0]
