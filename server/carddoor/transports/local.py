"""`carddoor play`: a call from the present terminal, with no server."""

import os
import pwd
from contextlib import closing

from carddoor.app.caller import Caller
from carddoor.config.places import Places
from carddoor.domain.accounts import accounts, identities
from carddoor.domain.presence.nodes import Origin
from carddoor.domain.site import Site
from carddoor.games.catalog import GAMES
from carddoor.runtime import single_call
from carddoor.runtime.single_call import STDIN, STDOUT
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import Profile
from carddoor.transports.descriptors import Descriptors

BOARD = "local"


def play(places: Places, game: str | None, handle: str | None) -> None:
    """Raises Refusal. Whoever can open the database is trusted to say who they are."""
    with closing(Site.open(places, create=True)) as site:
        single_call.log_away_from_caller(places)
        with site.writing() as tx:
            if handle is None:
                player = identities.enter(tx, BOARD, f"uid:{os.getuid()}", _login_name())
            else:
                player = accounts.find(tx, handle) or accounts.create(tx, handle)
        caller = Caller(Origin("local"), player.id, game=GAMES[game] if game else None)
        is_terminal = os.isatty(STDIN) and os.isatty(STDOUT)
        profile = Profile.of_term(os.environ.get("TERM", "")) if is_terminal else Profile("utf8")
        descriptors = Descriptors(STDIN, STDOUT, raw=is_terminal)
        connection = Connection(
            descriptors.write, profile, single_call.window_size(), is_terminal=is_terminal
        )
        single_call.run(site, caller, descriptors, connection, single_call.window_size)


def _login_name() -> str:
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # a container's user may have no name
        return "Player"
