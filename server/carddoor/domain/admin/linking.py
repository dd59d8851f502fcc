"""Joins a BBS caller's account to another, and parts an account from its BBS."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select, update

from carddoor.domain import notices
from carddoor.domain.accounts import accounts, keys, measures
from carddoor.domain.accounts.accounts import Player
from carddoor.domain.admin import administration
from carddoor.domain.admin.corrections import GAMES_CHANGED
from carddoor.domain.admin.holdings import PLAYER_DATA
from carddoor.domain.play import expiry
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.games.rules import Ending
from carddoor.store import totals
from carddoor.store.schema import Call, Correction, DoorIdentity, MemberBoard, Mode, StoredGame


class BbsIdentity(NamedTuple):
    board: str  # a `[door] board`, or a member board's name
    external_id: str


def identities(tx: Transaction, account_id: int) -> list[BbsIdentity]:
    key = (func.coalesce(MemberBoard.name, DoorIdentity.board), DoorIdentity.external_id)
    every = select(*key).outerjoin_from(DoorIdentity, MemberBoard).order_by(*key)
    return [
        BbsIdentity(*row) for row in tx.rows(every.where(DoorIdentity.account_id == account_id))
    ]


@dataclass(frozen=True)
class Joining:
    moved: dict[str, int]
    voided: list[int]  # second attempts at a daily deal
    ended: list[int]  # games that could not both stay open
    restrictions: list[str]  # of either account, and so of the one that remains


def link(tx: Transaction, caller: Player, player: Player) -> Joining:
    """Move all that is the door caller's into the player's account, and delete the caller's."""
    if caller.id == player.id:
        raise Refusal(f'"{caller.handle}" cannot be linked to itself. Name two accounts.')
    if not identities(tx, caller.id):
        advice = " The door's account comes first." if identities(tx, player.id) else ""
        raise Refusal(f'"{caller.handle}" does not come in through a BBS.{advice}')
    moved, own_keys = administration.belongings(tx, caller.id), keys.of_account(tx, caller.id)
    voided = _void_second_attempts(tx, caller, player)
    for merge in (each for data in PLAYER_DATA for each in data.on_link):
        merge(tx, caller.id, player.id)
    ended = _end_clashing_games(tx, caller, player)
    own = (table.account_id for table in (DoorIdentity, StoredGame, Correction, Call))
    for column in (*own, *(each for data in PLAYER_DATA for each in data.owner_columns)):
        tx.run(update(column.class_).where(column == caller.id).values({column: player.id}))
    restrictions = _carry_restrictions(tx, caller.id, player.id)
    administration.remove(tx, caller.id)
    for key in own_keys:
        keys.add(tx, player.id, key)
    totals.rebuild(tx, player.id)
    for on_change in GAMES_CHANGED:
        on_change(tx, player.id)
    notices.account_changed(tx, player.id)
    return Joining(moved, voided, ended, restrictions)


def _carry_restrictions(tx: Transaction, from_id: int, into_id: int) -> list[str]:
    """Put the sysop's measures against either account on the one that stays, and name them."""
    both = [accounts.row_of(tx, each) for each in (from_id, into_id)]
    ranked, carried = all(row.ranked for row in both), set()
    administration.edit(tx, into_id, ranked=ranked)
    for measure in measures.MEASURES:
        if ends := [
            getattr(row, f"{measure}_until") for row in both if measures.holds(tx, row, measure)
        ]:
            imposed: dict[str, Any] = {measure: True, "until": max(ends) if all(ends) else None}
            administration.edit(tx, into_id, **imposed)
            carried.add(measure)
    named = {"locked": "locked" in carried, "unranked": not ranked, "muted": "muted" in carried}
    return [name for name, holds in named.items() if holds]


def _clashes(
    tx: Transaction, both: tuple[int, int], same: tuple[str, ...], *where: Any
) -> Iterator[tuple[Any, Any]]:
    """Yields the pairs of games that agree in the columns named, with the earlier first."""
    query = select(StoredGame).where(StoredGame.account_id.in_(both), *where)
    first: dict[tuple[Any, ...], Any] = {}
    for row in tx.rows(query.order_by(StoredGame.id)):
        earlier = first.setdefault(tuple(getattr(row, name) for name in same), row)
        if earlier is not row:
            yield earlier, row


def _void_second_attempts(tx: Transaction, caller: Player, player: Player) -> list[int]:
    """Only the first attempt at a daily deal was made without knowing the cards."""
    counted = (StoredGame.mode == Mode.DAILY.value, ~StoredGame.voided)
    pairs = _clashes(tx, (caller.id, player.id), ("game", "day"), *counted)
    seconds = [later.id for _, later in pairs]
    tx.run(update(StoredGame).where(StoredGame.id.in_(seconds)).values(voided=True))
    return seconds


def _end_clashing_games(tx: Transaction, caller: Player, player: Player) -> list[int]:
    """An account has one open game of a kind. The other ends with its points."""

    def on_screen(row: Any) -> bool:
        return expiry.holding_node(tx, row) is not None

    def worth_keeping(row: Any) -> tuple[Any, ...]:
        return on_screen(row), not row.voided, row.dealt_on, row.account_id == player.id

    is_open, ended = StoredGame.ended_at.is_(None), []
    for pair in _clashes(tx, (caller.id, player.id), ("game", "mode", "match_id"), is_open):
        lesser = min(pair, key=worth_keeping)
        if on_screen(lesser):
            raise Refusal(
                f'"{caller.handle}" and "{player.handle}" are both in the middle of a game.'
                " Wait, or kick one of them."
            )
        unfinished = Ending.EXPIRED if expiry.is_overdue(tx, lesser) else Ending.RESIGNED
        ending = lesser.ending or unfinished.value  # its last move may have won it
        change = update(StoredGame).where(StoredGame.id == lesser.id)
        tx.run(change.values(ending=ending, ended_at=tx.now, held_by=None))
        ended.append(lesser.id)
    return ended


def unlink(tx: Transaction, player: Player) -> list[BbsIdentity]:
    """Parts the account from its BBS callers, who get new accounts. The games stay with it."""
    if not (detached := identities(tx, player.id)):
        raise Refusal(f'"{player.handle}" does not come in through a BBS.')
    tx.run(delete(DoorIdentity).where(DoorIdentity.account_id == player.id))
    notices.account_changed(tx, player.id)
    return detached
