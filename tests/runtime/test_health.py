"""Both health checks fail whenever play could not be saved, though nobody is playing."""

from contextlib import contextmanager

import pytest

from tests.runtime.test_metrics import ON, fetch
from tests.support.health import health_check
from tests.support.players import write_lock
from tests.support.terminals import eventually


@contextmanager
def refusing_writes(board):
    """Reads go on, as they do on a full disk."""

    def run(sql):
        with board.site.writing() as tx:
            tx.connection.exec_driver_sql(sql)

    if board.url:
        run("REVOKE UPDATE ON process FROM cards")
    else:
        run("CREATE TRIGGER broken BEFORE UPDATE ON process BEGIN DELETE FROM nowhere; END")
    try:
        yield
    finally:
        run("GRANT UPDATE ON process TO cards" if board.url else "DROP TRIGGER broken")


@pytest.mark.parametrize("fault", [write_lock, refusing_writes])
async def test_health_fails_while_writes_fail_or_hang(start, fault):
    server = await start(ON, poll=0.05, pulse=0.5)
    services, port = server.host.services, server.ports["metrics"]
    with fault(server.board):
        server.board.clock.advance(seconds=10)
        await eventually(lambda: services.out_of_service)
        assert await fetch(port, "/health") == (503, "cannot_save\n")
        assert "cannot save" in (await health_check(server.port)).stderr
    await eventually(lambda: not services.out_of_service)
    assert await fetch(port, "/health") == (200, "ok\n")
