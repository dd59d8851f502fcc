"""Who wins a contest, who may enter one, and whatever can happen to it meanwhile."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from carddoor.domain import maintenance
from carddoor.domain.accounts import boards
from carddoor.domain.admin import (
    administration,
    corrections,
    housekeeping,
    linking,
    personal_data,
    resets,
)
from carddoor.domain.play import codes as deal_codes
from carddoor.domain.play import records, sealing
from carddoor.errors import Refusal
from carddoor.features.badges import card
from carddoor.features.matches import advancing, codes
from carddoor.features.matches.contests import (
    entering,
    field,
    fixtures,
    honours,
    house,
    making,
    outlook,
    remarks,
    times,
)
from carddoor.features.matches.contests.contest import Contest
from carddoor.features.matches.contests.field import ContestField
from carddoor.features.matches.match import FORMATS, Match
from carddoor.features.moderation import blocking, removal
from carddoor.games.catalog import GAMES
from carddoor.reports.bulletin import compose
from carddoor.store.schema import DoorIdentity, LogEntry
from cardsysop.context import as_sysop
from tests.support import contests, deals
from tests.support.board import Board, in_processes, moves_worth
from tests.support.contests import house_scores, score, table


def close(board):
    board.clock.advance(days=8)
    board.write(housekeeping.tidy)


def trophies(board, handle):
    held = board.read(card.of_player, board.player(handle).id)
    figures = [it.value for game in held.games for it in game.figures if it.name == "Trophies"]
    assert bool(figures) == (honours.TROPHY in [each.badge for each in held.badges])
    return figures


@pytest.fixture
def played(board):
    """The house has 10 on both deals. Of 10 matchpoints a deal, ann has 10+6 and bob 8+10."""
    contest = contests.add(board)
    house_scores(board, contest, 10)
    games = {
        "ann": score(board, "ann", contest, 40, 20),
        "bob": score(board, "bob", contest, 30, 30),
    }
    return contest, games | {"cy": score(board, "cy", contest, 0)}


@pytest.fixture
def london(tmp_path):
    board = Board(tmp_path / "london", 'timezone = "Europe/London"\n')
    yield board
    board.site.close()


def test_matchpoints_agree_with_comparing_every_pair():
    chance = Random(1)
    words = ["-", "0:0", "10:0", "10:-3", "10:2", "-5:0", "200:0"]
    for _ in range(50):
        results = [
            chance.choices(words, k=chance.randrange(4)) for _ in range(chance.randint(1, 9))
        ]
        seats = [
            (n, n + 1, None, None, "", "x", chance.random() < 0.8) for n in range(len(results))
        ]
        merits = [
            [field.merit(it) if it != "-" else None for it in [*own, *"---"][:3]] for own in results
        ]
        for each in ContestField(3, seats, results).entrants:
            others = [merits[n] for n, *_, ranked in seats if ranked and n != each.seat]
            assert each.points == sum(
                2 if theirs is None or own > theirs else own == theirs
                for other in others
                for own, theirs in zip(merits[each.seat], other, strict=True)
                if own
            )


def test_the_house_counts_but_takes_no_place_and_equal_totals_share_one(board, played):
    contest, _ = played
    assert table(board, contest) == {"ann": (18, None), "bob": (18, None), "cy": (0, None)}
    last_call = board.clock.now()
    close(board)
    assert table(board, contest) == {"ann": (18, 1), "bob": (18, 1), "cy": (0, 3)}
    seats = board.read(Contest.get, contest).public()["seats"]
    assert [(it["house"], it["points"], it["place"], len(it["games"])) for it in seats[:3]] == [
        (level, 8, None, 2) for level in ("novice", "steady", "sharp")
    ]
    assert (trophies(board, "ann"), trophies(board, "cy")) == (["1"], [])
    assert board.read(lambda tx: list(honours.news(tx, board.player("cy").id, last_call))) == [
        "ann and bob won Spring Open (TriPeaks). You came 3rd of 3, with 0.0%."
    ]


def test_no_result_is_published_until_the_house_has_played(board):
    """Without the house ann and bob are level. With it bob wins, by his one good score."""
    contest, last_call = contests.add(board), board.clock.now()
    score(board, "ann", contest, 20, 10), score(board, "bob", contest, 10, 40)
    close(board)

    def published():
        [sheet] = board.read(compose, None, "contest", contest=contest).sheets
        return (
            [place for _, place in table(board, contest).values()],
            trophies(board, "ann") + trophies(board, "bob"),
            board.read(lambda tx: tx.count(LogEntry.kind == "news")),
            sheet.highlights[0].label,
            *board.read(lambda tx: list(honours.news(tx, board.player("ann").id, last_call))),
            remarks.status(board.read(outlook.read, contest, None)),
        )

    while job := board.read(house.next_game, contest):
        told = f"Spring Open (TriPeaks) has closed. {honours.RESULT_FOLLOWS}"
        assert published() == ([None, None], [], 0, "Leading", told, honours.RESULT_FOLLOWS)
        board.write(house.store, job._replace(moves=moves_worth(30)))
    told = "bob won Spring Open (TriPeaks). You came 2nd of 2, with 12.5%."
    assert published() == ([2, 1], ["1"], 1, "Winner", told, "bob won.")


def test_the_house_takes_no_place_on_a_deal_either(board, played):
    rows = remarks.on_deal(board.read(outlook.read, played[0], board.player("ann").id), 0).rows
    assert [row.place for row in rows] == [1, 2, None, None, None, 3]


def test_a_lone_entrant_has_a_result_in_a_game_that_the_house_does_not_play():
    alone = ContestField(1, [(0, 1, None, None, "", "ann", True)], [["10:0"]], is_final=True)
    assert [alone.percentage(each) for each in alone.winners] == [100]


def test_the_house_plays_the_same_in_one_go_or_in_slices(board):
    contest = contests.add(board, 1)
    score(board, "ann", contest, 10)
    close(board)
    while job := board.read(house.next_game, contest):
        whole = house.play_on(job)
        while job.level == "novice" and not job.is_over:
            job = house.play_on(job, -1)
        assert job.level != "novice" or job == whole
        board.write(house.store, whole), board.write(house.store, whole)
    assert (table(board, contest), trophies(board, "ann")) == ({"ann": (0, 1)}, ["1"])
    assert board.read(lambda tx: tx.count(LogEntry.kind == "news")) == 1
    assert len(board.read(lambda tx: list(records.search(tx)))) == 4


def test_a_deal_in_progress_at_the_close_ends_with_its_points(board, played):
    contest, _ = played
    cy = board.call("cy")
    _, held = contests.sit(board, cy, contest)
    board.save(cy, held, moves_worth(50))
    board.clock.advance(days=7)
    assert board.read(Contest.get, contest).is_open  # Its last moves may be on their way.
    with pytest.raises(Refusal, match="has ended"):
        board.write(entering.enter, contest, board.call("dan"))
    board.clock.advance(seconds=3)
    before_it_is_stored = table(board, contest)
    assert before_it_is_stored == {"ann": (16, 1), "bob": (16, 1), "cy": (10, 3)}
    board.write(advancing.advance, contest)
    assert not board.save(cy, held, moves_worth(60))
    assert table(board, contest) == before_it_is_stored


def test_the_close_reads_no_entry_by_itself(board, played, monkeypatch):
    """It holds the lock on writing meanwhile, and there may be thousands."""
    dan = board.call("dan")
    entry, held = contests.sit(board, dan, played[0])
    board.save(dan, held, moves_worth(50), release=True)
    with monkeypatch.context() as patch:
        patch.delitem(FORMATS, "entry")
        close(board)
    assert table(board, played[0])["dan"] == (12, 3)
    assert (board.read(Match.get, entry).state, board.read(records.get, held.id).ending) == (
        "lapsed",
        "expired",
    )


def test_no_route_shows_the_cards_before_the_close(board, played):
    contest, games = played
    ann = board.player("ann").id
    for game in (games["ann"][0], 1):  # The first game is the house's.
        for route in ((records.for_replay, game), (deal_codes.share, game, ann, 9)):
            with pytest.raises(Refusal, match="sealed until the contest has closed"):
                board.write(*route)
        assert board.read(sealing.why_not_watch, board.read(records.get, game), ann)
    exported = json.loads(board.read(personal_data.export, ann))
    assert [each["cards"] for each in exported["games"]] == [None, None]
    assert "points" not in str(exported["matches"])
    board.write(making.end, contest)
    assert board.read(records.for_replay, games["ann"][0]).cards == " ".join(deals.WINNABLE)


def test_each_deal_is_played_once(board, played):
    with pytest.raises(Refusal, match="no more deals"):
        score(board, "ann", played[0], 10)
    with pytest.raises(Refusal, match="for players"):
        board.write(entering.enter, played[0], board.call(None))


def test_a_voided_game_counts_as_not_played_even_after_the_close(board, played):
    contest, games = played
    close(board)
    board.write(corrections.set_voided, games["bob"][1], True)
    assert table(board, contest) == {"ann": (20, 1), "bob": (8, 2), "cy": (0, 3)}
    assert trophies(board, "bob") == []
    board.write(advancing.set_voided, contest, True)
    assert trophies(board, "ann") == []
    board.write(advancing.set_voided, contest, False)
    assert [board.read(records.get, each).voided for each in games["bob"]] == [False, True]
    board.write(corrections.set_voided, games["bob"][1], False)
    assert trophies(board, "bob") == trophies(board, "ann") == ["1"]


def test_an_unranked_player_counts_for_nobody(board, played):
    contest, _ = played
    close(board)
    board.write(administration.edit, board.player("bob").id, ranked=False)
    assert table(board, contest) == {"ann": (16, 1), "bob": (18, None), "cy": (0, 2)}
    assert trophies(board, "bob") == []
    board.write(administration.remove, board.player("bob").id)
    assert table(board, contest) == {"ann": (16, 1), "cy": (0, 2)}


@pytest.mark.parametrize(("is_closed", "place"), [(False, None), (True, 1)])
def test_a_deleted_players_results_stay_without_their_name(board, played, is_closed, place):
    contest, _ = played
    if is_closed:
        close(board)
    board.write(administration.remove, board.player("bob").id)
    close(board)
    assert table(board, contest) == {"ann": (18, 1), None: (18, place), "cy": (0, 2 + is_closed)}


def test_of_linked_accounts_only_first_sights_of_a_deal_count(board):
    contest = contests.add(board, 4)
    score(board, "ann", contest, 10)
    score(board, "scout", contest, 10, 10, 10)
    score(board, "ann", contest, 50)
    scout = board.player("scout")
    board.write(lambda tx: tx.insert(DoorIdentity, board="x", external_id="1", account_id=scout.id))
    board.write(linking.link, scout, board.player("ann"))
    assert table(board, contest) == {"ann": (6, None)}
    assert not board.read(Contest.get, contest).voided
    with pytest.raises(Refusal, match="no more deals"):
        score(board, "ann", contest, 50)


def test_a_reset_and_a_restart_change_nothing(board, played):
    contest, _ = played
    board.score("ann", 10)
    cy = board.call("cy")
    board.save(cy, contests.sit(board, cy, contest)[1], moves_worth(30))
    before = table(board, contest)
    board.write(resets.reset, ["tripeaks"], all_time=True, force=True)
    board.kill_processes()
    assert table(board, contest) == before
    assert contests.sit(board, board.call("cy"), contest)[1].play.position.score == 30


def test_maintenance_puts_off_the_close(board, played):
    contest, _ = played
    board.write(maintenance.turn_on, None, None)
    board.clock.advance(days=2)
    board.write(maintenance.turn_off)
    board.clock.advance(days=6)
    board.write(housekeeping.tidy)
    score(board, "cy", contest, 50)
    board.clock.advance(days=1)
    assert table(board, contest)["cy"] == (10, 3)


@pytest.mark.slow
def test_two_processes_decide_it_once(board, played):
    script = """
        from pathlib import Path
        from carddoor.config.places import Places
        from carddoor.domain.site import Site
        from carddoor.features.matches import advancing
        from carddoor.hooks import BoardHook
        BoardHook.load()
        site = Site.open(Places(Path(sys.argv[1])), create=False)
        go()
        print(site.write(advancing.advance, 1).state)
    """
    assert [each.strip() for each in in_processes(script, *[[board.places.data_dir]] * 2)] == [
        "finished"
    ] * 2
    assert board.read(lambda tx: tx.count(LogEntry.kind == "news")) == 2  # one for each winner


def test_the_rated_games_take_turns_at_a_cup_of_one_local_week(london):
    london.clock.set("2026-03-23T00:00")
    first = london.write(making.cup)
    assert (first.deals, first.closes_at) == (5, datetime(2026, 3, 29, 23, tzinfo=UTC))
    london.clock.set("2026-03-29T22:59")
    assert london.write(making.cup) == first
    rated, games = {key for key, game in GAMES.items() if game.duels == "rated"}, set()
    london.clock.set("2026-03-29T23:00")
    for _ in rated:
        games.add((later := london.write(making.cup)).game)
        assert later.id != first.id
        london.clock.advance(weeks=1)
    assert games == rated


def test_a_code_says_why_it_leads_nowhere(board):
    contest = contests.add(board, opens_at=board.clock.now() + timedelta(hours=2))
    code = board.read(fixtures.get, contest).code
    assert board.read(Contest.get, contest).state == "waiting"
    with pytest.raises(Refusal, match=r"not yet open\. It opens on Tue 10 Mar at 14:00 UTC"):
        board.read(codes.find, code, None)
    close(board)
    with pytest.raises(Refusal, match="has ended"):
        board.read(codes.find, code, None)


def test_a_players_contests_are_limited_and_one_repeats_at_the_same_local_hour(london):
    london.clock.set("2026-03-20T19:00")
    ann, bob = london.call("ann"), london.player("bob")
    london.deck.stacked.append(deals.WINNABLE)
    weekly = london.write(making.add_own, ann, "Friday club", "tripeaks", 1, 7, True)
    with pytest.raises(Refusal, match="repeats already"):
        london.write(making.add_own, ann, "", "tripeaks", 1, 7, True)
    spare = [london.write(making.add_own, ann, "", "tripeaks", 1, 1, False) for _ in range(2)]
    with pytest.raises(Refusal, match="3 contests of your own"):
        london.write(making.add_own, ann, "", "tripeaks", 1, 1, False)
    assert not london.write(making.stop, spare[0].id, ann.player.id)
    assert london.read(fixtures.unended, bob.id) == []
    score(london, "bob", weekly.id, 10)
    house_scores(london, weekly.id, 0)

    london.clock.advance(days=8)
    found = london.read(codes.find, weekly.code, None)
    second = london.write(entering.by_code, found.id, None)
    assert (second.code, second.closes_at) == (weekly.code, datetime(2026, 4, 3, 18, tzinfo=UTC))
    # Another process may store the close between a code's being found and its being used.
    assert london.write(entering.by_code, found.id, None) == second
    assert london.read(fixtures.unended, bob.id) == [second]
    assert (table(london, weekly.id), trophies(london, "bob")) == ({"bob": (6, 1)}, [])
    for _ in range(4):
        assert london.read(making.made_by, ann.player.id)
        close(london)
    assert london.read(making.made_by, ann.player.id) == []


def test_a_players_title_is_held_to_the_rules_of_talk(board):
    ann = board.call("ann")
    board.write(blocking.add, as_sysop(), "rhubarb")
    for title, why in (
        ("Rhubarb cup", "does not allow"),
        ("x" * 61, "too long"),
        ("\x1b[2J", "one line"),
    ):
        with pytest.raises(Refusal, match=why):
            board.write(making.add_own, ann, title, "tripeaks", 1, 1, False)


def test_a_players_titles_go_with_their_lines(board):
    ann = board.call("ann")
    board.write(making.add_own, ann, "Old friends", "tripeaks", 1, 7, False)
    board.clock.advance(hours=2)
    board.write(making.add_own, ann, "Free coins", "tripeaks", 1, 7, False)
    for span, first in ((timedelta(hours=1), "Old friends"), (None, "TriPeaks among friends")):
        board.write(removal.remove_all, as_sysop(), ann.player.id, span)
        own = sorted(board.read(making.made_by, ann.player.id))
        assert [each.title for each in own] == [first, "TriPeaks among friends"]


def test_the_deals_in_hand_are_enough_for_a_cup():
    assert min(filter(None, (it.deals_ready for it in GAMES.values()))) >= fixtures.USUAL_DEALS


def test_a_newcomer_who_cannot_talk_cannot_write_a_title(make_board):
    board = make_board("[wall]\nnewcomer_minutes = 10")
    ann = board.call("ann")
    with pytest.raises(Refusal, match="New accounts cannot write"):
        board.write(making.add_own, ann, "Free coins", "tripeaks", 1, 1, False)
    assert board.write(making.add_own, ann, "", "tripeaks", 1, 1, False).id


def test_member_boards_have_their_own_contests_and_a_result_from_their_best_three(board):
    homes = {"HUB": ("ann", "bob", "cy", "dan"), "FAR": ("eve",)}
    for tag, handles in homes.items():
        board.write(boards.add, f"The {tag}", tag)
        member = board.read(boards.require, tag).id
        for handle in handles:
            who = {"external_id": handle, "account_id": board.player(handle).id}
            board.write(
                lambda tx, who=who, member=member: tx.insert(
                    DoorIdentity, board=str(member), member_id=member, **who
                )
            )
    contest, closed = contests.add(board, 1), contests.add(board, 1, board="HUB")
    for points, handle in enumerate(("ann", "bob", "cy", "dan", "eve")):
        score(board, handle, contest, 10 * points)
    assert board.read(Contest.get, contest).public()["teams"] == [
        {"board": "HUB", "points": 30, "place": 1, "users": ["dan", "cy", "bob"]},
        {"board": "FAR", "points": 14, "place": 2, "users": ["eve"]},
    ]
    [sheet] = board.read(compose, None, "contest", contest=contest, board="HUB", rows=2).sheets
    assert [line.cells for line in sheet.lines] == [
        ("1", "dan", "12", "85.7", "1"),
        ("2", "cy", "10", "71.4", "1"),
    ]
    score(board, "ann", closed, 10)
    with pytest.raises(Refusal, match="for the callers of The HUB"):
        score(board, "eve", closed, 10)


def test_only_the_sysop_has_the_bulletin_of_an_unlisted_contest(board):
    contest = contests.add(board, is_public=False)
    assert (
        board.read(compose, None, "contest", contest=contest, shows_unlisted=True).title
        == "Spring Open"
    )
    assert board.read(compose, "tripeaks", "contest").title != "Spring Open"
    with pytest.raises(Refusal, match="no contest"):
        board.read(compose, None, "contest", contest=contest)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2026-07-01", "2026-07-01T23:00"),
        (" 2026-7-1  9:30 ", "2026-07-01T08:30"),
        ("2026-07-01t09:30:15z", "2026-07-01T09:30:15"),
        ("2026-10-25 01:30+01:00", "2026-10-25T00:30"),
        ("3 days", "2026-03-13T12:00"),
        ("2026-10-25 01:30", "comes twice"),
        ("2026-03-29 01:30", "does not exist"),
        ("03/04/2027", "ambiguous"),
        ("2026-02-30", "not a date"),
        ("2026-03-09", "in the past"),
        ("2028-01-01", "366 days at most"),
    ],
)
def test_a_close_is_read_in_the_boards_time_zone(london, typed, meant):
    def add(tx):
        return making.add(tx, "Open", "tripeaks", closes_at=times.closing(tx, typed, tx.now))

    if meant.startswith("2026"):
        assert london.write(add).closes_at == datetime.fromisoformat(f"{meant}Z")
    else:
        with pytest.raises(Refusal, match=meant):
            london.write(add)
