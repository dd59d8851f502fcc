"""A duel becomes a match with two seats. It keeps its id, and its games keep their places."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from carddoor.store.migrations.altering import altering

revision = "0012"
down_revision = "0011"

_DUELS = sa.table(
    "match",
    *map(sa.column, ("id", "challenger_id", "opponent_id", "house", "call_id", "outcome")),
    *map(sa.column, ("kind", "disposable", "made_at", "due_at")),
    sa.column("takers", sa.JSON),
)


def upgrade() -> None:
    for index in ("challenger_id", "opponent_id", "outcome_game_closed_at"):
        op.drop_index(f"ix_duel_{index}", "duel")
    op.rename_table("duel", "match")
    for name in ("kind", "title", "code"):
        op.add_column("match", sa.Column(name, sa.String))
    op.add_column("match", sa.Column("disposable", sa.Boolean))
    op.add_column("match", sa.Column("due_at", sa.DateTime))
    due_at = sa.case((_DUELS.c.outcome.is_(None), _DUELS.c.made_at))
    is_disposable = _DUELS.c.house.is_not(None)
    op.execute(_DUELS.update().values(kind="duel", disposable=is_disposable, due_at=due_at))
    seats = [_seat(duel, n) for duel in op.get_bind().execute(_DUELS.select()) for n in (0, 1)]

    with altering("match") as batch:
        for column in ("challenger_id", "opponent_id"):
            batch.drop_constraint(f"fk_duel_{column}", type_="foreignkey")
        for column in ("challenger_id", "opponent_id", "house", "takers"):
            batch.drop_column(column)
        for column in ("kind", "disposable"):
            batch.alter_column(column, nullable=False)
    op.create_index("ix_match_outcome_game_closed_at", "match", ["outcome", "game", "closed_at"])
    op.create_index("ix_match_due_at", "match", ["due_at"])
    op.bulk_insert(_create_seats(), seats)

    op.drop_index("duel_games", "game")
    places = {"duel_id": "match_id", "duel_side": "match_seat", "duel_deal": "match_deal"}
    for old, new in places.items():
        op.alter_column("game", old, new_column_name=new)
    where = sa.text("match_deal IS NOT NULL")
    partial: dict[str, Any] = {"sqlite_where": where, "postgresql_where": where}
    op.create_index("match_games", "game", list(places.values()), unique=True, **partial)
    for column in ("points", "played"):
        op.create_index(f"ix_rating_game_{column}", "rating", ["game", column])


def _seat(duel: Any, number: int) -> dict[str, Any]:
    """A duel stored the side that took each deal, or 2 where the deal was halved."""
    is_guest = not number and duel.house and duel.challenger_id is None
    marks = points = place = None
    if duel.outcome:
        marks = [None if taker is None else int(taker == number) for taker in duel.takers]
        points = duel.takers.count(number)
    if duel.outcome == "finished":
        place = 2 if duel.takers.count(number) < duel.takers.count(1 - number) else 1
    return {
        "match_id": duel.id,
        "number": number,
        "account_id": duel.opponent_id if number else duel.challenger_id,
        "guest_call": duel.call_id if is_guest else None,
        "house": duel.house if number else None,
        "marks": marks,
        "points": points,
        "place": place,
    }


def _create_seats() -> sa.Table:
    table = op.create_table(
        "seat",
        sa.Column("match_id", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("account_id", sa.Integer),
        sa.Column("guest_call", sa.Integer),
        sa.Column("house", sa.String),
        sa.Column("marks", sa.JSON(none_as_null=True)),
        sa.Column("points", sa.Integer),
        sa.Column("place", sa.Integer),
        sa.ForeignKeyConstraint(
            ["match_id"], ["match.id"], name="fk_seat_match_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_seat_account_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("match_id", "number", name="pk_seat"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_seat_account_id_points", "seat", ["account_id", "points"])
    op.create_index("ix_seat_guest_call", "seat", ["guest_call"])
    return table
