"""One caller in either mode, over SSH, so that a test of a flow is written once."""

import pytest

from tests.support.modes import Caller


@pytest.fixture(params=["screen", "text"])
def call(request):
    async def call(server, handle="ann", command=""):
        return await Caller.open(server, handle, command, is_text=request.param == "text")

    return call
