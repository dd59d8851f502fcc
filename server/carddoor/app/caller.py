"""A transport describes who is calling, and what they asked for, as a `Caller`."""

import shlex
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from carddoor.domain.accounts import handles
from carddoor.domain.accounts.keys import Key
from carddoor.domain.presence.nodes import Origin
from carddoor.sdk import AnySpec

Errand: TypeAlias = Callable[[Any], Awaitable[None]]  # a flow, which is given the UI


class Diverted(Exception):
    """The caller has accepted an offer. Whatever they were doing ends, and this is done instead."""

    def __init__(self, errand: Errand) -> None:
        self.errand = errand


@dataclass(frozen=True, slots=True)
class Caller:
    origin: Origin
    account_id: int | None = None  # None for a newcomer or a guest
    is_guest: bool = False
    login: str = ""  # offered to a newcomer as a handle
    new_key: Key | None = None  # signed with, and on no account yet
    unproven_key: Key | None = None  # refused before it could sign, so it can only be pending
    called_as: str | None = None  # another's handle, given as the login name with this one's key
    game: AnySpec | None = None  # to go straight to, and hang up on leaving
    errand: Errand | None = None  # to do in place of playing it
    stays_on: bool = False  # the menu follows that game or errand, and not the goodbye
    text_mode: bool = False
    minutes_left: int | None = None  # as granted by a BBS
    server: tuple[str, int] | None = None  # the host and port to come back to
    dials: bool = False  # from a BBS terminal's directory, where there is no command to type
    web_address: str = ""  # by which a browser came
    browser_id: int | None = None  # the call ends if that browser is signed out
    return_key: str | None = None  # the same in each call that a terminal makes after a lost line

    def command_to_return(self, handle: str) -> str | None:
        if self.server is None:
            return None
        host, port = self.server
        if self.dials:
            return f"SSH to {host}, port {port}, as {handle}"
        handle = handles.as_login(handle)
        target = [f"{handle}@{host}"] if shlex.quote(handle) == handle else ["-l", handle, host]
        return shlex.join(["ssh", *(["-p", str(port)] if port != 22 else []), *target])
