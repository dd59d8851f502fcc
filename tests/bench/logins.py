"""How fast registered players can come in by key, see the first screen, and hang up."""

from time import perf_counter

from tests.bench.callers import ANYTHING, AT_ONCE, GCM, WHOLE_SCREEN, Caller, in_turn
from tests.bench.report import Row
from tests.bench.servers import baseline, card_door, make_players


async def _rush(server, players, first_screen):
    """Logins a second: by the clock, and by the server's CPU time."""

    async def call(player):
        caller = Caller(*player, first_screen)
        await caller.connect(server.port, GCM)
        await caller.hang_up()

    await in_turn(call, list(players.items())[:AT_ONCE])  # to warm up
    cpu, start = server.cpu_seconds(), perf_counter()
    await in_turn(call, players.items())
    return len(players) / (perf_counter() - start), len(players) / (server.cpu_seconds() - cpu)


async def logins(plan, scratch):
    players = make_players(plan.logins)
    async with baseline(plan, "floor") as server:
        floor, floor_by_cpu = await _rush(server, players, ANYTHING)
    async with card_door(plan, scratch, players) as server:
        ours, ours_by_cpu = await _rush(server, players, WHOLE_SCREEN)
    # The client works as hard as the floor does and may hold it back, so both ratios must pass.
    ratios = ours / floor, ours_by_cpu / floor_by_cpu
    return [
        Row(
            "Key logins a second, to the first screen",
            f"{ours:.0f}, {ratios[0]:.2f} of the floor's {floor:.0f};"
            f" by server CPU {ours_by_cpu:.0f}, {ratios[1]:.2f} of {floor_by_cpu:.0f}",
            "at least a quarter of the floor's",
            min(ratios) >= 0.25,
        )
    ]
