"""Killing a server at the worst moments, as tests/transports/ssh/test_faults.py does twice."""

import pytest

from tests.support import players

pytestmark = pytest.mark.soak

KILLS = 15


async def test_kill_9_again_and_again(make_board):
    oldest_lost, crowd = await players.kill_under_load(make_board, players=8, times=KILLS)
    results = sum(len(player.results) for player in crowd)
    print(f"\n{KILLS} kills: {results} results kept; oldest lost move {oldest_lost * 1000:.0f} ms")
    assert results
    assert oldest_lost <= 0.25
