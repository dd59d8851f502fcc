"""Working out where a duel stands, from its games and the time. No job runs the clocks."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.orm import aliased

from carddoor.domain.accounts import handles
from carddoor.domain.duels.duel import CHALLENGER, DEALS, HALVED, OPPONENT, Duel, Side, State, Turn
from carddoor.domain.presence import nodes
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.cards import parse_deal
from carddoor.games.catalog import GAMES
from carddoor.sdk import AnySpec
from carddoor.store.database import Query
from carddoor.store.schema import Account, StoredDuel, StoredGame

BREATHER = timedelta(seconds=30)  # after a live deal, until the next one's clock starts by itself
OFFER_STANDS = timedelta(minutes=30)  # a live one, and only while its caller is on
CHALLENGER_HAS = timedelta(hours=24)
CHALLENGE_STANDS = timedelta(days=7)
TAKER_HAS = timedelta(days=7)
# A node refuses moves from the moment that time is up, but needs this long to save the last ones.
GRACE = timedelta(seconds=3)

HOUSE = "the house"

_FIRST, _SECOND = aliased(Account), aliased(Account)
DUELS: Query = (
    select(StoredDuel, _FIRST.handle.label("challenger"), _SECOND.handle.label("opponent"))
    .outerjoin(_FIRST, _FIRST.id == StoredDuel.challenger_id)
    .outerjoin(_SECOND, _SECOND.id == StoredDuel.opponent_id)
)
_BY_ID = DUELS.where(StoredDuel.id == bindparam("duel"))
IN_A_DUEL = StoredGame.duel_deal.is_not(None)  # in the terms of the index
_GAMES: Query = select(
    *(StoredGame.id, StoredGame.duel_id, StoredGame.duel_side, StoredGame.duel_deal),
    *(StoredGame.cards, StoredGame.moves, StoredGame.score),
    *(StoredGame.held_by, StoredGame.started_at, StoredGame.ended_at),
).where(IN_A_DUEL, StoredGame.duel_id.in_(bindparam("duels", expanding=True)))
_LARGEST_ID = 2**31 - 1


def get(tx: Transaction, duel_id: int) -> Duel:
    if abs(duel_id) <= _LARGEST_ID and (found := read(tx, _BY_ID, True, duel=duel_id)):
        return found[0]
    raise Refusal(f"There is no duel {duel_id}.")


def read(tx: Transaction, query: Query, count_cards: bool = False, **values: Any) -> list[Duel]:
    """`query` is DUELS, narrowed to a few hundred at most. Counting cards replays the games."""
    rows = tx.rows(query, **values)
    games: dict[tuple[int, int], list[Any]] = defaultdict(lambda: [None] * DEALS)
    for game in tx.rows(_GAMES, duels=[row.id for row in rows]) if rows else ():
        games[game.duel_id, game.duel_side][game.duel_deal] = game
    sides = ([games[row.id, side] for side in (CHALLENGER, OPPONENT)] for row in rows)
    return [_reckon(tx, *each, count_cards) for each in zip(rows, sides, strict=True)]


def rules_of(row: Any) -> AnySpec | None:
    """Of a stored duel, unless they are no longer installed."""
    game = GAMES.get(row.game)
    return game.under(row.version, row.options) if game and row.version <= game.version else None


def _reckon(tx: Transaction, row: Any, games: list[list[Any]], count_cards: bool) -> Duel:
    rules = rules_of(row) if count_cards or not row.outcome else None
    counter = rules if count_cards and not row.outcome else None
    turns = [_turns(tx.now, row, side, games[side], counter) for side in (CHALLENGER, OPPONENT)]
    if row.outcome:
        state, closed_at, takers = State(row.outcome), row.closed_at, row.takers
    elif cut_off_at := _cut_off_at(tx, row, turns):
        turns = [_turns(tx.now, row, side, games[side], None, cut_off_at) for side in (0, 1)]
        state, closed_at, takers = State.LAPSED, cut_off_at, _takers(rules, games, turns)
    else:
        takers = _takers(rules, games, turns)
        state, closed_at = _state(tx, row, turns, takers)
    if rules and count_cards:
        turns = [_with_tie_breaks(rules, *each, takers) for each in zip(turns, games, strict=True)]
    absent = "anyone" if row.started_at is None else "a former player"
    challenger = row.challenger or (handles.GUEST if row.house else "a former player")
    opponent = f"{HOUSE} ({row.house})" if row.house else row.opponent or absent
    return Duel(
        id=row.id,
        game=row.game,
        live=row.minutes is not None,
        rated=row.rated and state not in (State.DECLINED, State.LAPSED),
        voided=row.voided,
        state=state,
        sides=(
            Side(row.challenger_id, row.challenger, None, challenger, turns[CHALLENGER]),
            Side(row.opponent_id, row.opponent, row.house, opponent, turns[OPPONENT]),
        ),
        takers=tuple(takers),
        call_id=row.call_id,
        made_at=row.made_at,
        started_at=row.started_at,
        closed_at=closed_at,
        is_unsettled=closed_at != row.closed_at
        or any(turn.is_unswept for side in turns for turn in side),
    )


def _cut_off_at(tx: Transaction, row: Any, turns: list[tuple[Turn, ...]]) -> datetime | None:
    """Finds when a live clock first ran out on a player whose call the board had ended."""
    moments = (
        turn.ended_at
        for account_id, side in zip((row.challenger_id, row.opponent_id), turns, strict=True)
        for turn in side
        if row.minutes and account_id and turn.ended_at and (turn.is_unswept or not turn.game_id)
        if nodes.was_cut_off(tx, account_id, turn.ended_at)
    )
    return min(moments, default=None)


def _takers(
    rules: AnySpec | None, games: list[list[Any]], turns: list[tuple[Turn, ...]]
) -> list[int | None]:
    return [
        _taker(rules, *(side[deal] for side in games))
        if rules and all(side[deal].ended_at for side in turns)
        else None
        for deal in range(DEALS)
    ]


def _with_tie_breaks(
    rules: AnySpec, turns: tuple[Turn, ...], games: list[Any], takers: list[int | None]
) -> tuple[Turn, ...]:
    return tuple(
        turn._replace(tie_break=_replayed(rules, game.cards, game.moves)[1])
        if game and taker is not None
        else turn
        for turn, game, taker in zip(turns, games, takers, strict=True)
    )


def _turns(
    now: datetime,
    row: Any,
    side: int,
    games: Sequence[Any],
    rules: AnySpec | None,
    stopped_at: datetime | None = None,
) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for game in games:
        opens_at, closes_at = _clock(row, side, game, turns[-1] if turns else None)
        if game and game.ended_at:
            ended_at = min(game.ended_at, closes_at or game.ended_at)
        else:
            is_saving = closes_at and game and game.held_by and now < closes_at + GRACE
            is_up = closes_at and now >= closes_at and not is_saving and not row.outcome
            ended_at = closes_at if is_up else None
            if ended_at and stopped_at and ended_at >= stopped_at:
                ended_at = None
        turn = Turn(opens_at=opens_at, closes_at=closes_at, ended_at=ended_at)
        if game:
            left = _replayed(rules, game.cards, game.moves)[0] if rules else None
            is_unswept = bool(ended_at and not game.ended_at)
            turn = turn._replace(
                game_id=game.id, score=game.score, left=left, is_unswept=is_unswept
            )
        turns.append(turn)
    return tuple(turns)


def _clock(
    row: Any, side: int, game: Any, before: Turn | None
) -> tuple[datetime | None, datetime | None]:
    """When a turn's time starts and when it is up. The house has no clock."""
    if row.minutes is None:
        if side == CHALLENGER:
            return None, row.made_at + CHALLENGER_HAS
        return None, row.started_at and row.started_at + TAKER_HAS
    if row.started_at is None or (row.house and side == OPPONENT):
        return None, None
    if before is None:
        opens_at = row.started_at
    elif before.ended_at is None:
        return None, None
    else:
        opens_at = before.ended_at + BREATHER
        opens_at = min(opens_at, game.started_at) if game else opens_at
    return opens_at, opens_at + timedelta(minutes=row.minutes)


