from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from typing import Any

import click

from carddoor.config.template import toml_value
from carddoor.domain.accounts import accounts
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.accounts.measures import MEASURES
from carddoor.domain.admin import administration, corrections, members
from carddoor.domain.admin.corrections import HIGHEST, Change, Figures
from carddoor.domain.site import Site
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.moderation import sanctions, staff
from carddoor.features.moderation.sanctions import Order
from carddoor.games.catalog import GAMES, ORIGINALS, title_of
from cardsysop import output
from cardsysop.completion import handle_argument
from cardsysop.context import as_sysop, opened_site
from cardsysop.parameters import DAY, GAME, SPAN, whole_number

LABELS = {
    "points": "points",
    "played": "games played",
    "won": "games won",
    "games_left": "games left",
    "last_played": "last played",
}
_TYPES: dict[str, Any] = {name: whole_number(0, most) for name, most in HIGHEST.items()}
_TYPES["last_played"] = DAY
# The log is searched for renamings, which must come first in their line.
_OF_THE_ACCOUNT = ("name", "locked", "ranked", "muted", "moderator")


@dataclass
class Wishes:
    account: dict[str, Any] = field(default_factory=dict)
    games: dict[str, Figures] = field(default_factory=dict)
    clear_options: bool = False
    span: timedelta | None = None
    reason: str = ""


@click.command(short_help="Rename, mute, lock, unrank or correct a player.")
@handle_argument
@click.option("--name", metavar="HANDLE", help="A new handle.")
@click.option("--lock/--unlock", "locked", default=None, help="Locking also disconnects.")
@click.option("--ranked/--unranked", default=None, help="Whether they appear in the standings.")
@click.option("--mute/--unmute", "muted", default=None, help="Muting stops all their talk.")
@click.option(
    "--for", "span", type=SPAN, help="How long the mute or lock lasts. Default: for good."
)
@click.option("--reason", default="", metavar="TEXT", help="Why. The player is told it.")
@click.option("--moderator/--no-moderator", default=None, help="Whether they may keep order.")
@click.option("--clear-options", is_flag=True, help="Reset their options, except for privacy.")
@click.option("--game", type=GAME, help=GAME.helping("What the next five are for."))
@click.option("--points", type=_TYPES["points"], help="Points this season.")
@click.option("--played", type=_TYPES["played"], help="Games played this season.")
@click.option("--won", type=_TYPES["won"], help="Games won this season.")
@click.option("--games-left", type=_TYPES["games_left"], help="Games left today.")
@click.option("--last-played", type=DAY, help="Changes only the date shown.")
def edit(
    handle: str,
    game: str | None,
    clear_options: bool,
    span: timedelta | None,
    reason: str,
    **options: Any,
) -> None:
    """Change a player's account or this season's figures. With no options, or only --game, each
    field is offered in turn with its present value: for that game, or for the original two.

    A correction is kept as a record beside the games, which stay as they were played, and leaves
    the daily tables alone. `cardsysop user show` lists the corrections.

    \b
    Examples:
      cardsysop user edit nightowl
      cardsysop user edit nightowl --name "Night Owl"
      cardsysop user edit nightowl --mute --for 12h --reason "Flooding the wall"
      cardsysop user edit nightowl --moderator
      cardsysop user edit nightowl --game tripeaks --games-left 3
    """
    given = {name: value for name, value in options.items() if value is not None}
    figures = {name: given.pop(name) for name in LABELS if name in given}
    if figures and not game:
        flag = "--" + next(iter(figures)).replace("_", "-")
        raise click.UsageError(f"{flag} needs --game and one of: {', '.join(GAMES)}.")
    if span and not any(given.get(measure) for measure in MEASURES):
        raise click.UsageError("--for needs --mute or --lock.")
    if reason and given.keys().isdisjoint(MEASURES):
        raise click.UsageError("--reason needs --mute, --unmute, --lock or --unlock.")
    with opened_site() as site:
        with site.reading() as tx:
            player = accounts.require(tx, handle)
        if given or figures or clear_options:
            wishes = Wishes(
                given, {game: Figures(**figures)} if game else {}, clear_options, span, reason
            )
        else:
            wishes = _walk_through(site, player, game)
        with site.writing() as tx:
            changes, notes = _apply(tx, player, wishes)
    for line in changes:
        output.say(f"{player.handle}: {line}.")
    if not changes:
        output.say(f"{player.handle}: nothing to change.")
    for line in notes:
        output.note(line)


