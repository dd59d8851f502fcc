"""Other ways to run a full board, each set beside plain play on one worker and SQLite."""

from dataclasses import replace
from functools import partial
from statistics import mean, median

from tests.bench import runs
from tests.bench.bots import DuelBot
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile, spread, stolen, waits
from tests.bench.servers import card_door, make_players
from tests.bench.turns import by_turns

DUEL_SECONDS = 20  # with the warm-up, too few for any bot to finish its three deals


async def _beside_plain(plan, scratch, as_run=None, **how):
    plain = [played.load for _, played in await runs.plain(plan, scratch)]
    played = [await runs.of_card_door(as_run or plan, scratch, **how) for _ in plain]
    loads = [each.load for each in played]
    pairs = list(zip(loads, plain, strict=True))
    costs = [load.cpu_a_key / usual.cpu_a_key for load, usual in pairs]
    slower = [load.wait(99) / usual.wait(99) for load, usual in pairs]
    words = (
        f"{spread([each.cpu_a_key for each in loads], 0, ' µs')} a key,"
        f" {spread(costs, 2, 'x')} plain play's; {waits(loads)};"
        f" that p99 is {spread(slower, 1, 'x')} plain play's; {stolen(loads)}"
    )
    return played, median(costs), words


async def workers(plan, scratch):
    """On one core, so this shows what a second worker costs and not what it gains."""
    _, _, words = await _beside_plain(plan, scratch, workers=2)
    return [Row(f"Two workers, {plan.players:,} players", words)]


async def postgres(plan, scratch):
    from tests.support.postgres import running  # its driver is an extra

    async def measure(side):
        loads = await side.steadily(plan.seconds / 2)
        own = sum(load.database_cpu for load in loads) / sum(len(load.waits) for load in loads)
        return mean(load.cpu_a_key for load in loads), own * 1e6

    players = make_players(plan.players)
    with running(options="") as cluster:
        starts = [partial(card_door, plan, scratch, cluster=each) for each in (None, cluster)]
        pairs = [await by_turns(players, starts, measure) for _ in range(plan.runs)]
    ratios = [cost / usual for (usual, _), (cost, _) in pairs]
    return [
        Row(
            f"CPU a key on PostgreSQL, at {plan.players:,} keys a second",
            f"{spread(ratios, 2, 'x')} SQLite's",
            "at most 1.2x",
            median(ratios) <= 1.2,
            plan.players >= FULL.players,
        ),
        Row("PostgreSQL's own CPU a key", spread([own for _, (_, own) in pairs], 0, " µs")),
    ]


async def duels(plan, scratch):
    brief = replace(plan, seconds=min(plan.seconds, DUEL_SECONDS))
    _, cost, words = await _beside_plain(plan, scratch, brief, kind=DuelBot, talk=True)
    return [
        Row(
            f"{plan.players // 2:,} live duels, and a line on the wall each second",
            words,
            "CPU a key at most 1.15x",
            cost <= 1.15,
            plan.players >= FULL.players,
        )
    ]


async def wall(plan, scratch):
    """A table shows the latest line, so a line has reached it once it shows that or a later one."""
    brief = replace(plan, seconds=min(plan.seconds, DUEL_SECONDS))  # one letter to a line
    played, _, words = await _beside_plain(plan, scratch, brief, talk=True)
    delays, unreached = [], 0
    for each in played:
        for number, said_at in enumerate(each.said_at[: len(each.said_at) // 2]):
            for bot in each.bots:
                seen = [at for line, at in bot.lines_seen.items() if line >= number]
                delays += [min(seen) - said_at] if seen else []
                unreached += not seen
    return [
        Row(f"A line on the wall each second, {plan.players:,} players", words),
        Row(
            "From saying a line until a table shows it or a later one",
            f"median {median(delays):.2f} s, p99 {percentile(delays, 99):.1f};"
            f" {unreached} of {len(delays) + unreached:,} never did",
            "median at most 0.5 s",
            median(delays) <= 0.5,
            plan.players >= FULL.players,
        ),
    ]
