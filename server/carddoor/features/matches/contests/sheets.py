"""A contest's standings as a sheet, for bulletins. It gives matchpoints, and no deal's scores."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import select

from carddoor.domain.scores import narrowing
from carddoor.domain.scores.standings import Standing
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.features.matches.contests import field, fixtures, honours
from carddoor.features.matches.contests.field import ContestField, Entrant
from carddoor.features.matches.contests.fixtures import Fixture
from carddoor.games.catalog import GAMES
from carddoor.plaintext import plural, printable
from carddoor.reports.highlights import Highlight, nobody
from carddoor.reports.sheet import PLAYER, RANK, Column, Sheet, SheetKind, SheetRequest, line_of
from carddoor.reports.wording import names
from carddoor.sdk import AnySpec
from carddoor.store.schema import Account, Mode, StoredContest, StoredMatch

_COLUMNS = (RANK, PLAYER, Column("Points"), Column("%"), Column("Deals", essential=False))
_ON_THE_BOARD = select(Account.id).where(narrowing.includes(Account.id))


def _latest(tx: Transaction, *which: Any) -> Fixture | None:
    begun = fixtures.PUBLIC.where(StoredContest.opens_at <= tx.now, fixtures.COUNTS, *which)
    newest = begun.order_by(StoredContest.opens_at.desc(), StoredContest.match_id.desc()).limit(1)
    return next(iter(fixtures.read(tx, newest)), None)


def _subject(
    tx: Transaction, game: str | None, contest_id: int | None, sees_all: bool
) -> tuple[AnySpec, int] | None:
    """Finds the contest that was asked for, or else the cup, or the latest of one game."""
    if contest_id:
        found: Fixture | None = fixtures.get(tx, contest_id)
        if not (found and (found.is_public or sees_all)):
            raise Refusal(f"There is no contest {contest_id}.")
        if game not in (None, "all", found.game):
            raise Refusal(f"Contest {contest_id} is of {found.game_title}.")
    else:
        found = None if game else fixtures.cup(tx) or _latest(tx)
    if found and found.game not in GAMES:
        raise Refusal(f'The game "{found.game}" is not installed just now.')
    return (GAMES[found.game], found.id) if found else None


def _gather(asked: SheetRequest, tx: Transaction) -> Sheet:
    fixture = fixtures.get(tx, asked.contest) if asked.contest else fixtures.cup(tx)
    if not (fixture and fixture.game == asked.game.key):
        fixture = _latest(tx, StoredMatch.game == asked.game.key)
    if not fixture:
        nothing = Highlight("Leading", nobody(False), None)
        return Sheet(
            asked, "Contest", "None yet", (nothing,), _COLUMNS, (), None, "No contest yet."
        )
    entrants = ContestField(fixture.deals, [], []) if fixture.voided else field.read(tx, fixture)
    is_over, table, shares = fixture.is_over(tx.now), [], {}
    for rank, each in _ranked(tx, entrants, asked):
        table.append(
            row := Standing(rank, each.account_id or 0, each.name, each.points, each.played, 0)
        )
        shares[row] = entrants.percentage(each)
    first = [row for row in table if row.rank == 1 and row.played]
    leaders = f"{names(row.user for row in first)}, {shares[first[0]]:.1f}%" if first else ""
    label = "Winner" if entrants.is_final or (is_over and not first) else "Leading"
    top = Highlight(label, leaders or nobody(is_over), next(iter(first), None))
    teams = list(field.teams(tx, entrants))
    boards = ", ".join(f"{printable(team.board.tag)} {team.points:,}" for team in teams)
    closing = f"{'Closed' if is_over else 'Closes'} {fixtures.when(tx, fixture.closes_at)}"
    return Sheet(
        asked,
        printable(fixture.title),
        closing,
        (top, *[Highlight("Boards", boards, None)] * bool(teams), *_last_cup(tx, fixture)),
        _COLUMNS,
        tuple(line_of(row, f"{shares[row]:.1f}", str(row.played)) for row in table[: asked.rows]),
        None,
        "It has been voided."
        if fixture.voided
        else "Nobody entered."
        if is_over
        else "Nobody has entered yet.",
        f"Matchpoints over {plural(fixture.deals, 'deal')}." * bool(table),
        facts=lambda row: [plural(row.points, "matchpoint"), f"{shares[row]:.1f}%"],
        extras=lambda row: {"percentage": shares[row], "contest": fixture.id},
    )


def _ranked(
    tx: Transaction, entrants: ContestField, asked: SheetRequest
) -> Iterator[tuple[int, Entrant]]:
    """Yields enough of the placed to fill the sheet and to see a tie, ranked among themselves."""
    among = set(tx.values(_ON_THE_BOARD)) if asked.is_narrowed else None
    placed = (
        it for it in entrants.entrants if it.place and (among is None or it.account_id in among)
    )
    rank, last = 0, None
    for count, each in zip(range(1, asked.rows + 3), placed, strict=False):
        rank, last = rank if each.place == last else count, each.place
        yield rank, each


def _last_cup(tx: Transaction, fixture: Fixture) -> Iterator[Highlight]:
    last = fixture.week and _latest(tx, StoredContest.week < fixture.week)
    if last and (won := honours.winners(field.read(tx, last))):
        yield Highlight("Last cup", f"{won}, at {last.game_title}", None)


KIND = SheetKind("contest", _gather, mode=Mode.CONTEST, subject=_subject)
