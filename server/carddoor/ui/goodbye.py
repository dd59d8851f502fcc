"""The goodbye is written as ordinary lines once the terminal is restored, so that it stays."""

import re

from carddoor.app.session import Session
from carddoor.games.catalog import GAMES
from carddoor.plaintext import harmless
from carddoor.sdk.widgets import wrapped
from carddoor.terminal import charsets
from carddoor.terminal.console import Console

_GOLD, _RED, _PLAIN = "\x1b[1;33m", "\x1b[0;1;31m", "\x1b[0m"
_SUITS = f"{_PLAIN}♠ {_RED}♥ {_PLAIN}♣ {_RED}♦"


def say_goodbye(session: Session, reason: str) -> None:
    """`reason` is empty if the caller chose to go."""
    thanks = f"Goodbye, {session.name}." if session.player else "Goodbye."
    lines = [*filter(None, (reason, session.parting)), *(() if reason else _standings(session))]
    if (
        session.player
        and not reason
        and (command := session.caller.command_to_return(session.name))
    ):
        lines.append(f"Come back with: {command}")
    connection = session.connection
    if session.text_mode or not connection.profile.ansi:
        Console(connection).say(*lines, thanks)
        return
    indented = [
        f"  {row}" for each in lines for row in wrapped(each, max(20, connection.size.columns - 3))
    ]
    suits = _SUITS if connection.profile.charset != "ascii" else ""
    heading = f"  {suits}  {_GOLD}{harmless(thanks)}{_PLAIN}"
    text = "\r\n".join(["", heading, *([""] if lines else []), *indented, "", ""])
    if not connection.profile.colours:
        text = re.sub(r"\x1b\[[\d;]*m", "", text)
    connection.write(charsets.encode(text, connection.profile))


def _standings(session: Session) -> list[str]:
    lines = []
    for key, overview in session.overviews.items():
        if (own := overview.progress) and own.played:
            rank = f", rank {own.rank}" if own.rank else ""
            lines.append(f"{GAMES[key].title}: {own.season_points:,} this month{rank}.")
    return lines
