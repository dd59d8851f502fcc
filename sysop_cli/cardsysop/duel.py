"""`cardsysop duel` and `cardsysop ratings`."""

from collections.abc import Iterator
from itertools import chain

import click

from carddoor.domain.accounts import accounts, boards
from carddoor.domain.duels import lists, reckoning, settling, wording
from carddoor.domain.duels import ratings as rating_rules
from carddoor.domain.duels.duel import CHALLENGER, HALVED, Duel, State, Turn
from carddoor.domain.scores import narrowing
from carddoor.games.catalog import GAMES, title_of
from cardsysop import output
from cardsysop.completion import board_option, user_option
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import GAME, NUMBER, json_option

id_argument = click.argument("duel_id", metavar="ID", type=NUMBER)


@click.group()
def duel() -> None:
    """List, show and void duels.

    \b
    Examples:
      cardsysop duel list --user nightowl
      cardsysop duel void 7
    """


@duel.command("list", short_help="List duels, oldest first.")
@user_option
@json_option
def list_duels(handle: str | None, as_json: bool) -> None:
    """List duels, oldest first.

    \b
    Examples:
      cardsysop duel list --user nightowl
      cardsysop duel list --json
    """
    with opened_site() as site, site.reading() as tx:
        whose = [] if handle is None else [lists.involving(accounts.require(tx, handle).id)]
        duels = lists.matching(tx, *whose)
        if as_json:
            output.json_array((each.public() for each in duels), spool=True)
            return
        rows = (
            (str(each.id), tx.day_of(each.made_at), each.title, *_names(each), _remarks(each))
            for each in duels
        )
        if first := next(rows, None):
            headings = (">ID", "Day", "Game", "Challenger", "Opponent", "Result")
            output.table(headings, chain([first], rows))
        else:
            output.say("There are no duels.")


@duel.command(short_help="Show a duel, deal by deal.")
@id_argument
@json_option
def show(duel_id: int, as_json: bool) -> None:
    """Show a duel's scores, deal by deal. `cardsysop game show` has the cards of its games.

    \b
    Example:
      cardsysop duel show 7
    """
    with opened_site() as site, site.reading() as tx:
        found, zone = reckoning.get(tx, duel_id), site.settings.zone
    if as_json:
        output.json_object(found.public())
        return
    output.say(f"Duel {found.id}: {found.title}", "bold")
    times = {"Made": found.made_at, "Taken up": found.started_at, "Ended": found.closed_at}
    moments = [(name, at and output.moment(at, zone)) for name, at in times.items()]
    output.facts([("Result", _remarks(found)), *moments], indent=2)
    output.say()
    output.table((">Deal", *(f">{name}" for name in _names(found)), "Taken by"), _deals(found), 2)


@duel.command(short_help="Strike a duel from the ratings.")
@id_argument
@click.option("--undo", is_flag=True, help="Count the duel again.")
def void(duel_id: int, undo: bool) -> None:
    """Strike a duel from the ratings and the head-to-head record. One that is not over ends at
    once, and --undo does not start it again, since its cards are no longer sealed.

    \b
    Examples:
      cardsysop duel void 7
      cardsysop duel void 7 --undo
    """
    with opened_site() as site, site.writing() as tx:
        found = reckoning.get(tx, duel_id)
        about = '{}, "{}" against "{}"'.format(found.title, *_names(found))
        if changed := settling.set_voided(tx, duel_id, not undo):
            log_action(tx, f"{'reinstated' if undo else 'voided'} duel {duel_id}: {about}")
    if changed:
        output.say(f"Duel {duel_id} {'is no longer void' if undo else 'is voided'}: {about}.")
    else:
        output.say(f"Duel {duel_id} {'is not voided' if undo else 'was voided already'}.")


@click.command()
@click.option("--game", type=GAME, required=True, help=GAME.helping("Whose ladder."))
@board_option
@json_option
def ratings(game: str, board: str | None, as_json: bool) -> None:
    """Show the duel rating of every ranked player who has one.

    \b
    Example:
      cardsysop ratings --game tripeaks
    """
    with opened_site() as site, site.reading() as tx:
        member = boards.require(tx, board) if board else None
        ladder = rating_rules.ladder(narrowing.to(tx, member), game)
    if as_json:
        output.json_array(map(rating_rules.public, ladder))
    elif not ladder and GAMES[game].duels != "rated":
        output.say(f"{title_of(game)} has no rated duels.")
    elif not ladder:
        output.say(f"There has been no rated duel of {title_of(game)}{' there' if board else ''}.")
    else:
        rows = (
            (row.rank, row.user, row.points, row.played, row.won, "provisional" * row.provisional)
            for row in ladder
        )
        output.table((">Rank", "Player", ">Rating", ">Played", ">Won", ""), rows)


def _names(found: Duel) -> list[str]:
    return [side.name for side in found.sides]


def _remarks(found: Duel) -> str:
    result = str(found.state)
    if found.state is State.FINISHED:
        side = found.winner or CHALLENGER
        result = "drawn" if found.drawn else f"{found.sides[side].name} won"
        result += f" {wording.tally(found, side)}"
    remarks = {"live": found.live, "unrated": not found.rated, "voided": found.voided}
    return ", ".join([result, *(remark for remark, applies in remarks.items() if applies)])


def _deals(found: Duel) -> Iterator[tuple[object, ...]]:
    takers = {HALVED: "halved", **dict(enumerate(_names(found)))}
    for number, taker in enumerate(found.takers):
        scores = (_turn(side.turns[number]) for side in found.sides)
        yield number + 1, *scores, None if taker is None else takers[taker]


def _turn(turn: Turn) -> str | None:
    so_far = "" if turn.ended_at else " so far"
    return f"{turn.score:,}{so_far} (game {turn.game_id})" if turn.game_id else None
