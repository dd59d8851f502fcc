"""Records the calls, and gives them node numbers that hold across all processes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import bindparam, delete, exists, func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import aliased

from carddoor.bus import Event
from carddoor.domain import maintenance, notices
from carddoor.domain.presence import processes
from carddoor.domain.transaction import Transaction, concurrent
from carddoor.errors import Refusal
from carddoor.store.schema import Call, Node

Via = Literal["ssh", "door", "local", "rlogin", "telnet", "web"]
WAYS_IN: tuple[str, ...] = get_args(Via)


DATABASE_LOST = "database lost"  # how a call ended, if it did so while nothing could be stored
_BY_THE_BOARD = ("shutdown", maintenance.REASON, "process ended", "fault")

_NO_ACCOUNT = "This account no longer exists."


@dataclass(frozen=True)
class WatchingChanged(Event):
    """A watcher, or a player who is being watched, has moved to another screen."""


@dataclass(frozen=True, slots=True)
class Origin:
    """This says how a call came in, and from where."""

    via: Via
    address: str | None = None
    board: str | None = None
    bbs_node: int | None = None  # only a label: node numbers are ours

    @property
    def label(self) -> str:
        """Names a door's BBS and node, in words that can follow what its caller is doing."""
        return f" ({self.board} node {self.bbs_node})" if self.bbs_node is not None else ""


class NotRegistered(Refusal):
    """The process has been taken for dead, and has yet to check in and find that out."""


class Ticket(NamedTuple):
    call_id: int
    node: int


class Presence(NamedTuple):
    doing: str = "Arriving"
    game_id: int | None = None
    watching: int | None = None  # a call id


_NEXT = aliased(Node)
_FIRST_GAP = (
    select(Node.number + 1)
    .where(~exists().where(_NEXT.number == Node.number + 1))
    .order_by(Node.number)
    .limit(1)
)
_IN_USE = select(func.count(), func.min(Node.number), func.max(Node.number))
_CHANGE_NODE = update(Node).where(Node.call_id == bindparam("call"))
_FREE_NODE = delete(Node).where(Node.call_id == bindparam("call"))


def _lowest_free(tx: Transaction, max_nodes: int | None) -> int:
    tx.lock("nodes")
    in_use, lowest, highest = tx.row(_IN_USE)
    if max_nodes is not None and in_use >= max_nodes:
        raise Refusal("Sorry, all nodes busy: the board is full. Call again in a few minutes.")
    if lowest != 1:
        return 1
    return int(highest + 1) if highest == in_use else tx.value(_FIRST_GAP) or 1


@contextmanager
def _unless_gone(apology: Refusal) -> Iterator[None]:
    """Raises the apology if a write refers to a row that another process has just deleted."""
    try:
        yield
    except IntegrityError:
        raise apology from None


def _replace_calls(tx: Transaction, return_key: str) -> int:
    """End the calls that this caller has left behind, and return how many there are.

    Each keeps its node until it has saved its game, so those nodes must not count against them.
    """
    tx.lock("nodes")
    live = select(Call.id).where(Call.id.in_(select(Node.call_id)), Call.return_key == return_key)
    calls = tx.rows(live)
    for call in calls:
        notices.post(tx, notices.Kind.REPLACED, call_id=call.id)
    return len(calls)


@concurrent
def begin_call(
    tx: Transaction,
    process_id: int,
    origin: Origin,
    account_id: int | None,
    return_key: str | None = None,
) -> Ticket:
    processes.bury_the_dead(tx)
    replaced = _replace_calls(tx, return_key) if return_key else 0
    node = _lowest_free(tx, tx.settings.ssh.max_nodes + replaced)
    with _unless_gone(Refusal(_NO_ACCOUNT)):
        call_id = tx.insert(
            Call,
            account_id=account_id,
            node=node,
            via=origin.via,
            address=origin.address,
            board=origin.board,
            bbs_node=origin.bbs_node,
            started_at=tx.now,
            return_key=return_key,
        )
    with _unless_gone(NotRegistered("The board is not ready. Please call again in a moment.")):
        tx.insert(Node, number=node, call_id=call_id, process_id=process_id)
    return Ticket(call_id, node)


