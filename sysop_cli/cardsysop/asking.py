"""Questions and files: what a command takes from the sysop besides its arguments."""

import sys
from typing import BinaryIO

import click

from carddoor.errors import Refusal
from carddoor.plaintext import saved

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def confirm(question: str, yes: bool) -> None:
    """Raises Refusal unless the sysop agrees. With no terminal it refuses instead of waiting."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise Refusal("There is no terminal to ask on, so nothing was changed. Add --yes.")
    if not click.confirm(question):
        raise Refusal("Nothing was changed.")


def text_of(file: BinaryIO, largest: int) -> str:
    data = file.read(largest + 1)
    if len(data) > largest:
        raise Refusal(f"That file is too large: the most is {largest // 1024:,} KiB.")
    return saved(data)
