"""How well the house plays, and how fairly a review judges. Times are CPU time."""

from itertools import count, islice, pairwise
from random import Random
from statistics import fmean, median
from time import process_time

from carddoor.games.cards import shuffled
from carddoor.games.catalog import GAMES, TRIPEAKS
from carddoor.games.review import review
from carddoor.games.rules import Ending
from tests.bench.plan import FULL
from tests.bench.report import Row

MOST_DEALS = 20_000
REVIEWED = 47


def games_of(game, level):
    """The same seeded deals for every level, as far as each gets."""
    for seed in count():
        play, randomness = game.play(shuffled(Random(seed))), Random(seed)
        while not play.ending and (
            move := game.house[level](play.position, game.chosen, randomness)
        ):
            play = play.after(move)
        yield play


def _strength(game, level, seconds):
    """The share won, its 95% margin, and both in words."""
    start, results = process_time(), []
    for play in islice(games_of(game, level), MOST_DEALS):
        results.append((play.ending is Ending.WON, play.position.score))
        if process_time() - start > seconds:
            break
    won, score = map(fmean, zip(*results, strict=True))
    margin = 1.96 * (won * (1 - won) / len(results)) ** 0.5
    return won, margin, f"{level} {won:.1%} ±{margin * 100:.1f} of {len(results):,} ({score:,.0f})"


async def house(plan, scratch):
    rows = []
    for game in GAMES.values():
        if levels := [_strength(game, level, plan.seconds) for level in game.house]:
            rows.append(
                Row(
                    f"Deals of {game.title} that the house wins (and its mean score)",
                    ", ".join(words for *_, words in levels),
                    "95% intervals apart, in order",
                    all(low[0] + low[1] < high[0] - high[1] for low, high in pairwise(levels)),
                    plan.seconds >= FULL.seconds,
                )
            )
    return rows


async def reviews(plan, scratch):
    """The sharp house plays as well as sight allows, so whatever it is blamed for is hindsight."""
    rows = []
    for level in TRIPEAKS.house:
        hindsight, blamed, times = 0, 0, []
        for play in islice(games_of(TRIPEAKS, level), min(plan.deals, REVIEWED)):
            hindsight += review(play.deal, play.moves).slip is not None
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
