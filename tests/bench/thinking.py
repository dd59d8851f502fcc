"""How well the solvers and the house play, and how fairly a review judges. Times are CPU time."""

from collections import Counter
from itertools import count, islice, pairwise
from random import Random
from statistics import median
from time import process_time

from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES
from carddoor.games.freecell.spec import FREECELL
from carddoor.games.klondike.spec import KLONDIKE
from carddoor.games.rules import Ending
from carddoor.games.tripeaks.spec import TRIPEAKS
from tests.bench.plan import FULL
from tests.bench.report import Row

REVIEWED = 47
MARGIN = 0.039
FEWEST_DEALS = 300  # so that a lucky start cannot end the count

_VERDICTS = {True: "won", False: "proved lost", None: "given up"}


def games_of(game, level):
    """The same seeded deals for every level, as far as each gets."""
    for seed in count():
        play, randomness = game.play(shuffled(Random(seed))), Random(seed)
        while not play.ending:
            move = game.automatic_move and game.automatic_move(play.position)
            if not (move := move or game.house[level](play.position, game.chosen, randomness)):
                break
            play = play.after(move)
        yield play


def _margin(wins, played):
    """How far the 95% Wilson interval reaches from the share won. It holds near 0 and 100% too."""
    won, spread = wins / played, 1.96**2 / played
    middle = (won + spread / 2) / (1 + spread)
    return abs(middle - won) + (spread * won * (1 - won) + spread**2 / 4) ** 0.5 / (1 + spread)


def _strength(game, level, seconds):
    """The share won, its 95% margin, and both in words."""
    start, wins, points = process_time(), 0, 0
    for played, play in enumerate(games_of(game, level), 1):
        wins, points = wins + (play.ending is Ending.WON), points + play.position.score
        won, margin = wins / played, _margin(wins, played)
        known = played >= FEWEST_DEALS and margin < min(MARGIN, won / 5)
        if known or process_time() - start > seconds:
            break
    return (
        won,
        margin,
        f"{level} {won:.1%} ±{margin * 100:.1f} of {played:,} ({points / played:,.0f})",
    )


async def house(plan, scratch):
    rows = []
    for game in GAMES.values():
        if levels := [_strength(game, level, plan.house_seconds) for level in game.house]:
            rows.append(
                Row(
                    f"Deals of {game.title} that the house wins (and its mean score)",
                    ", ".join(words for *_, words in levels),
                    "95% margins under 4 points, and the intervals apart, in order",
                    all(margin < MARGIN for _, margin, _ in levels)
                    and all(low[0] + low[1] < high[0] - high[1] for low, high in pairwise(levels)),
                    plan.house_seconds >= FULL.house_seconds,
                )
            )
    return rows


def _solved(game, deals):
    """Each verdict and its time. A line that is claimed to win must do so."""
    for deal in deals:
        start = process_time()
        winnable, _, moves = game.solve(game.start(deal))
        took = process_time() - start
        assert (game.play(deal, moves).ending is Ending.WON) == bool(winnable)
        yield winnable, took


async def freecell(plan, scratch):
    numbers = range(1, min(plan.deals, 1000) + 1)
    results = list(_solved(FREECELL, map(FREECELL.numbered_deal, numbers)))
    won, times = sum(bool(won) and took < 10 for won, took in results), [t for _, t in results]
    [(impossible, took)] = _solved(FREECELL, [FREECELL.numbered_deal(11982)])
    return [
        Row(
            f"Solving FreeCell, deals 1 to {len(numbers):,}",
            f"{won:,} won; median {median(times):.3f} s, worst {max(times):.1f}",
            "990 won within 10 s each, median under 1 s",
            won >= 990 and median(times) < 1,
            len(numbers) == 1000,
        ),
        Row(
            "FreeCell deal 11982",
            f"{_VERDICTS[impossible]} in {took:.1f} s",
            "never called winnable",
            not impossible,
        ),
    ]


async def klondike(plan, scratch):
    rows, deals = [], [shuffled(Random(seed)) for seed in range(min(plan.deals, 100))]
    for draw in (1, 3):
        game = KLONDIKE.under(1, {"draw": draw})
        verdicts, times = zip(*_solved(game, deals), strict=True)
        waits, start = [], process_time()
        for deal in deals:
            if game.winnable(game.start(deal)):
                waits.append(process_time() - start)
                start = process_time()
        counts = ", ".join(f"{n} {_VERDICTS[each]}" for each, n in Counter(verdicts).most_common())
        rows.append(
            Row(
                f"Solving Klondike, drawing {draw}, {len(deals)} seeded deals",
                f"{counts}; median {median(times):.3f} s, worst {max(times):.1f}. Finding a"
                f" winnable one: median {median(waits or [0]):.3f} s, worst {max([0, *waits]):.1f}",
            )
        )
    return rows


async def reviews(plan, scratch):
    """The sharp house plays as well as sight allows, so whatever it is blamed for is hindsight."""
    rows = []
    for level in TRIPEAKS.house:
        hindsight, blamed, times = 0, 0, []
        for play in islice(games_of(TRIPEAKS, level), min(plan.deals, REVIEWED)):
            hindsight += (
                TRIPEAKS.winnable(play.rewound(0).position) and play.ending is not Ending.WON
            )
            start = process_time()
            blamed += TRIPEAKS.review(play.deal, play.moves, TRIPEAKS.chosen).at is not None
            times += [] if play.ending is Ending.WON else [process_time() - start]
        rows.append(
            Row(
                f"Of {min(plan.deals, REVIEWED)} TriPeaks games by the {level} house, those in"
                " which the review finds a mistake",
                f"{blamed}, against {hindsight} for the solver; {len(times)} were lost, and"
                f" took a median {median(times or [0]):.2f} s to review",
            )
        )
    return rows
