"""The games give the results that the first release gave."""

from random import Random

import pytest

from carddoor.games import cards, catalog, rules
from carddoor.games.backhouse import rules as backhouse
from carddoor.games.backhouse.spec import BACKHOUSE
from carddoor.games.tripeaks import rules as tripeaks
from carddoor.games.tripeaks import solver
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.released.programs import recorded

WINNABLE = cards.parse_deal(
    "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS"
    " 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"
)


def test_the_catalog():
    assert [(game.key, game.title, game.unit) for game in catalog.GAMES.values()][:2] == [
        ("tripeaks", "TriPeaks", "game"),
        ("backhouse", "Back-house", "hand"),
    ]
    assert TRIPEAKS.winnable(TRIPEAKS.start(WINNABLE))
    assert BACKHOUSE.winnable is None


def test_cards():
    assert (cards.rank("TD"), cards.suit("TD"), cards.name("TD")) == ("T", "D", "Ten of diamonds")
    assert cards.shuffled(Random(1)) == tuple(Random(1).sample(cards.PACK, 52))
    assert cards.parse_deal(",".join(WINNABLE).replace("T", "10").lower()) == WINNABLE
    with pytest.raises(cards.Refusal):
        cards.parse_deal("AS AS")


def test_the_games_that_the_release_stored_replay_to_their_scores():
    stored = recorded("board-0001.json")["game list"]
    assert {game["ending"] for game in stored} >= {"won", "stuck", "resigned"}
    for game in stored:
        play = catalog.GAMES[game["game"]].play(tuple(game["cards"]), game["moves"])
        ending = game["ending"] if game["ending"] in ("won", "stuck") else None
        assert (play.position.score, play.ending) == (game["score"], ending)


def test_tripeaks():
    start = tripeaks.TriPeaks.start(WINNABLE)
    assert start == tripeaks.TriPeaks(WINNABLE, tripeaks.FULL_PEAKS, "AD", 29)
    assert (start.legal_moves(), start.playable) == (["18", "27", "d"], [18, 27])
    assert (start.free, start.free_from_left("9")) == (tuple(range(18, 28)), [19, 23])
    later = start.after("27").after("26").after("d")
    assert (later.top, later.score, later.cards_left, later.stock_left) == ("8H", 20, 26, 22)
    assert (later.holds(27), later.peaks_cleared, later.free_games) == (False, 0, 0)
    assert (tripeaks.points(0), tripeaks.peaks_cleared(1), tripeaks.free_places(1)) == (
        2000,
        2,
        (0,),
    )
    with pytest.raises(rules.IllegalMove):
        start.after("0")
    assert issubclass(rules.IllegalMove, rules.Refusal)


def test_backhouse():
    first = ("7H", "KC", "3S", "9H", "4D", "7C")
    start = backhouse.Backhouse.start((*first, *(card for card in cards.PACK if card not in first)))
    assert (start.rows, start.legal_moves(), start.row_for("2")) == ((first[:4],), ["2", "d"], 0)
    later = start.after(backhouse.hint(start))
    assert later.rows == (("7H", "9H", "4D", "7C"),)
    assert (later.played, later.in_hand, later.score, later.next_bonus_at) == (2, 4, 200, 12)
    assert (later.is_split, later.drawn_to, later.ending) == (False, None, None)
    assert BACKHOUSE.hint(later) == "4"
    assert backhouse.allows(later.rows[0], "4")
    assert backhouse.next_bonus_at(52) is None


def test_the_solver_and_the_hint():
    winnable, best_score, moves = solver.solve(tripeaks.TriPeaks.start(WINNABLE))
    won = TRIPEAKS.play(WINNABLE, moves)
    assert (winnable, best_score, won.ending) == (True, 2000, rules.Ending.WON)
    assert (won.game, won.deal, won.moves) == (TRIPEAKS, WINNABLE, moves)
    position = won.rewound(20).position
    assert solver.is_winnable(position.after(solver.hint(position)))

    wasted = TRIPEAKS.play(WINNABLE, moves[:25])
    wasted = TRIPEAKS.play(WINNABLE, [*wasted.moves, *["d"] * wasted.position.stock_left])
    assert solver.solve(wasted.position).winnable is False
