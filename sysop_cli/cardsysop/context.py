"""The board that a command works on."""

import getpass
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import click

from carddoor.domain import board_log
from carddoor.domain.clock import Clock
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.options import chosen_places


def clock() -> Clock:
    """The real one, unless whoever called `main` passed another as its `obj`."""
    return click.get_current_context().ensure_object(Clock)


@contextmanager
def opened_site() -> Iterator[Site]:
    """Raises Refusal, and creates nothing, if there is no board at the chosen place."""
    with closing(Site.open(chosen_places(), create=False)) as site:
        yield replace(site, clock=clock())


def log_action(tx: Transaction, text: str) -> None:
    """Note what the sysop did, in the transaction that does it."""
    board_log.record(tx, "sysop", _sysop_name(), text)


def _sysop_name() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run under a number that has no name
        return f"uid {os.getuid()}"
