"""What keeps a BBS's callers apart, and the time zone that each process goes by.

Earlier releases kept no name beside a user number. A caller's first handle was made from one of
their names, though, and the log tells what became of it, so that one name is worked out here.
"""

import re
import unicodedata
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_account = sa.table(
    "account", sa.column("id"), sa.column("handle"), sa.column("from_member_board", sa.Boolean)
)
_identity = sa.table(
    "door_identity",
    *map(sa.column, ("board", "external_id", "account_id", "member_id")),
    sa.column("name_hashes", sa.JSON),
)
_event = sa.table("event", *map(sa.column, ("id", "kind", "text")))


def upgrade() -> None:
    for table, flag in (("account", "from_member_board"), ("member_board", "accept_altered_names")):
        op.add_column(table, sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("door_identity", sa.Column("name_hashes", sa.JSON))
    op.add_column("process", sa.Column("timezone", sa.String))

    connection = op.get_bind()
    history, identity = _handles_over_time(connection), _identity.c
    every = sa.select(_identity, _account.c.handle).where(identity.account_id == _account.c.id)
    for row in connection.execute(every).all():
        handles = history.get(row.handle, [row.handle])
        names = {name for handle in handles for name in _names_in(handle, row)}
        if row.member_id:  # its id is the alias itself, folded, so only the spelling is in doubt
            names = {name for name in names if _folded(name) == row.external_id} or {
                row.external_id
            }
        hashes = set(map(_hashed, names))
        this = (identity.board == row.board) & (identity.external_id == row.external_id)
        connection.execute(_identity.update().where(this).values(name_hashes=sorted(hashes)))
        if row.member_id and handles[0].startswith("["):  # nobody can choose such a handle
            theirs = _account.update().where(_account.c.id == row.account_id)
            connection.execute(theirs.values(from_member_board=True))


def _handles_over_time(connection: sa.Connection) -> dict[str, list[str]]:
    """For each account that was renamed or linked to, the handles it took in, its first first."""
    history: dict[str, list[str]] = {}
    actions = sa.select(_event.c.text).where(_event.c.kind == "sysop").order_by(_event.c.id)
    for text in connection.execute(actions).scalars():
        if renamed := re.match(r'edited "(.+)": renamed "([^"]+)"', text):
            old, new = renamed.groups()
            history[new] = [*history.pop(old, [old]), new]
        elif linked := re.match(r'linked "(.+)" to "(.+)", ', text):
            gone, kept = linked.groups()
            history[kept] = history.get(kept, [kept]) + history.pop(gone, [gone])
        elif deleted := re.match(r'deleted "(.+)", ', text):
            history.pop(deleted[1], None)
    return history


def _names_in(handle: str, identity: sa.Row[tuple[object, ...]]) -> set[str]:
    """What the BBS may have sent, given the tag and the suffix that are added to a name."""
    if identity.member_id:
        name, suffix = re.sub(r"^\[[^\]]+\]", "", handle), r" \(\d+\)$"
    else:
        name, suffix = handle, rf"(?i) \({re.escape(identity.board)}( \d+)?\)$"
    return {name, re.sub(suffix, "", name)}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _hashed(name: str) -> str:
    spelling = unicodedata.normalize("NFC", name)[:20].strip().lower()
    return sha256(spelling.encode()).hexdigest()[:16]