def revive(tx: Transaction, process_id: int, call_ids: Iterable[int]) -> dict[int, int]:
    """Gives new nodes to the calls of a process that was taken for dead, keyed by call id."""
    revived = {}
    for call_id in call_ids:
        node = _lowest_free(tx, None)
        if tx.update(Call, call_id, node=node, ended_at=None, ending=None):
            tx.insert(Node, number=node, call_id=call_id, process_id=process_id)
            revived[call_id] = node
    return revived


_EARLIER_CALL = (
    select(Call.id).where(Call.account_id == bindparam("account"), Call.id < bindparam("call"))
).limit(1)


def has_called_before(tx: Transaction, account_id: int, call_id: int) -> bool:
    return tx.row(_EARLIER_CALL, account=account_id, call=call_id) is not None


_LAST_TO_END = (
    select(Call.id, Call.ended_at, Call.ending)
    .where(Call.account_id == bindparam("account"), Call.started_at <= bindparam("moment"))
    .order_by(Call.ended_at.desc(), Call.id.desc())
)
_UNENDED = _LAST_TO_END.where(Call.ended_at.is_(None))
_ENDED = _LAST_TO_END.where(Call.ended_at.is_not(None)).limit(1)


def was_ended_by_the_board(tx: Transaction, call_id: int) -> bool:
    call = tx.get(Call, call_id)
    return bool(call and call.ending in (*_BY_THE_BOARD, DATABASE_LOST))


def was_cut_off(tx: Transaction, account_id: int, moment: datetime) -> bool:
    """Says whether, at that moment, the board had ended a player's call and they were not back."""
    whose = {"account": account_id, "moment": moment}
    if unended := tx.rows(_UNENDED, **whose):  # they are on, or else their process has just died
        return not any(node_of(tx, call.id) for call in unended)
    if maintenance.covering(tx, moment):  # however they left, they could not come back
        return True
    if (last := tx.row(_ENDED, **whose)) is None:
        return False
    return last.ending == DATABASE_LOST or (last.ending in _BY_THE_BOARD and last.ended_at < moment)


def name_caller(tx: Transaction, call_id: int, account_id: int) -> None:
    with _unless_gone(Refusal(_NO_ACCOUNT)):
        tx.update(Call, call_id, account_id=account_id)


def end_call(tx: Transaction, call_id: int, ending: str) -> None:
    _tell_watchers(tx, {call_id: Presence()})
    tx.run(_FREE_NODE, call=call_id)
    tx.update(Call, call_id, ended_at=tx.now, ending=ending)


def report(tx: Transaction, presences: Mapping[int, Presence]) -> None:
    _tell_watchers(tx, presences)
    tx.run_many(_CHANGE_NODE, [{"call": call, **now._asdict()} for call, now in presences.items()])


_WATCHERS = select(Node.call_id, Node.watching).where(Node.watching > 0)


def _tell_watchers(tx: Transaction, changing: Mapping[int, Presence]) -> None:
    concerned = {call for pair in tx.rows(_WATCHERS) for call in pair} if changing else set()
    if any(now.watching or call in concerned for call, now in changing.items()):
        tx.publish(WatchingChanged())


_NODE_OF = select(Node.number, Node.process_id).where(Node.call_id == bindparam("call"))


def node_of(tx: Transaction, call_id: int) -> int | None:
    """Returns the call's node, or None once the call or its process has ended."""
    rows = of_the_living(tx, tx.rows(_NODE_OF, call=call_id))
    return rows[0].number if rows else None


def of_the_living(tx: Transaction, rows: list[Any]) -> list[Any]:
    """Leaves out the rows of killed processes, which stay until somebody next writes."""
    living = processes.alive(tx, {row.process_id for row in rows})
    return [row for row in rows if row.process_id in living]
