"""The entry point. Only the command that runs is imported, so help and completion are quick."""

import io
import sys

import click

from carddoor.options import Program, load, place_options

# By heading in the help: each command's name, its module in this package, and its summary.
COMMANDS = {
    "Setting up": {
        "init": ("init", "Start a board: settings, database and host keys."),
        "config": ("config", "Check the settings and show the values in force."),
        "dropfile": ("dropfile", "Show how a BBS's drop file is read."),
        "board": ("board", "Let other BBSes send their callers here."),
    },
    "Players and scores": {
        "user": ("user", "List, show, add, edit and delete players."),
        "game": ("game", "List, show and void games."),
        "match": ("match", "List, show and void matches of any kind."),
        "duel": ("duel", "List, show and void duels."),
        "contest": ("contest", "Add, list and end contests."),
        "ratings": ("duel", "Show the ladder of duel ratings."),
        "scores": ("scores", "Show the standings of a season or a day."),
        "season": ("season", "List the seasons, with their IDs."),
        "reset": ("reset", "End the season early, or undo that."),
        "bulletin": ("bulletin", "Publish the standings as ANSI, HTML and more."),
        "solve": ("solve", "Say whether deals can be won, and how."),
    },
    "While callers are on": {
        "console": ("console", "Watch the board live, full screen."),
        "who": ("callers", "Show who is on each node."),
        "message": ("callers", "Send a line to one node or all."),
        "wall": ("wall", "Read the wall, and take lines off it."),
        "kick": ("callers", "Disconnect a node."),
        "ban": ("ban", "Keep addresses out."),
        "maintenance": ("maintenance", "Close the board for a while, or open it."),
        "reload": ("reload", "Take up changed settings and art, with nobody dropped."),
        "log": ("log", "Show recent calls and sysop actions."),
    },
    "Keeping order": {
        "report": ("report", "Read, answer and close players' reports."),
        "announcement": ("announcement", "Put a notice on the front page and in the news."),
        "block": ("block", "Keep words out of handles, talk and titles."),
    },
    "Upkeep": {
        "stats": ("stats", "Graph the last 30 days of calls, players and games."),
        "backup": ("backup", "Copy the database, even while people play."),
        "restore": ("backup", "Put a backup in the database's place."),
        "doctor": ("doctor", "Check the settings, the files and every game."),
    },
}
_ENTRIES = {name: entry for group in COMMANDS.values() for name, entry in group.items()}


class Sysop(Program):
    """Holds a stand-in for each command, and swaps in the real one when it is named."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        if name is None:
            return None, None, rest
        command = getattr(load(f"cardsysop.{_ENTRIES[name][0]}"), name)
        _add_place_options(command)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, _ENTRIES))
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(widest), group[name][1]) for name in group])


def _add_place_options(command: click.Command) -> None:
    if not any(parameter.name == "data_dir" for parameter in command.params):
        place_options(command)
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            _add_place_options(subcommand)


@click.group(
    "cardsysop",
    cls=Sysop,
    commands=[click.Command(name, short_help=summary) for name, (_, summary) in _ENTRIES.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Each command has its own help, with examples: cardsysop user edit --help",
)
@place_options
@click.version_option(package_name="carddoor", prog_name="cardsysop")
def main() -> None:
    """Look after a Card Door board. The server may be running or not.

    \b
    Examples:
      cardsysop init
      cardsysop user add nightowl --key nightowl.pub
      cardsysop scores --game tripeaks
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a handle may be beyond the locale's encoding
