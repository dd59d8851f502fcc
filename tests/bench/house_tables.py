"""How well the house plays the shared games, on seeded deals with the seats rotated."""

from collections import defaultdict
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from carddoor.games.cards import shuffled
from carddoor.games.cribbage import counting
from carddoor.games.cribbage.spec import CRIBBAGE
from carddoor.games.hearts.spec import HEARTS
from carddoor.sdk import cards_of
from tests.bench.plan import FULL
from tests.bench.report import Row


def hand_of(game, deal, sheet, players, random, times):
    """Plays one hand, and notes the CPU time of each move that was a choice, by its player."""
    position = game.start(deal, sheet, game.defaults)
    while position.to_act:
        seat = position.to_act[0]
        if not (move := game.play_out and game.play_out(position)):
            start, move = process_time(), players[seat](position.seen_by(seat), seat, random)
            if len(position.legal_moves(seat)) > 1:
                times[players[seat]].append(process_time() - start)
        position = position.after(seat, move)
    return position


def _mean(values):
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5


def _ordered(measure, results, show, plan):
    words = ", ".join(f"{level} {show(*result)}" for level, result in results.items())
    is_apart = all(low[0] + low[1] < high[0] - high[1] for low, high in pairwise(results.values()))
    return Row(measure, words, "95% intervals apart, in order", is_apart, _is_full(plan))


def _is_full(plan):
    return plan.hands >= FULL.hands


def _pace(game, times, plan):
    taken = [1000 * each for each in times[game.house["sharp"]]]
    figure = f"median {median(taken):.1f} ms, worst {max(taken):.0f}"
    measure = f"CPU for a choice by the sharp house at {game.title}"
    return Row(measure, figure, "median under 100 ms", median(taken) < 100, _is_full(plan))


async def hearts(plan, scratch):
    results, times = {}, defaultdict(list)
    for level, player in HEARTS.house.items():
        leads, moons = [], 0
        for seed in range(plan.hands):
            seat, sheet = seed % 4, ((0,) * 4,) * (seed // 4 % 4)  # every seat with every pass
            players = [player if each == seat else HEARTS.house["steady"] for each in range(4)]
            end = hand_of(HEARTS, shuffled(Random(seed)), sheet, players, Random(-seed), times)
            leads.append((sum(end.points) - end.points[seat]) / 3 - end.points[seat])
            moons += end.shooter == seat
        results[level] = _mean(leads)
    lead, margin = results["sharp"]
    beside = f"points a hand fewer than three steady players, over {plan.hands:,} hands"
    return [
        Row(
            f"The sharp house at Hearts: {beside}",
            f"{lead:.2f} ±{margin:.2f}; it shot the moon {moons} times",
            "at least 2, and some moons",
            lead >= 2 and moons > 0,
            _is_full(plan),
        ),
        _ordered(f"Each level at Hearts: {beside}", results, "{:+.2f} ±{:.2f}".format, plan),
        _pace(HEARTS, times, plan),
    ]


def greedy(position, seat, random):
    """Keeps its best four cards, and pegs the most at once."""

    def worth(move):
        if position.is_cut:
            return sum(found.points for found in counting.in_play((*position.pile, move)))
        kept = tuple(card for card in position.hands[seat] if card not in cards_of(move))
        is_flush = len({card[1] for card in kept}) == 1
        return sum(found.points for found in counting.of_ranks(kept)) + 4 * is_flush

    moves = position.legal_moves(seat)
    return max(random.sample(moves, len(moves)), key=worth)


def _wins(player, times, seed):
    """Each series of deals is played twice, once from either seat."""
    seat, deals, random, sheet = seed % 2, Random(seed // 2), Random(-seed), ()
    players = [player if each == seat else greedy for each in range(2)]
    while not (end := hand_of(CRIBBAGE, shuffled(deals), sheet, players, random, times)).places:
        sheet += (end.points,)
    return end.places[seat] == 1


async def cribbage(plan, scratch):
    times, show = defaultdict(list), lambda won, margin: f"{won:.1%} ±{100 * margin:.1f}"
    results = {
        level: _mean(list(map(partial(_wins, player, times), range(plan.hands))))
        for level, player in CRIBBAGE.house.items()
    }
    against = f"games won of {plan.hands:,}, against keeping the best four and pegging the most"
    return [
        Row(
            f"The sharp house at Cribbage: {against}",
            show(*results["sharp"]),
            "at least 58%",
            results["sharp"][0] >= 0.58,
            _is_full(plan),
        ),
        _ordered(f"Each level at Cribbage: {against}", results, show, plan),
        _pace(CRIBBAGE, times, plan),
    ]
