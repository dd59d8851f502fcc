"""`cardsysop match`, and what `cardsysop duel` shares with it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from operator import methodcaller
from typing import Any, TypeVar

import click

from carddoor.domain.accounts import accounts
from carddoor.domain.transaction import Transaction
from carddoor.features.matches import advancing
from carddoor.features.matches.contests import house
from carddoor.features.matches.duels import rating_book
from carddoor.features.matches.match import FORMATS, Match, Turn
from carddoor.features.matches.stored import MATCHES
from carddoor.hooks import BoardHook
from carddoor.store.schema import StoredMatch
from cardsysop import output
from cardsysop.completion import user_option
from cardsysop.context import log_action, opened_site
from cardsysop.parameters import NUMBER, json_option

M = TypeVar("M", bound=Match)

_MOST_NAMED = 8  # A contest may have thousands of seats.

BoardHook.load()  # Each kind of match is defined by a feature.

id_argument = click.argument("match_id", metavar="ID", type=NUMBER)
undo_option = click.option("--undo", is_flag=True, help="Count it again.")


@click.group()
def match() -> None:
    """List, show and void matches of any kind.

    \b
    Examples:
      cardsysop match list --user nightowl
      cardsysop match void 7
    """


@match.command("list", short_help="List matches, oldest first.")
@click.option("--kind", type=click.Choice(FORMATS), help="Only matches of this kind.")
@user_option
@json_option
def list_matches(kind: str | None, handle: str | None, as_json: bool) -> None:
    """List matches, oldest first.

    \b
    Example:
      cardsysop match list --kind duel --json
    """
    print_list(
        FORMATS[kind] if kind else Match, handle, methodcaller("public") if as_json else None
    )


@match.command(short_help="Show a match, deal by deal.")
@id_argument
@json_option
def show(match_id: int, as_json: bool) -> None:
    """Show a match's scores, deal by deal. `cardsysop game show` has the cards of its games.

    \b
    Example:
      cardsysop match show 7
    """
    print_one(Match, match_id, methodcaller("in_full") if as_json else None, _print_seats)


@match.command(short_help="Strike a match from the record.")
@id_argument
@undo_option
def void(match_id: int, undo: bool) -> None:
    """Strike a match from the record and the ratings. One that is not over ends at once, and
    --undo does not start it again, since its cards are no longer sealed.

    \b
    Example:
      cardsysop match void 7
    """
    set_voided(Match, match_id, undo)


@contextmanager
def _reading() -> Iterator[Transaction]:
    with opened_site() as site:
        house.finish_closed(site)
        with site.reading() as tx:
            yield tx


def print_list(
    kind: type[M],
    handle: str | None,
    as_json: Callable[[M], Any] | None,
    headings: Sequence[str] = ("Kind", "Seats"),
    cells: Callable[[M], Sequence[str]] = lambda each: (each.kind, ", ".join(names(each))),
) -> None:
    with _reading() as tx:
        query = (
            advancing.WHOLE_MATCHES
            if kind is Match
            else MATCHES.where(StoredMatch.kind == kind.kind)
        )
        if handle is not None:
            query = query.where(advancing.seated(accounts.require(tx, handle).id))
        found = kind.matching(tx, query)
        if as_json:
            output.json_array(map(as_json, found), spool=True)
            return
        rows = (
            (str(each.id), tx.day_of(each.made_at), each.game_title, *cells(each), _result(each))
            for each in found
        )
        if first := next(rows, None):
            output.table((">ID", "Day", "Game", *headings, "Result"), chain([first], rows))
        else:
            output.say(f"There are no {'matches' if kind is Match else kind.kind + 's'}.")


def print_one(
    kind: type[M], match_id: int, as_json: Callable[[M], Any] | None, table: Callable[[M], None]
) -> None:
    with _reading() as tx:
        found, zone = kind.get(tx, match_id), tx.settings.zone
    if as_json:
        output.json_object(as_json(found))
        return
    output.say(f"{found.kind.title()} {found.id}: {found.game_title}", "bold")
    times = {"Made": found.made_at, "Taken up": found.started_at, "Ended": found.closed_at}
    moments = [(name, at and output.moment(at, zone)) for name, at in times.items()]
    output.facts([("Result", _result(found)), *moments], indent=2)
    output.say()
    table(found)


def _print_seats(found: Match) -> None:
    deals = (f">Deal {deal + 1}" for deal in range(len(found.seats[0].turns) if found.seats else 0))
    rows = (
        (seat.name, *map(score_of, seat.turns), seat.points, place)
        for seat, place in zip(found.seats, found.final_places, strict=True)
    )
    output.table(("Seat", *deals, ">Points", ">Place"), rows, 2)


def set_voided(kind: type[Match], match_id: int, undo: bool) -> None:
    with opened_site() as site:
        with site.writing() as tx:
            found = kind.get(tx, match_id)
            who = " against ".join(f'"{name}"' for name in names(found))
            which, about = f"{found.kind} {match_id}", f"{found.game_title}, {who}"
            if changed := advancing.set_voided(tx, match_id, not undo):
                log_action(tx, f"{'reinstated' if undo else 'voided'} {which}: {about}")
        rating_book.finish_drafts(site)
    if changed:
        output.say(f"{which.capitalize()} {'is no longer void' if undo else 'is voided'}: {about}.")
    else:
        output.say(f"{which.capitalize()} {'is not voided' if undo else 'was voided already'}.")


def names(found: Match) -> list[str]:
    every = [seat.name for seat in found.seats]
    more = len(every) - _MOST_NAMED
    return every if more < 2 else [*every[:_MOST_NAMED], f"{more:,} more"]


def _result(found: Match) -> str:
    result, places = str(found.state), found.final_places
    if 1 in places:
        result = f"{found.seats[places.index(1)].name} won" if places.count(1) == 1 else "drawn"
        points = sorted((seat.points for seat in found.seats), reverse=True)
        result += " " + "-".join(map(str, points[:_MOST_NAMED]))
    remarks = {"live": found.live, "unrated": not found.rated, "voided": found.voided}
    return ", ".join([result, *filter(remarks.get, remarks)])


def score_of(turn: Turn) -> str | None:
    if not turn.game_id and turn.mark is not None and not turn.ended_at:
        return str(turn.mark)  # A hand at a shared table is no stored game.
    so_far = "" if turn.ended_at else " so far"
    return f"{turn.score:,}{so_far} (game {turn.game_id})" if turn.game_id else None
