"""`carddoor door`: a call that a BBS hands over."""

import math
import os
import stat
from collections.abc import Callable
from pathlib import Path

from carddoor.app.caller import Caller
from carddoor.app.commands import sent_to
from carddoor.domain.accounts import identities
from carddoor.domain.presence.nodes import Origin
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.terminal.connection import Connection
from carddoor.terminal.pacing import Pacing
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.transports import telnet_commands
from carddoor.transports.arrival import STDIN, STDOUT, Arrival, window_size
from carddoor.transports.descriptors import Descriptors
from carddoor.transports.door.dropfile import DropFile, read_dropfile

FAST_LINE = 38400  # bits a second: the least that a BBS claims for a caller on the internet
ALTERED = (
    "Sysop: set dropFileType to DOOR32. ENiGMA's DORINFO holds only the first word of a name, so"
    " two users could share an account. To allow that, set [door] accept_altered_names."
)


def arrive(site: Site, pacing: Pacing, path: Path, game: str | None, node: int | None) -> Arrival:
    """Identifies the caller from the drop file, and connects their terminal. Raises Refusal."""
    door = site.settings.door
    drop = read_dropfile(
        path,
        custom_name=door.custom_file_name or None,
        custom_lines=door.custom_file_lines,
        charset=door.charset,
        now=site.clock.now(),
    )
    if drop.has_altered_name and not door.accept_altered_names:
        raise Refusal(ALTERED)
    first, second = (drop.alias, drop.name) if door.name == "alias" else (drop.name, drop.alias)
    with site.writing() as tx:
        player = identities.enter(
            tx, door.board, drop.external_id, first or second or "", drop.names_behind_number
        )
    caller = Caller(
        Origin("door", board=door.board, bbs_node=drop.node if node is None else node),
        player.id,
        minutes_left=drop.minutes_left,
    )
    caller = sent_to(caller, game, site.settings)
    if drop.socket is not None and _is_socket(drop.socket):
        descriptors = Descriptors(drop.socket, drop.socket, raw=False)
    else:
        descriptors = Descriptors(STDIN, STDOUT, raw=True)
    charset = drop.charset or door.charset
    profile = Profile(charset, ansi=bool(drop.ansi), suit_letters=door.suit_letters, via_bbs=True)
    connection = Connection(
        descriptors.write, profile, _size(drop), pacing=pacing, backlog=descriptors.backlog
    )
    if drop.speed and drop.speed < FAST_LINE:  # the BBS does the queueing, so we would not see it
        connection.slow_until = math.inf
    descriptors.on_data = _through_telnet(connection)
    return Arrival(caller, connection, descriptors, lambda: _size(drop))


def _through_telnet(connection: Connection) -> Callable[[bytes], None]:
    """Returns a receiver that strips the Telnet commands which a BBS may pass on.

    No key sends the byte that starts one. The options are the BBS's, so the door answers none.
    """

    def follow_window(option: int, data: bytes) -> None:
        if size := telnet_commands.window_size(option, data):
            connection.resize(size)

    telnet = telnet_commands.TelnetCommands()
    telnet.on_subnegotiation = follow_window
    return lambda data: connection.receive(telnet.feed(data), sent=len(data))


def _is_socket(descriptor: int) -> bool:
    """Checks the descriptor, because several BBSes name a socket that they have not passed."""
    try:
        return stat.S_ISSOCK(os.fstat(descriptor).st_mode)
    except (OSError, OverflowError):
        return False


def _size(drop: DropFile) -> Size:
    """Works out the screen's size. Old drop files say 21 or 23 for a screen of 24 rows."""
    if drop.columns and (drop.columns < FULL.columns - 1 or drop.format == "BBSDEV.DRP"):
        return Size.believable(drop.columns, drop.rows or 0)
    columns, rows = window_size()
    return Size(columns, max(rows, FULL.rows) if columns >= FULL.columns - 1 else rows)
