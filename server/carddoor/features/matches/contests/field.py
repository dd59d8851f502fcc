"""Matchpoints and places, worked out from the results that a contest's seats keep.

A seat's results are a word for each deal that it has finished: the score and the tie-break, as in
`1240:3`, or `-` for a game that the sysop has voided.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import zip_longest
from operator import getitem
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import bindparam, select

from carddoor.domain.accounts import boards, handles
from carddoor.domain.accounts.boards import Board
from carddoor.domain.play import records
from carddoor.domain.scores.narrowing import HOMES
from carddoor.domain.transaction import Transaction
from carddoor.features.league.rules import COUNTED
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.features.matches.match import GRACE, State
from carddoor.features.matches.stored import IN_A_MATCH, rules_of
from carddoor.store.database import Database
from carddoor.store.schema import Account, StoredGame, StoredMatch, StoredSeat

VOID = "-"
HAS_WON = (StoredSeat.place == 1) & StoredSeat.results.contains(":")  # as `winners` has it
_REUSED_FOR = 0.005  # seconds for each seat, so that a large field costs no more than a small one

_SEATS = (
    select(StoredSeat.number, StoredSeat.account_id, StoredSeat.house, StoredSeat.exit)
    .add_columns(StoredSeat.results, Account.handle, Account.ranked)
    .outerjoin_from(StoredSeat, Account)
    .where(StoredSeat.match_id == bindparam("contest"), StoredSeat.results.is_not(None))
)
_OF_UNFINISHED_ENTRIES = (
    select(StoredGame, StoredSeat.room_seat)
    .join_from(StoredMatch, StoredSeat)
    .join(StoredGame, IN_A_MATCH & (StoredGame.match_id == StoredMatch.id))
    .where(StoredMatch.room_id == bindparam("contest"))
    .where(StoredMatch.outcome.is_distinct_from(State.FINISHED.value))
    .order_by(StoredGame.id)
)
_HOMES = select(HOMES.c.account_id, HOMES.c.member_id)


class Entrant(NamedTuple):
    seat: int
    account_id: int | None
    user: str | None
    house: str | None
    results: list[str]
    points: int
    counts: bool  # An unranked player is measured against the others, who are not against them.
    place: int | None

    @property
    def name(self) -> str:
        return self.user or (f"{handles.HOUSE} ({self.house})" if self.house else "a former player")

    @property
    def played(self) -> int:
        return len(self.results)

    def result(self, deal: int) -> str:
        return self.results[deal] if deal < len(self.results) else VOID


class BoardResult(NamedTuple):
    place: int
    board: Board
    points: int
    best: list[Entrant]


def word_for(game: Any) -> str:
    """Gives the result of a stored game. Its tie-break is that of a duel."""
    if game.voided:
        return VOID
    rules = rules_of(game)
    return f"{game.score}:{records.replayed(rules, game).tie_break if rules else 0}"


def merit(word: str) -> tuple[int, int]:
    score, tie_break = word.split(":")
    return int(score), int(tie_break)


class _Marks(dict[str, int]):
    """It gives the matchpoints on one deal for each result."""

    def __init__(self, results: Iterable[str], size: int) -> None:
        self.tally = Counter(results)
        del self.tally[VOID]
        self[VOID], beaten = 0, size - self.tally.total()
        self._unplayed = beaten
        for word in sorted(self.tally, key=merit):
            self[word] = 2 * beaten + self.tally[word] - 1
            beaten += self.tally[word]

    def for_outsider(self, word: str) -> int:
        if word == VOID:
            return 0
        below = sum(count for each, count in self.tally.items() if merit(each) < merit(word))
        return 2 * (self._unplayed + below) + self.tally[word]


class ContestField:
    """It is everybody who has entered one contest, with the house, best first.

    Until it is final, its places are only how things stand, and it has no winner.
    """

    def __init__(
        self, deals: int, seats: list[Any], results: list[list[str]], is_final: bool = False
    ) -> None:
        self.is_final = is_final
        counting = [
            each for seat, each in zip(seats, results, strict=True) if seat[-1] is not False
        ]
        self.deals, self.size = deals, len(counting)
        by_deal = list(zip_longest(*counting, fillvalue=VOID))
        by_deal += [()] * (deals - len(by_deal))
        self._marks = marks = [_Marks(each, self.size) for each in by_deal]
        totals = [
            sum(map(_Marks.for_outsider if seat[-1] is False else getitem, marks, own))
            for seat, own in zip(seats, results, strict=True)
        ]
        self.entrants: list[Entrant] = []
        self.placed, place, last = 0, 0, -1
        for at in sorted(range(len(seats)), key=totals.__getitem__, reverse=True):
            number, account_id, house, exit, _, user, ranked = seats[at]
            counts, points = ranked is not False, totals[at]
            if can_place := counts and not house and not exit:
                self.placed += 1
                place, last = place if points == last else self.placed, points
            who = (number, account_id, user, house, results[at], points, counts)
            self.entrants.append(Entrant._make((*who, place if can_place else None)))

    @cached_property
    def _by_account(self) -> dict[int | None, Entrant]:
        return {each.account_id: each for each in self.entrants if each.account_id}

    def of(self, account_id: int | None) -> Entrant | None:
        return self._by_account.get(account_id)

    @property
    def winners(self) -> list[Entrant]:
        first = (each for each in self.entrants if each.place == 1 and self.is_final)
        return [each for each in first if set(each.results) - {VOID}]

    def mark(self, entrant: Entrant, deal: int) -> int:
        marks, word = self._marks[deal], entrant.result(deal)
        return marks[word] if entrant.counts else marks.for_outsider(word)

    def top(self, entrant: Entrant) -> int:
        """Gives the most matchpoints that one deal can bring."""
        return 2 * (self.size - entrant.counts)

    def percentage(self, entrant: Entrant) -> float:
        """One who is alone, in a game that the house does not play, has all that there is."""
        most = self.top(entrant) * self.deals
        return round(100 * entrant.points / most, 1) if most else 100.0 * bool(entrant.played)

    def on_deal(self, deal: int, own: Entrant | None = None) -> list[Entrant]:
        """Lists those who have a result on a deal, best first."""
        shown = (each for each in self.entrants if each.counts or each is own)
        played = (each for each in shown if each.result(deal) != VOID)
        return sorted(played, key=lambda each: merit(each.results[deal]), reverse=True)


def cut_short(tx: Transaction, contest_id: int) -> dict[int, str]:
    """Gives the results of each seat that the close adds to, as it does a deal in progress."""
    kept = {seat.number: seat.results for seat in tx.rows(_SEATS, contest=contest_id)}
    added: dict[int, str] = {}
    for game in tx.rows(_OF_UNFINISHED_ENTRIES, contest=contest_id):
        results = added.get(game.room_seat, kept.get(game.room_seat))
        if results is not None and game.match_deal == len(results.split()):
            added[game.room_seat] = f"{results} {word_for(game)}".strip()
    return added


def read(tx: Transaction, fixture: Fixture) -> ContestField:
    seats = tx.rows(_SEATS, contest=fixture.id)
    results = [seat[4].split() for seat in seats]
    is_final = fixture.is_over(tx.now) and not fixture.house_owes
    if fixture.is_over(tx.now) and not fixture.ended_at:  # No process has stored the close yet.
        added = cut_short(tx, fixture.id)
        is_final &= tx.now >= fixture.closes_at + GRACE or not added
        results = [added.get(seat.number, seat.results).split() for seat in seats]
    return ContestField(fixture.deals, seats, results, is_final)


_RECENT = WeakKeyDictionary[Database, dict[Fixture, tuple[float, ContestField]]]()


def recent(tx: Transaction, fixture: Fixture, account_id: int | None, played: int) -> ContestField:
    """Gives a field that may be seconds old if it is large, but has all of this player's deals."""
    now, kept = time.monotonic(), _RECENT.get(tx.database, {})
    until, field = kept.get(fixture, (0, None))
    own = field and field.of(account_id)
    if field and now < until and played == (own.played if own else 0):
        return field
    field = read(tx, fixture)
    kept = {key: each for key, each in kept.items() if now < each[0]}
    _RECENT[tx.database] = kept | {fixture: (now + _REUSED_FOR * (field.size - 20), field)}
    return field


def by_board(tx: Transaction, field: ContestField) -> dict[int, list[Entrant]]:
    """Gives each member board's placed players, best first, by the board's id."""
    homes: dict[int | None, int] = dict(map(tuple, tx.rows(_HOMES)))
    found = defaultdict(list)
    for each in field.entrants if homes else ():
        if each.place and each.account_id in homes:
            found[homes[each.account_id]].append(each)
    return found


def teams(tx: Transaction, field: ContestField) -> Iterator[BoardResult]:
    """Ranks the member boards by the matchpoints of their best three."""
    players = by_board(tx, field)
    best = {each.id: (each, players[each.id][:COUNTED]) for each in boards.members(tx)}
    sums = [(sum(it.points for it in own), board, own) for board, own in best.values() if own]
    for points, board, own in sorted(sums, key=lambda each: -each[0]):
        yield BoardResult(1 + sum(other > points for other, _, _ in sums), board, points, own)
