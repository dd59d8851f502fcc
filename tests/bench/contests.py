"""The standings of a large contest, read afresh from the database each time."""

from random import Random
from time import perf_counter

from sqlalchemy import insert, select

from carddoor.features.matches.contests import field, fixtures, making
from carddoor.runtime import collector
from carddoor.store.schema import Account, StoredSeat
from tests.bench.plan import FULL
from tests.bench.report import Row
from tests.support.board import Board

ROUNDS = 9


def fill(tx, entrants):
    """A contest of five deals that everybody has finished, with scores that often tie."""
    contest, chance = making.add(tx, "The Open", "tripeaks").id, Random(entrants)
    names = [f"player{number}" for number in range(entrants)]
    for name in names:
        tx.insert(Account, handle=name, handle_key=name, created_at=tx.now)
    seats = [
        {"match_id": contest, "number": number, "account_id": account_id, "is_away": False}
        | {
            "results": " ".join(
                f"{10 * chance.randrange(200)}:{chance.randrange(3)}" for _ in range(5)
            )
        }
        for number, account_id in enumerate(tx.values(select(Account.id)), 3)
    ]
    tx.run_many(insert(StoredSeat), seats)
    return contest


def _milliseconds(board, contest, entrants):
    start = perf_counter()
    standings = board.read(lambda tx: field.read(tx, fixtures.get(tx, contest)))
    took = perf_counter() - start
    assert standings.placed == entrants
    return 1000 * took


async def standings(plan, scratch):
    is_full = plan.games >= FULL.games
    sizes = (2_000, 20_000) if is_full else (20, 200)
    boards = {size: Board(scratch / f"field{size}") for size in sizes}
    ids = {size: board.write(fill, size) for size, board in boards.items()}
    collector.take_charge()  # as a server does
    # Turn about, keeping each one's best round: a slow spell must not pass for growth.
    rounds = [
        [_milliseconds(boards[size], ids[size], size) for size in sizes] for _ in range(ROUNDS)
    ]
    for board in boards.values():
        board.site.close()
    small, large = map(min, zip(*rounds, strict=True))
    return [
        Row(
            f"The standings of a contest of {sizes[0]:,} entrants",
            f"{small:.1f} ms",
            "under 50 ms",
            small < 50,
            is_full,
        ),
        Row(
            f"The same with {sizes[1]:,}",
            f"{large / small:.1f}x ({large:.0f} ms)",
            "at most 12x",
            large <= 12 * small,
            is_full,
        ),
    ]
