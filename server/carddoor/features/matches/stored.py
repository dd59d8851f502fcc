"""Reads the stored rows of matches, with their seats and games. `Match` makes sense of them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from carddoor.domain.transaction import Transaction
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec
from carddoor.store.database import Query
from carddoor.store.schema import Account, Call, StoredGame, StoredMatch, StoredSeat

BATCH = 500  # matches that are read at once

MATCHES: Query = select(StoredMatch)
IN_A_MATCH = StoredGame.match_deal.is_not(None)  # in the terms of the index
_BY_ID = MATCHES.where(StoredMatch.id == bindparam("match"))
_IDS = bindparam("matches", expanding=True, type_=StoredMatch.id.type)
_BY_IDS = MATCHES.where(StoredMatch.id.in_(_IDS)).order_by(StoredMatch.id)
_SEATS = (
    select(StoredSeat, Account.handle, Call.ended_at.label("hung_up_at"))
    .outerjoin(Account, Account.id == StoredSeat.account_id)
    .outerjoin(Call, Call.id == StoredSeat.held_by)
    .where(StoredSeat.match_id.in_(_IDS))
    .order_by(StoredSeat.match_id, StoredSeat.number)
)
_GAMES: Query = select(
    *(StoredGame.id, StoredGame.match_id, StoredGame.match_seat, StoredGame.match_deal),
    *(StoredGame.cards, StoredGame.moves, StoredGame.taken_back),
    *(StoredGame.score, StoredGame.tie_break),
    *(StoredGame.held_by, StoredGame.started_at, StoredGame.ended_at),
).where(IN_A_MATCH, StoredGame.match_id.in_(_IDS))
_LARGEST_ID = 2**31 - 1


class MatchRows(NamedTuple):
    match: Any
    seats: list[Any]
    games: dict[tuple[int, int], Any]  # by seat and deal


def read(tx: Transaction, query: Query, **values: Any) -> list[MatchRows]:
    """Reads the few hundred matches at most that a query selects, in three statements."""
    rows = tx.rows(query, **values)
    ids, seats, games = [row.id for row in rows], defaultdict(list), defaultdict[int, Any](dict)
    for seat in tx.rows(_SEATS, matches=ids) if ids else ():
        seats[seat.match_id].append(seat)
    for game in tx.rows(_GAMES, matches=ids) if ids else ():
        games[game.match_id][game.match_seat, game.match_deal] = game
    return [MatchRows(row, seats[row.id], games[row.id]) for row in rows]


def get(tx: Transaction, match_id: int) -> MatchRows | None:
    found = read(tx, _BY_ID, match=match_id) if abs(match_id) <= _LARGEST_ID else []
    return found[0] if found else None


def with_ids(tx: Transaction, match_ids: list[int]) -> Iterator[MatchRows]:
    """Reads these matches, however many, oldest first."""
    ids = sorted(match_ids)
    for at in range(0, len(ids), BATCH):
        yield from read(tx, _BY_IDS, matches=ids[at : at + BATCH])


def rules_of(row: Any) -> AnySpec | None:
    """Gives the rules that a stored match is played under, unless they are no longer installed."""
    game = GAMES.get(row.game)
    return game.under(row.version, row.options) if game and row.version <= game.version else None


@lru_cache(4096)
def replayed(
    rules: AnySpec, cards: str, moves: str, taken_back: str = ""
) -> tuple[int | None, int]:
    """Gives a stored game's cards left to clear, and its tie-break."""
    play = rules.play(parse_deal(cards), moves.split())
    left = rules.progress(play.position) if rules.progress else None
    return left, replace(play, taken_back=tuple(taken_back.split())).tie_break
