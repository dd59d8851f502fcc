"""The servers that Card Door is compared with: `python -m tests.bench.baselines floor|stock`.

Each lets in any key, prints its port, and answers every key press.
"""

import asyncio
import sys
from itertools import cycle

import asyncssh
from prompt_toolkit import Application
from prompt_toolkit.contrib.ssh import PromptToolkitSSHSession
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import HSplit, Layout, VSplit
from prompt_toolkit.widgets import Label

from carddoor.games.cards import PACK
from carddoor.runtime import collector
from carddoor.runtime.listening import BACKLOG
from carddoor.transports.ssh import algorithms


class Echo(asyncssh.SSHServerSession):
    """The floor: the least that asyncssh can do for a key."""

    def connection_made(self, chan):
        self._channel = chan

    def shell_requested(self):
        return True

    def session_started(self):
        self._channel.write(b"Welcome")

    def data_received(self, data, datatype):
        self._channel.write(data)


def _face(card):
    return f"┌────┐\n│{card}  │\n│  {card}│\n└────┘"


async def stock_table(session):
    """28 cards, each one Label, the cheapest of the stock widgets. A key changes one of them."""
    cards = [Label(_face(card), "bg:#ffffff #000000", width=6) for card in PACK[:28]]
    places, pack, bindings = cycle(cards), cycle(reversed(PACK)), KeyBindings()

    @bindings.add("<any>")
    def change_a_card(event):
        next(places).text = _face(next(pack))

    rows = [cards[start:stop] for start, stop in ((0, 3), (3, 9), (9, 18), (18, 28))]
    peaks = HSplit([VSplit(row, padding=1) for row in rows])
    application = Application(Layout(peaks), key_bindings=bindings, full_screen=True)
    await application.run_async(handle_sigint=False, set_exception_handler=False)


class AnyKey(asyncssh.SSHServer):
    def __init__(self, open_session):
        self.session_requested = open_session

    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        return True


KINDS = {
    "floor": (Echo, {"encoding": None, "line_editor": False}),
    "stock": (lambda: PromptToolkitSSHSession(stock_table, enable_cpr=False), {}),
}


async def serve(kind):
    open_session, options = KINDS[kind]
    acceptor = await asyncssh.listen(
        "127.0.0.1",
        0,
        backlog=BACKLOG,
        server_factory=lambda: AnyKey(open_session),
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        max_startups=None,
        gss_host=None,
        x509_trusted_certs=None,
        **options,
        **algorithms.offered(legacy_clients=False),
    )
    # Card Door spares itself the collector's work, so its rivals are spared it too.
    collector.take_charge()
    print(acceptor.get_port(), flush=True)
    await acceptor.wait_closed()


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1]))
