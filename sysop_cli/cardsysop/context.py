"""The board that a command works on."""

import getpass
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import click

from carddoor.club import journal
from carddoor.club.books import Books, Club
from carddoor.club.clock import Clock
from carddoor.options import chosen_places


def clock() -> Clock:
    """The real one, unless whoever called `main` passed another as its `obj`."""
    return click.get_current_context().ensure_object(Clock)


@contextmanager
def opened_club() -> Iterator[Club]:
    """Raises Refusal, and creates nothing, if there is no board at the chosen place."""
    with closing(Club.open(chosen_places(), create=False)) as club:
        yield replace(club, clock=clock())


def log_action(books: Books, text: str) -> None:
    """Note what the sysop did, in the transaction that does it."""
    journal.record(books, "sysop", _sysop_name(), text)


def _sysop_name() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run under a number that has no name
        return f"uid {os.getuid()}"
