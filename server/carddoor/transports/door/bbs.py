"""`carddoor door`: a call that a BBS hands over."""

import logging
import os
import stat
from contextlib import closing
from pathlib import Path

from carddoor.app.caller import Caller
from carddoor.config.places import Places
from carddoor.domain.accounts import identities
from carddoor.domain.presence.nodes import Origin
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.games.catalog import GAMES
from carddoor.runtime import single_call
from carddoor.runtime.single_call import STDIN, STDOUT
from carddoor.terminal.connection import Connection
from carddoor.terminal.profile import FULL, Profile, Size
from carddoor.transports.descriptors import Descriptors
from carddoor.transports.door.dropfile import DropFile, read_dropfile

log = logging.getLogger(__name__)


def run_door(places: Places, path: Path, game: str | None, node: int | None) -> None:
    """Raises Refusal."""
    with closing(Site.open(places, create=True)) as site:
        single_call.log_away_from_caller(places)
        try:
            _take_call(site, path, game, node)
        except Refusal as refusal:
            log.error("%s", refusal)
            raise


def _take_call(site: Site, path: Path, game: str | None, node: int | None) -> None:
    door = site.settings.door
    drop = read_dropfile(
        path,
        custom_name=door.custom_file_name or None,
        custom_lines=door.custom_file_lines,
        now=site.clock.now(),
    )
    first, second = (drop.alias, drop.name) if door.name == "alias" else (drop.name, drop.alias)
    with site.writing() as tx:
        player = identities.enter(tx, door.board, drop.external_id, first or second or "")
    caller = Caller(
        Origin("door", board=door.board, bbs_node=drop.node if node is None else node),
        player.id,
        game=GAMES[game] if game else None,
        minutes_left=drop.minutes_left,
    )
    if drop.socket is not None and _is_socket(drop.socket):
        descriptors = Descriptors(drop.socket, drop.socket, raw=False, telnet=True)
    else:
        descriptors = Descriptors(STDIN, STDOUT, raw=True)
    charset = drop.charset or door.charset
    profile = Profile(charset, ansi=bool(drop.ansi), suit_letters=door.suit_letters)
    single_call.run(
        site,
        caller,
        descriptors,
        Connection(descriptors.write, profile, _size(drop)),
        lambda: _size(drop),
    )


def _is_socket(descriptor: int) -> bool:
    """Several BBSes name a socket that they have not passed."""
    try:
        return stat.S_ISSOCK(os.fstat(descriptor).st_mode)
    except (OSError, OverflowError):
        return False


def _size(drop: DropFile) -> Size:
    """Old drop files give a page length, such as 21 or 23, for a screen that has 24 rows."""
    if drop.columns and (drop.columns < FULL.columns - 1 or drop.format == "BBSDEV.DRP"):
        return Size.believable(drop.columns, drop.rows or 0)
    columns, rows = single_call.window_size()
    return Size(columns, max(rows, FULL.rows) if columns >= FULL.columns - 1 else rows)
