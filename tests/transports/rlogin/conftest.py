from ipaddress import ip_network

import pytest

from carddoor.domain.accounts import boards
from tests.support.plain_callers import Plain, hello

BUNKER = "127.0.0.7"


@pytest.fixture
async def hub(start, limits):
    """The Bunker [TB] is a member, and calls from 127.0.0.7. No address is trusted."""
    settings = "[ssh]\ntrusted = []\nconnections_per_address = 3\n[rlogin]\nenabled = true"
    hub = await start(settings, **{"last_words": 0, **limits})
    hub.bunker, hub.secret = hub.board.write(boards.add, "The Bunker", "TB", [ip_network(BUNKER)])

    async def rlogin(sent, source=BUNKER, **terminal):
        return await Plain.dial(hub, "rlogin", sent, source, **terminal)

    async def seated(second, source=BUNKER, first="x"):
        caller = await rlogin(hello(first, second, "xtrn=tripeaks/"), source)
        await caller.see("23 left")
        return caller

    async def refusal(sent, source=BUNKER):
        said = await (caller := await rlogin(sent, source)).wait_closed()
        caller.abort()
        assert said.startswith(b"\0")
        return said.decode("cp437")

    hub.rlogin, hub.seated, hub.refusal = rlogin, seated, refusal
    return hub
