"""`carddoor play`: a call from the present terminal, with no server."""

import os
import pwd
from contextlib import closing

from carddoor.club import accounts, identities
from carddoor.club.books import Club
from carddoor.club.nodes import Origin
from carddoor.config.places import Places
from carddoor.door import single_call
from carddoor.door.port import Port
from carddoor.door.single_call import STDIN, STDOUT
from carddoor.games.catalog import GAMES
from carddoor.terminal.line import Line
from carddoor.terminal.profile import Profile
from carddoor.visit.caller import Caller

BOARD = "local"


def play(places: Places, game: str | None, handle: str | None) -> None:
    """Raises Refusal. Whoever can open the database is trusted to say who they are."""
    with closing(Club.open(places, create=True)) as club:
        single_call.log_away_from_caller(places)
        with club.writing() as books:
            if handle is None:
                player = identities.enter(books, BOARD, f"uid:{os.getuid()}", _login_name())
            else:
                player = accounts.find(books, handle) or accounts.create(books, handle)
        caller = Caller(Origin("local"), player.id, game=GAMES[game] if game else None)
        is_terminal = os.isatty(STDIN) and os.isatty(STDOUT)
        profile = Profile.of_term(os.environ.get("TERM", "")) if is_terminal else Profile("utf8")
        port = Port(STDIN, STDOUT, raw=is_terminal)
        line = Line(port.write, profile, single_call.window_size(), is_terminal=is_terminal)
        single_call.run(club, caller, port, line, single_call.window_size)


def _login_name() -> str:
    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # a container's user may have no name
        return "Player"
