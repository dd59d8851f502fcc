"""Every public name under `carddoor.games`, with its parameters or its value, and some results."""

import json
from inspect import Parameter, signature
from pkgutil import resolve_name
from random import Random

import pytest

from carddoor.games import backhouse, cards, catalog, review, rules, solver, tripeaks
from tests.released.programs import recorded

WINNABLE = cards.parse_deal(
    "JH TH 4H TS AH QS 7D 2D 9H QD 4C 4D 6D JD 4S 3S AC 9D 2C 9S 8S 6C JC 9C QH JS"
    " 3H 2S AD 8H 5D TC 7S KS KH QC 7C 5C 6H 3D 5H 6S 8D TD 8C 5S 7H AS 3C KC KD 2H"
)


def named(path):
    return resolve_name(f"carddoor.games.{path}")


def check_parameters(function, released):
    """The released ones lead, by place and by name, with their defaults. New ones are optional."""
    today = list(signature(function).parameters.values())
    assert len(today) >= len(released)
    for parameter, old in zip(today, released, strict=False):
        name, _, default = old.partition("=")
        assert (parameter.name, parameter.kind) == (name, Parameter.POSITIONAL_OR_KEYWORD)
        assert not default or repr(parameter.default) == default
    for new in today[len(released) :]:
        assert new.default is not new.empty or new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)


@pytest.mark.parametrize(
    "module", ["backhouse", "cards", "catalog", "review", "rules", "solver", "tripeaks"]
)
def test_every_name_is_there_as_it_was(module):
    names = {
        path: was for path, was in recorded("games.json").items() if path.startswith(f"{module}.")
    }
    assert names
    for path, was in names.items():
        print(path)  # shown on a failure
        thing = named(path)
        if "takes" in was:
            check_parameters(thing, was["takes"])
        if "unpacks" in was:
            assert issubclass(thing, tuple)
            assert len(thing._fields) == was["unpacks"]
        if "value" in was:
            assert json.loads(json.dumps(thing, default=list)) == was["value"]
        if "is" in was:
            assert thing == named(was["is"])


def test_the_catalog():
    assert list(catalog.GAMES)[:2] == ["tripeaks", "backhouse"]
    assert catalog.GAMES["tripeaks"] is catalog.TRIPEAKS
    assert catalog.GAMES["backhouse"] is catalog.BACKHOUSE
    assert [(game.key, game.title, game.unit) for game in catalog.GAMES.values()][:2] == [
        ("tripeaks", "TriPeaks", "game"),
        ("backhouse", "Back-house", "hand"),
    ]
    assert all(isinstance(game, rules.Game) for game in catalog.GAMES.values())
    assert catalog.TRIPEAKS.winnable(catalog.TRIPEAKS.start(WINNABLE))
    assert catalog.BACKHOUSE.winnable is None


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
    assert catalog.BACKHOUSE.hint(later) == "4"
    assert backhouse.allows(later.rows[0], "4")
    assert backhouse.next_bonus_at(52) is None


def test_the_solver_the_hint_and_the_review():
    winnable, best_score, moves = solver.solve(tripeaks.TriPeaks.start(WINNABLE))
    won = catalog.TRIPEAKS.play(WINNABLE, moves)
    assert (winnable, best_score, won.ending) == (True, 2000, rules.Ending.WON)
    assert (won.game, won.deal, won.moves) == (catalog.TRIPEAKS, WINNABLE, moves)
    position = won.rewound(20).position
    assert solver.is_winnable(position.after(solver.hint(position)))
    assert review.review(WINNABLE, moves) == (2000, True, None)

    wasted = catalog.TRIPEAKS.play(WINNABLE, moves[:25])
    wasted = catalog.TRIPEAKS.play(WINNABLE, [*wasted.moves, *["d"] * wasted.position.stock_left])
    assert solver.solve(wasted.position).winnable is False
    slip = review.review(WINNABLE, wasted.moves).slip
    before = wasted.rewound(slip.index).position
    assert solver.is_winnable(before.after(slip.better))
    assert not solver.is_winnable(before.after("d"))


def test_a_game_of_ones_own():
    game = rules.Game("mine", "Mine", "game", tripeaks.TriPeaks.start, solver.hint)
    play = game.play(WINNABLE).after("27")
    assert play == rules.Play(game, WINNABLE, ("27",), play.position, None)
    assert rules.Game[tripeaks.TriPeaks] != rules.Play[tripeaks.TriPeaks]  # both take a type