def _apply(tx: Transaction, player: Player, wishes: Wishes) -> tuple[list[str], list[str]]:
    """Makes the edits. Returns a list of what changed, and a list of warnings for the sysop."""
    changes = [told for name in _OF_THE_ACCOUNT for told in _set(tx, player, name, wishes)]
    if wishes.clear_options and (cleared := administration.clear_options(tx, player.id)):
        changes.append(f"options cleared (were {told_options(cleared)})")
    notes = []
    if wishes.account.get("locked") and (on := members.member(tx, player.id).nodes):
        notes.append(f"Disconnecting node {output.listed(on)}.")
    for game, wanted in wishes.games.items():
        corrected = corrections.correct(tx, player.id, game, wanted)
        changes += [f"{title_of(game)} {_told(each)}" for each in corrected]
        now = corrections.figures(tx, player.id, game)
        if corrected and (now.won or 0) > (now.played or 0):
            notes.append(f"That is more games won ({now.won:,}) than played ({now.played:,}).")
        if wanted.games_left and (makeup := corrections.makeup_under_way(tx, player.id, game)):
            notes.append(f"The make-up day {makeup.day} has {makeup.left} more to come.")
    if changes:
        as_sysop().log(tx, f'edited "{player.handle}": {"; ".join(changes)}', wishes.reason)
    return changes, notes


def _set(tx: Transaction, player: Player, name: str, wishes: Wishes) -> list[str]:
    """Sets one field of the account, if that is wished, and says what changed."""
    if (value := wishes.account.get(name)) is None:
        return []
    if name in MEASURES:
        order = Order(name, value, wishes.span, wishes.reason)
        sanction = sanctions.apply(tx, as_sysop(), player.id, order)
        return [sanction.worded] if sanction else []
    if name == "moderator":
        told = "now a moderator" if value else "no longer a moderator"
        return [told] if staff.appoint(tx, player.id, value) else []
    return [_told(each) for each in administration.edit(tx, player.id, **{name: value})]


def told_options(chosen: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {toml_value(value)}" for name, value in chosen.items())


def _told(change: Change) -> str:
    if change.name == "name":
        return f'renamed "{change.new}"'
    if change.name == "ranked":
        return "ranked" if change.new else "unranked"
    return f"{LABELS[change.name]} {_shown(change.new)} (was {_shown(change.old)})"


def _shown(figure: int | date | None) -> str:
    return f"{figure:,}" if isinstance(figure, int) else str(figure or "never")


def _walk_through(site: Site, player: Player, only_game: str | None) -> Wishes:
    """Asks for each field and keeps only changed answers, so points won meanwhile stay."""
    output.say(f"Editing {player.handle}. Enter keeps a value, and Ctrl-C keeps them all.", "bold")
    wishes = Wishes()
    if not only_game:
        present = {"name": player.handle, "locked": player.locked, "ranked": player.ranked}
        answers = {
            "name": _ask_name(site, player),
            "locked": click.confirm("  Locked", player.locked),
            "ranked": click.confirm("  In the standings", player.ranked),
        }
        wishes.account = _differing(answers, present)
    # A script that answers these prompts expects them for two games and no more.
    for game in [only_game] if only_game else ORIGINALS:
        output.heading(f"{title_of(game)}, this season")
        with site.reading() as tx:
            present = asdict(corrections.figures(tx, player.id, game))
        answers = {name: _ask_figure(name, present[name], tx.today) for name in LABELS}
        wishes.games[game] = Figures(**_differing(answers, present))
    output.say()
    return wishes


def _differing(answers: dict[str, Any], present: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in answers.items() if value != present[name]}


def _ask_name(site: Site, player: Player) -> str:
    def checked(answer: str) -> str:
        if answer == player.handle:
            return answer
        try:
            with site.reading() as tx:
                return accounts.available(tx, answer, owner_id=player.id)
        except Refusal as refusal:
            raise click.UsageError(str(refusal)) from None

    return str(click.prompt("  Name", player.handle, value_proc=checked))


def _ask_figure(name: str, present: Any, today: date) -> Any:
    shown = _shown(present)

    def checked(answer: str) -> Any:
        if answer.strip() in (shown, ""):
            return present
        value = _TYPES[name](answer)
        if isinstance(value, date) and value > today:
            raise click.UsageError(f"That has not come yet: today is {today}.")
        return value

    return click.prompt(f"  {LABELS[name].capitalize()}", shown, value_proc=checked)
