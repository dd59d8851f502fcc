"""Checks each game's score against its moves, and each total against its games.

The work is done in short transactions while people play. `report` is told the progress.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import select

from carddoor.domain import notices
from carddoor.domain.accounts import accounts
from carddoor.domain.admin import archive
from carddoor.domain.site import Site
from carddoor.errors import Refusal
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.games.rules import Ending
from carddoor.store import mending
from carddoor.store.schema import StoredGame

Report: TypeAlias = Callable[[int, int], None]

_RULES = (StoredGame.game, StoredGame.version, StoredGame.options)
_RESULT = (StoredGame.score, StoredGame.free_games, StoredGame.ending, StoredGame.voided)
_GAMES = select(StoredGame.id, StoredGame.cards, StoredGame.moves, *_RULES, *_RESULT)
_UNFORCED = (None, Ending.RESIGNED, Ending.EXPIRED)  # endings that do not follow from the moves


class Mismatch(NamedTuple):
    game_id: int
    why: str
    voided: bool


class Replayed(NamedTuple):
    games: int
    mismatches: list[Mismatch]  # games that do not bear out their record
    without_rules: Counter[str]  # those of a game, or a version of one, that is not installed


def replay_games(site: Site, report: Report) -> Replayed:
    without_rules = Counter[str]()
    with site.reading() as tx:
        total = archive.count(tx)
    done, after, mismatches = 0, 0, []
    while True:
        with site.reading() as tx:
            rows = archive.next_batch(tx, _GAMES, after)
        for row in rows:
            if row.game not in GAMES or row.version > GAMES[row.game].version:
                without_rules[f"{row.game}, version {row.version}"] += 1
            elif why := _fault(row):
                mismatches.append(Mismatch(row.id, why, row.voided))
        done += len(rows)
        report(done, max(done, total))
        if len(rows) < archive.BATCH:
            return Replayed(done - without_rules.total(), mismatches, without_rules)
        after = rows[-1].id


def _fault(row: Any) -> str | None:
    try:
        rules = GAMES[row.game].under(row.version, row.options)
        play = rules.play(parse_deal(row.cards), row.moves.split())
    except Refusal as refusal:
        return f"it cannot be replayed. {refusal}"
    if play.position.score != row.score:
        return f"its moves make {play.position.score:,} points, but {row.score} are stored."
    if play.position.free_games != row.free_games:
        return f"its moves earn {play.position.free_games} free, but {row.free_games} are stored."
    if row.ending not in ([play.ending] if play.ending else _UNFORCED):
        stored, replayed = row.ending or "open", play.ending or "open"
        return f"it is stored as {stored}, but its moves leave it {replayed}."
    return None


def _drifting(site: Site, report: Report, batch: int) -> Iterator[tuple[mending.Span, list[str]]]:
    with site.reading() as tx:
        spans = mending.spans(tx, batch)
    for done, span in enumerate(spans, 1):
        with site.reading() as tx:
            players = (accounts.get(tx, each) for each in mending.drifted(tx, span))
            handles = sorted(player.handle for player in players if player)
        if handles:
            yield span, handles
        report(done, len(spans))


def wrong_totals(site: Site, report: Report, batch: int = archive.BATCH) -> list[str]:
    """Lists the players whose stored totals differ from the sum of their games and corrections."""
    return [handle for _, handles in _drifting(site, report, batch) for handle in handles]


def mend_totals(site: Site, report: Report, batch: int = archive.BATCH) -> list[str]:
    """Rebuild the wrong totals, and return whose they were."""
    mended = []
    # The reading between one write and the next is when other processes get the lock.
    for span, handles in _drifting(site, report, batch):
        with site.writing() as tx:
            mending.rebuild(tx, span)
        mended += handles
    if mended:
        with site.writing() as tx:
            notices.standings_changed(tx)
    return mended
