"""This module holds the one kind of error that is meant for people."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something cannot be done, and the message says why in words fit to show as they are."""


@contextmanager
def shown_by(show: Callable[[str], None]) -> Iterator[None]:
    """A refusal ends the block and its message is shown, and what follows the block goes on."""
    try:
        yield
    except Refusal as refusal:
        show(str(refusal))