def _state(
    tx: Transaction, row: Any, turns: list[tuple[Turn, ...]], takers: list[int | None]
) -> tuple[State, datetime | None]:
    """With the time that it closed, if it has."""
    if row.started_at is None:
        is_live = row.minutes is not None
        lapses_at = row.made_at + (OFFER_STANDS if is_live else CHALLENGE_STANDS)
        if tx.now >= lapses_at or (is_live and nodes.node_of(tx, row.call_id) is None):
            return State.LAPSED, min(tx.now, lapses_at)
        return State.WAITING, None
    if None not in takers:
        return State.FINISHED, max(
            turn.ended_at for side in turns for turn in side if turn.ended_at
        )
    # The house plays only while its challenger is there to see it.
    done_at = turns[CHALLENGER][-1].ended_at if row.house else None
    if done_at and tx.now >= (lapses_at := done_at + timedelta(minutes=row.minutes)):
        return State.LAPSED, lapses_at
    return State.PLAYING, None


def _taker(rules: AnySpec, first: Any, second: Any) -> int:
    """Of two stored games. One that was never dealt is None, and scores nothing."""
    lead = (first.score if first else 0) - (second.score if second else 0)
    if not lead and first and second:
        ours, theirs = (_replayed(rules, each.cards, each.moves)[1] for each in (first, second))
        lead = ours - theirs
    return HALVED if not lead else CHALLENGER if lead > 0 else OPPONENT


@lru_cache(4096)
def _replayed(rules: AnySpec, cards: str, moves: str) -> tuple[int | None, int]:
    """The cards left to clear, and the tie-break."""
    play = rules.play(parse_deal(cards), moves.split())
    left = rules.progress(play.position) if rules.progress else None
    return left, rules.tie_break(play.position, play.moves) if rules.tie_break else 0
