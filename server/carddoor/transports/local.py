"""`carddoor play`: a call from the present terminal, with no server."""

import os
import pwd

from carddoor.app.caller import Caller
from carddoor.app.commands import sent_to
from carddoor.domain.accounts import accounts, identities
from carddoor.domain.presence.nodes import Origin
from carddoor.domain.site import Site
from carddoor.terminal.connection import Connection
from carddoor.terminal.pacing import Pacing
from carddoor.terminal.profile import Profile
from carddoor.transports.arrival import STDIN, STDOUT, Arrival, window_size
from carddoor.transports.descriptors import Descriptors

BOARD = "local"


def arrive(site: Site, pacing: Pacing, game: str | None, handle: str | None) -> Arrival:
    """Identifies the local player, trusting whoever can open the database. Raises Refusal."""
    with site.writing() as tx:
        if handle is None:
            name = _login_name()  # a deleted user's uid may be given out again
            player = identities.enter(tx, BOARD, f"uid:{os.getuid()}", name, [name])
        else:
            player = accounts.find(tx, handle) or accounts.create(tx, handle)
    caller = sent_to(Caller(Origin("local"), player.id), game, site.settings)
    is_terminal = os.isatty(STDIN) and os.isatty(STDOUT)
    term = os.environ.get("TERM", "")
    profile = Profile.of_term(term, os.environ) if is_terminal else Profile("utf8")
    descriptors = Descriptors(STDIN, STDOUT, raw=is_terminal)
    connection = Connection(
        descriptors.write,
        profile,
        window_size(),
        is_terminal=is_terminal,
        pacing=pacing,
        backlog=descriptors.backlog,
    )
    descriptors.on_data = connection.receive
    return Arrival(caller, connection, descriptors, window_size)


def _login_name() -> str:
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # a container's user may have no name
        return "Player"
