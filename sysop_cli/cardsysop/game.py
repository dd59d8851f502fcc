from typing import Any

import click

from carddoor.domain.accounts import accounts
from carddoor.domain.admin import archive, corrections
from carddoor.domain.play.records import Record
from carddoor.games.catalog import GAMES, title_of
from carddoor.plaintext import plural
from cardsysop import output
from cardsysop.completion import user_option
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import GAME, NUMBER, STORED_GAME, json_option

TABLE_ROWS = 50
CARDS_A_LINE = 13

id_argument = click.argument("game_id", metavar="ID", type=NUMBER)


@click.group()
def game() -> None:
    """List, show and void games.

    \b
    Examples:
      cardsysop game list --user nightowl
      cardsysop game void 42
    """


@game.command("list", short_help="List games, oldest first.")
@user_option
@click.option("--game", "kind", type=STORED_GAME, help=GAME.helping("Only this game."))
@click.option(
    "--limit", type=NUMBER, help=f"Only the latest N. Default: {TABLE_ROWS}, or all for --json."
)
@json_option
def list_games(handle: str | None, kind: str | None, limit: int | None, as_json: bool) -> None:
    """List games, oldest first.

    \b
    Examples:
      cardsysop game list --user nightowl --game tripeaks
      cardsysop game list --json > games.json
    """
    with opened_site() as site:
        with site.reading() as tx:
            account_id = None if handle is None else accounts.require(tx, handle).id
            total = archive.count(tx, account_id, kind)
            if kind and kind not in GAMES and not archive.count(tx, None, kind):
                raise click.BadParameter(
                    GAME.get_invalid_choice_message(kind, None), param_hint="'--game'"
                )
        if as_json:
            output.json_array(map(_json, archive.games(site, account_id, kind, limit)))
            return
        records = list(archive.games(site, account_id, kind, limit or TABLE_ROWS))
    rows = (
        (str(each.id), each.day, title_of(each.game), each.user, each.score, _result(each))
        for each in records
    )
    output.listing(
        (">ID", "Day", "Game", "Player", ">Score", "Result"), rows, "There are no games."
    )
    if total > len(records):
        output.say(f"The latest {len(records):,} of {total:,}. --limit shows more.", "dim")


@game.command(short_help="Show a game's cards and moves.")
@id_argument
@json_option
def show(game_id: int, as_json: bool) -> None:
    """Show a game, with its whole deal and every move. That includes cards which the player of an
    open game has not yet seen.

    \b
    Example:
      cardsysop game show 42
    """
    with opened_site() as site, site.reading() as tx:
        record, zone = archive.game(tx, game_id), site.settings.zone
    if as_json:
        output.json_object(_json(record))
        return
    cards, moves = record.cards.split(), record.moves.split()
    lines = [" ".join(cards[at : at + CARDS_A_LINE]) for at in range(0, len(cards), CARDS_A_LINE)]
    output.say(f"Game {record.id}: {title_of(record.game)}", "bold")
    output.facts(
        [
            ("Player", record.user),
            ("Day", record.day),
            ("Dealt", output.moment(record.started_at, zone)),
            ("Ended", record.ended_at and output.moment(record.ended_at, zone)),
            ("Result", _result(record)),
            ("Score", record.score),
            *(("" if number else "Cards", line) for number, line in enumerate(lines)),
            (plural(len(moves), "move"), record.moves or None),
            *[("Taken back", record.taken_back)] * bool(record.taken_back),
        ],
        indent=2,
    )


@game.command(short_help="Strike a game from the standings.")
@id_argument
@click.option("--undo", is_flag=True, help="Count the game again.")
def void(game_id: int, undo: bool) -> None:
    """Strike a game from the standings. It stays on record, and the player does not get it back:
    `user edit --games-left` does that.

    \b
    Examples:
      cardsysop game void 42
      cardsysop game void 42 --undo
    """
    with opened_site() as site, site.writing() as tx:
        record = archive.game(tx, game_id)
        about = f'{title_of(record.game)}, {plural(record.score, "point")} for "{record.user}"'
        if changed := corrections.set_voided(tx, game_id, not undo):
            log_action(tx, f"{'reinstated' if undo else 'voided'} game {game_id}: {about}")
    if changed:
        output.say(f"Game {game_id} {'counts again' if undo else 'is voided'}: {about}.")
    else:
        output.say(f"Game {game_id} {'is not voided' if undo else 'was voided already'}.")


def _result(record: Record) -> str:
    remarks = {
        (record.ending or "open").replace("_", " "): True,
        record.mode.value: record.mode != "scored",
        "made up": record.day != record.dealt_on,
        "face down": record.face_down,
        "voided": record.voided,
    }
    return ", ".join(remark for remark, applies in remarks.items() if applies)


def _json(record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "game": record.game,
        "user": record.user,
        "day": record.day,
        "cards": record.cards.split(),
        "moves": record.moves.split(),
        "taken_back": len(record.taken_back.split()),
        "score": record.score,
        "finished": record.finished,
        "ending": record.ending,
        "mode": record.mode,
        "voided": record.voided,
        "face_down": record.face_down,
        "dealt_on": record.dealt_on,
        "started_at": record.started_at,
        "ended_at": record.ended_at,
    }
