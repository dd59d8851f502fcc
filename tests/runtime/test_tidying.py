"""Housekeeping that has more to do goes on at once, since ratings are slow to read meanwhile."""

from carddoor.domain.admin import housekeeping
from tests.support.terminals import eventually


async def test_a_backlog_is_worked_through_without_waiting_for_a_check_in(server, monkeypatch):
    backlog = [False, True, True]
    monkeypatch.setattr(housekeeping, "tidy", lambda tx: bool(backlog) and backlog.pop())
    server.board.clock.advance(minutes=1)
    await eventually(lambda: not backlog)
