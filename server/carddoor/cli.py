"""The `carddoor` program.

Each command imports its own half when it runs, so that a door never pays for loading SSH.
"""

from pathlib import Path
from typing import Any

import click

from carddoor.options import GameChoice, Program, chosen_places, load, place_options

GAME = GameChoice(shared=True)


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="carddoor")
@place_options
def main() -> None:
    """A card room: over SSH, in a browser, as a BBS door, or right here."""


class _Workers(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if value == "auto" else super().convert(value, param, ctx)


@main.command()
@click.option("--host", help='The address to listen on; "::" is all.  [default: 127.0.0.1]')
@click.option("--port", type=click.IntRange(0, 65535), help="0 picks one.  [default: 2222]")
@click.option("--workers", type=_Workers(1, 64), help="Processes to run, or auto.  [default: 1]")
@click.option("--web", is_flag=True, help="Serve browsers too, by default on port 8222.")
@place_options
def serve(host: str | None, port: int | None, workers: int | str | None, web: bool) -> None:
    """Run the SSH server.

    It makes its data directory, database and host keys if they are absent. The first three options
    override [ssh] in the settings. Ctrl-C or SIGTERM tells the players, saves and stops.
    """
    load("carddoor.runtime.serve").serve(chosen_places(), host, port, workers, web)


@main.command(epilog=GAME.helping("With a GAME, it goes straight to that table."))
@click.argument("game", type=GAME, required=False)
@click.option("--as", "handle", metavar="HANDLE", help="Play as this account, made if absent.")
@place_options
def play(game: str | None, handle: str | None) -> None:
    """Play in this terminal, with no server."""
    load("carddoor.runtime.single_call").play(chosen_places(), game, handle)


class _RunByBbs(click.Command):
    """Nobody reads its standard error, so a mistake in the BBS's command line is logged too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            door_log = load("carddoor.runtime.door_log")
            door_log.note_bad_command(chosen_places(), error.format_message())
            raise


@main.command(cls=_RunByBbs)
@click.argument("dropfile", type=click.Path(path_type=Path, readable=False), envvar="BBSDEV_DRP")
@click.option("--game", type=GAME, help=GAME.helping("Go straight to its table, then exit."))
@click.option("--node", type=click.IntRange(0, 65535), help="The BBS's node, if the file lacks it.")
@place_options
def door(dropfile: Path, game: str | None, node: int | None) -> None:
    """Take a caller from a BBS.

    DROPFILE is the file that the BBS wrote, such as DOOR32.SYS, or the directory that holds it.
    """
    load("carddoor.runtime.single_call").door(chosen_places(), dropfile, game, node)
