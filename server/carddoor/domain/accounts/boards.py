"""Member boards are other BBSes, which send their callers here and vouch for them."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from ipaddress import ip_network
from typing import Any, Self

from sqlalchemy import ColumnElement, bindparam, func, select

from carddoor.domain.accounts import addresses, handles
from carddoor.domain.accounts.addresses import Network
from carddoor.domain.accounts.browsers import hashed
from carddoor.domain.transaction import Transaction
from carddoor.errors import Refusal
from carddoor.plaintext import printable
from carddoor.store.schema import Account, Call, DoorIdentity, MemberBoard, Node

USUAL_NODES = 20
LONGEST_NAME, LONGEST_TAG = 30, 8
BUSY = "Sorry, all nodes busy for your board. Please call again in a few minutes."
SHUT_OUT = "Your board is no longer a member here."

_TAG = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{LONGEST_TAG - 1}}}")
# A row for each BBS identity of an account that a member board made, with when its board left.
_REMOVALS = (
    select(MemberBoard.removed_at)
    .select_from(Account)
    .join(DoorIdentity)
    .outerjoin(MemberBoard)
    .where(Account.id == bindparam("account"), Account.from_member_board)
)


@dataclass(frozen=True, slots=True)
class Board:
    id: int
    name: str
    tag: str
    networks: tuple[Network, ...]  # from which its tag is proof enough
    nodes: int
    alias_first: bool
    accept_altered_names: bool
    added_at: datetime
    secret_hash: str | None  # None once it is removed

    @classmethod
    def of(cls, row: Any) -> Self:
        networks = tuple(map(ip_network, row.networks))
        terms = row.nodes, row.alias_first, row.accept_altered_names
        return cls(row.id, row.name, row.tag, networks, *terms, row.added_at, row.secret_hash)

    def __str__(self) -> str:
        return f'"{self.name}" [{self.tag}]'

    def calls_from(self, address: str) -> bool:
        return addresses.within(address, self.networks)


def members(tx: Transaction, *which: ColumnElement[bool]) -> list[Board]:
    query = select(MemberBoard).where(MemberBoard.removed_at.is_(None), *which)
    return [Board.of(row) for row in tx.rows(query.order_by(MemberBoard.id))]


def _one(tx: Transaction, which: ColumnElement[bool]) -> Board | None:
    return next(iter(members(tx, which)), None)


def by_tag(tx: Transaction, tag: str) -> Board | None:
    return _one(tx, MemberBoard.tag_key == _key(tag))


def by_secret(tx: Transaction, secret: str) -> Board | None:
    return _one(tx, MemberBoard.secret_hash == hashed(secret))


def of_account(tx: Transaction, account_id: int | None) -> Board | None:
    own = select(func.max(DoorIdentity.member_id)).where(DoorIdentity.account_id == account_id)
    return _one(tx, MemberBoard.id == own.scalar_subquery()) if account_id else None


def require(tx: Transaction, name_or_tag: str) -> Board:
    by_name = _one(tx, MemberBoard.name_key == _key(name_or_tag))
    if board := by_name or by_tag(tx, _bare(name_or_tag)):
        return board
    tags = ", ".join(board.tag for board in members(tx))
    hint = f"The tags are {tags}." if tags else "There are no member boards."
    raise Refusal(f'There is no board "{printable(name_or_tag, 40)}". {hint}')


def add(
    tx: Transaction,
    name: str,
    tag: str,
    networks: Iterable[Network] = (),
    nodes: int = USUAL_NODES,
    alias_first: bool = False,
    accept_altered_names: bool = False,
) -> tuple[Board, str]:
    """Registers a board, and returns it with its secret, of which only a hash is stored."""
    name, tag = handles.tidy(name), _bare(tag)
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise Refusal(f"A board's name is 1 to {LONGEST_NAME} printable characters.")
    if not _TAG.fullmatch(tag):
        raise Refusal(f"A tag is 1 to {LONGEST_TAG} of A-Z, 0-9, - and _, such as TB.")
    # Commands take either, so neither may be another board's name or tag.
    wanted = (_key(name), _key(tag))
    if other := _one(tx, MemberBoard.name_key.in_(wanted) | MemberBoard.tag_key.in_(wanted)):
        raise Refusal(f"{other} has that name or tag already.")
    board_id = tx.insert(
        MemberBoard,
        name=name,
        tag=tag,
        name_key=_key(name),
        tag_key=_key(tag),
        networks=_listed(networks),
        nodes=nodes,
        alias_first=alias_first,
        accept_altered_names=accept_altered_names,
        added_at=tx.now,
    )
    secret = new_secret(tx, board_id)
    return Board.of(tx.get(MemberBoard, board_id)), secret


def edit(
    tx: Transaction, board: Board, networks: Iterable[Network] | None = None, **terms: int | None
) -> Board:
    """Sets the board's networks and the named columns. Whatever is None is left alone."""
    changes = {term: value for term, value in terms.items() if value is not None}
    networks = board.networks if networks is None else networks
    tx.update(MemberBoard, board.id, networks=_listed(networks), **changes)
    return Board.of(tx.get(MemberBoard, board.id))


