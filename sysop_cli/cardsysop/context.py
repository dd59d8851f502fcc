"""Opens the board that a command works on, and logs what the sysop does to it."""

import getpass
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from carddoor.config.settings import Settings
from carddoor.domain import board_log
from carddoor.domain.clock import Clock
from carddoor.domain.presence import processes
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.features.moderation.staff import Staff
from carddoor.options import chosen_places
from carddoor.plaintext import printable


def clock() -> Clock | None:
    """Returns the clock that was passed to `main` as its `obj`, or None for the real one."""
    return click.get_current_context().find_object(Clock)


@contextmanager
def opened_site(*, any_timezone: bool = False) -> Iterator[Site]:
    """Raises Refusal, and creates nothing, if there is no board at the chosen place.

    It also agrees the timezone with a running server, unless the command needs none.
    """
    with closing(Site.open(chosen_places(), create=False, clock=clock())) as site:
        if not any_timezone:
            agree_timezone(site)
        # Not from cron, which would mail it every time, nor in the middle of a Tab.
        if sys.stderr.isatty() and not click.get_current_context().resilient_parsing:
            warn(site.settings)
        yield site


def agree_timezone(site: Site) -> None:
    """Takes a running server's zone if the settings name none, and refuses one that differs."""
    with site.reading() as tx:
        if site.settings.timezone:
            processes.check_timezone(tx)
        elif server := processes.in_other_timezone(tx):
            site.settings = site.settings.model_copy(update={"timezone": server.timezone})


def warn(settings: Settings) -> None:
    for warning in settings.warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


def log_action(tx: Transaction, text: str) -> None:
    """Note what the sysop did, in the transaction that does it."""
    board_log.record(tx, "sysop", _sysop_name(), text)


def as_sysop() -> Staff:
    """Returns who is acting, for the rules of moderation, which do their own logging."""
    return Staff(_sysop_name())


def _sysop_name() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run under a number that has no name
        return f"uid {os.getuid()}"
