"""What a contest's result brings: a trophy on the winner's card, and news."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from sqlalchemy import select

from carddoor.domain.scores import summaries
from carddoor.domain.scores.summaries import Span, Summary, Sums
from carddoor.domain.transaction import Transaction
from carddoor.features.badges.card import CardFigure
from carddoor.features.badges.catalog import ListedBadge
from carddoor.features.badges.earned import BadgeSource, Earned
from carddoor.features.company.news import MOST_NAMED
from carddoor.features.matches.contests import entering, field, fixtures
from carddoor.features.matches.contests.field import ContestField, Entrant
from carddoor.features.matches.contests.fixtures import BY_THE_BOARD, Fixture
from carddoor.reports.wording import names
from carddoor.sdk import AnySpec, words
from carddoor.store.schema import Account, StoredMatch, StoredSeat

TROPHY = ListedBadge("trophy", "Trophy", "Win the cup, or a sysop's contest")
RESULT_FOLLOWS = "The result follows when the last games are in."

_WINS = (
    select(StoredMatch.id, StoredMatch.game, StoredMatch.closed_at)
    .join_from(StoredSeat, StoredMatch)
    .where(summaries.SEATS, StoredSeat.results.is_not(None))
    .where(field.HAS_WON)
    .where(StoredMatch.call_id == BY_THE_BOARD, fixtures.COUNTS)
)


@Summary
def _wins(tx: Transaction, span: Span, sums: Sums) -> None:
    """Keeps the time and the id of each win, by game."""
    for row in tx.rows(_WINS, **span):
        sums.setdefault(row.game, []).append([row.closed_at.isoformat(), row.id])


def _first_trophy(tx: Transaction, account_id: int) -> list[Earned]:
    first = min(map(min, _wins.of_player(tx, account_id).values()), default=None)
    return [Earned(TROPHY, datetime.fromisoformat(first[0]), match_id=first[1])] if first else []


BADGES = BadgeSource((TROPHY,), _first_trophy)


def trophies(tx: Transaction, account_id: int, game: AnySpec) -> CardFigure | None:
    won = len(_wins.of_player(tx, account_id).get(game.key, ()))
    return CardFigure(15, "Trophies", f"{won:,}", shows_play=True, stands_out=True) if won else None


def standing(entrants: ContestField, own: Entrant) -> str:
    place = f"{words.ordinal(own.place)} of {entrants.placed:,}" if own.place else "unranked"
    return f"{place}, with {entrants.percentage(own):.1f}%"


def winners(entrants: ContestField) -> str:
    return names(each.name for each in entrants.winners) if entrants.winners else ""


def stored_winners(tx: Transaction, contest_ids: list[int]) -> dict[int, str]:
    """Names the winners of contests that have ended, without working out their standings."""
    first = select(StoredSeat.match_id, Account.handle).join(Account).order_by(StoredSeat.match_id)
    rows = tx.rows(first.where(StoredSeat.match_id.in_(contest_ids), field.HAS_WON))
    return {key: names(row.handle for row in each) for key, each in groupby(rows, itemgetter(0))}


def news(tx: Transaction, account_id: int, last_call: datetime | None) -> Iterator[str]:
    if not last_call:
        return
    overdue = [each for each in fixtures.unended(tx, account_id) if each.is_over(tx.now)]
    closed = [*overdue, *fixtures.ended(tx, account_id, last_call)]
    told = (_result(tx, each, account_id) for each in closed if each.closes_at > last_call)
    yield from (line for _, line in zip(range(MOST_NAMED), filter(None, told), strict=False))


def _result(tx: Transaction, fixture: Fixture, account_id: int) -> str:
    entrants = field.read(tx, fixture)
    own, what = entrants.of(account_id), f"{fixture.title} ({fixture.game_title})"
    if own and not entrants.is_final:
        return f"{what} has closed. {RESULT_FOLLOWS}"
    if not (won := winners(entrants)) or (not own and entering.why_barred(tx, fixture, account_id)):
        return ""
    if own in entrants.winners:
        trophy = " The trophy is on your card." * fixture.is_official
        return f"You won {what}, with {entrants.percentage(own):.1f}%.{trophy}"
    return f"{won} won {what}." + (f" You came {standing(entrants, own)}." if own else "")
