"""Other ways to run a full board, each set beside plain play on one worker and SQLite."""

from dataclasses import replace
from statistics import median

from tests.bench import runs
from tests.bench.bots import DuelBot
from tests.bench.plan import FULL
from tests.bench.report import Row, percentile, spread, stolen, waits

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
    return played, median(slower), words


async def workers(plan, scratch):
    """On one core, so this shows what a second worker costs and not what it gains."""
    _, _, words = await _beside_plain(plan, scratch, workers=2)
    return [Row(f"Two workers, {plan.players:,} players", words)]


async def postgres(plan, scratch):
    from tests.support.postgres import running  # its driver is an extra

    with running(options="") as cluster:
        played, _, words = await _beside_plain(plan, scratch, cluster=cluster)
    theirs = [each.load.database_cpu / len(each.load.waits) * 1e6 for each in played]
    return [
        Row(f"On PostgreSQL, {plan.players:,} players", words),
        Row("PostgreSQL's own CPU a key", spread(theirs, 0, " µs")),
    ]


async def duels(plan, scratch):
    brief = replace(plan, seconds=min(plan.seconds, DUEL_SECONDS))
    _, slower, words = await _beside_plain(plan, scratch, brief, kind=DuelBot, talk=True)
    return [
        Row(
            f"{plan.players // 2:,} live duels, and a line on the wall each second",
            words,
            "p99 within twice that of plain play",
            slower <= 2,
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
            f"median {median(delays):.1f} s, p99 {percentile(delays, 99):.1f};"
            f" {unreached} of {len(delays) + unreached:,} never did",
        ),
    ]
