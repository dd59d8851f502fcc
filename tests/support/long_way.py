"""A pytest plug-in that takes the short way through asyncssh out of servers in this process."""

import pytest

from carddoor.transports.ssh import server
from carddoor.transports.ssh.connection import BoundedConnection


@pytest.fixture(autouse=True)
def without_the_short_way(monkeypatch):
    monkeypatch.setattr(server, "ShortWayConnection", BoundedConnection)