def new_secret(tx: Transaction, board_id: int) -> str:
    """Replaces the board's secret. The new one is short and plain, to fit a command line."""
    secret = secrets.token_hex(12)
    tx.update(MemberBoard, board_id, secret_hash=hashed(secret))
    return secret


def is_shut_out(tx: Transaction, account_id: int | None) -> bool:
    """Returns whether a member board made this account and no BBS vouches for it any longer.

    A password or key that its caller added was given on that board's word, so it goes with it.
    """
    removals = tx.values(_REMOVALS, account=account_id) if account_id else []
    return bool(removals) and all(removals)


def check_not_shut_out(tx: Transaction, account_id: int | None) -> None:
    if is_shut_out(tx, account_id):
        raise Refusal(SHUT_OUT)


def why_refused(tx: Transaction, tag: str, secret: str) -> str:
    """Says, for the log, why the secret does not sign in as the board with this tag.

    What was sent is repeated only if it has a tag's form, since it may be a misplaced secret.
    """
    if not (board := by_tag(tx, tag)):
        if not _TAG.fullmatch(tag):
            return "what follows board: in the login name is not a tag"
        removed = tx.count(func.lower(MemberBoard.tag) == tag.lower())
        return f"[{tag}] has been removed" if removed else f"no board has the tag [{tag}]"
    if owner := by_secret(tx, secret):
        return f"{board} sent the secret of {owner}"
    if not secret:
        return f"{board} sent no secret"
    if by_secret(tx, _bare(secret.strip("\"' "))) == board:
        return f"{board} sent its secret with spaces, quotes or brackets around it"
    return f"{board} sent a secret that is mistyped, or has been replaced"


def callers(tx: Transaction, board: Board) -> int:
    """Counts the board's callers who have ever come in."""
    return tx.count(DoorIdentity.member_id == board.id)


def nodes_in_use(tx: Transaction, board: Board, *where: Any) -> int:
    its_own = Call.via == "rlogin", Call.board == board.name
    return tx.count(Node.call_id == Call.id, *its_own, *where)


def check_room(tx: Transaction, name: str, return_key: str | None) -> None:
    """Raises Refusal unless the board of this name may have one more call.

    A call that the new one replaces, because it has the same `return_key`, is not counted.
    """
    tx.lock("nodes")
    if not (board := _one(tx, MemberBoard.name_key == _key(name))):
        raise Refusal(SHUT_OUT)
    if nodes_in_use(tx, board, Call.return_key.is_distinct_from(return_key)) >= board.nodes:
        raise Refusal(BUSY)


def _key(text: str) -> str:
    return handles.key(printable(text, 100))


def _bare(tag: str) -> str:
    return tag.strip().removeprefix("[").removesuffix("]")


def _listed(networks: Iterable[Network]) -> list[str]:
    return [str(network) for network in dict.fromkeys(networks)]
