import logging

import pytest

from carddoor.transports.flow_control import FlowControl
from tests.support.terminals import eventually


@pytest.fixture
def logged(caplog):
    """Await it with a phrase, for the first line of the log that holds it."""
    caplog.set_level(logging.INFO, "carddoor")

    def find(phrase):
        return next((line for line in caplog.messages if phrase in line), None)

    return lambda phrase: eventually(lambda: find(phrase), lambda: caplog.text)


@pytest.fixture
def transports(monkeypatch):
    """The server's end of each connection, oldest first."""
    made, connection_made = [], FlowControl.connection_made

    def noted(flow_control, transport):
        made.append(transport)
        connection_made(flow_control, transport)

    monkeypatch.setattr(FlowControl, "connection_made", noted)
    return made


@pytest.fixture
def limits():
    """Those of `public`. Parametrize it to change them."""
    return {}


@pytest.fixture
async def public(start, limits):
    """A server to which loopback addresses are strangers like any others."""
    return await start("[ssh]\ntrusted = []", **limits)
